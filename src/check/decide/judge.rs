//! Runs a program on one input, and says whether it passed.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::allowance::remedy;
use super::compare::{Allowance, Comparer, Difference};
use super::failure::Failure;
use super::search::Options;
use crate::check::run::program::RunOptions;
use crate::check::{Ending, Feature, Mode, Note, Program, Run, Trace, Trial};
use crate::error::Result;
use crate::moonlander::Reading;
use crate::text::decode_marked;

/// A program, as a function from its input to what it did.
type RunProgram<'a> = dyn Fn(&str, RunOptions) -> Result<Run> + Sync + 'a;

pub struct Judge<'a> {
    program: Box<RunProgram<'a>>,
    pub has_watched_build: bool,
    exact: bool,
    /// The output may be a saved transcript, in any encoding.
    decodes: bool,
    /// The text faults to tolerate.
    pub allowances: Vec<Allowance>,
    /// Its output comes in the right order only on a terminal, so it is never run on a pipe.
    pub needs_terminal: bool,
    /// It has been seen to hang, so it is not waited for once it has printed all that counts.
    hangs: AtomicBool,
}

/// A pass has its notes.
pub type Verdict = std::result::Result<BTreeSet<Note>, Box<Failure>>;

/// How a run compares with one reading of the open rules.
enum Fit {
    Right(BTreeSet<Note>),
    WrongOutput(Difference),
    WrongEnding,
}

impl Fit {
    /// The step that goes wrong. The later it is, the better the fit.
    fn reach(&self, trial: &Trial) -> usize {
        match self {
            Fit::Right(_) => usize::MAX,
            Fit::WrongOutput(difference) => difference.step,
            Fit::WrongEnding => trial.trace.steps.len(),
        }
    }
}

impl<'a> Judge<'a> {
    pub fn of(program: &'a Program, options: &Options) -> Judge<'a> {
        let judge = Judge::new(|input, options| program.run(input, options), options);
        Judge { has_watched_build: program.watched.is_some(), ..judge }
    }

    /// It tolerates nothing at first.
    pub fn new(
        program: impl Fn(&str, RunOptions) -> Result<Run> + Sync + 'a,
        options: &Options,
    ) -> Judge<'a> {
        Judge {
            program: Box::new(program),
            has_watched_build: false,
            exact: options.exact,
            decodes: !options.files.is_empty(),
            allowances: Vec::new(),
            needs_terminal: false,
            hangs: AtomicBool::new(false),
        }
    }

    /// A crash or a hang loses what C has buffered, so that is run again on a terminal.
    pub fn try_out(&self, trial: &Trial, limit: Duration, mut mode: Mode) -> Result<Verdict> {
        if mode == Mode::Piped && (self.needs_terminal || self.may_hang_after(trial)) {
            mode = Mode::OnTerminal;
        }
        let first = self.verdict(trial, self.run(trial, limit, mode)?);
        let Err(failure) = &first else { return Ok(first) };
        let has_crashed =
            matches!(failure.run.ending, Ending::Crashed(_) | Ending::MemoryError { halted: true });
        if mode != Mode::Piped || !(has_crashed || failure.run.has_hung()) {
            return Ok(first);
        }
        let second = self.try_out(trial, limit, Mode::OnTerminal)?;
        // A crash is a fault even if it does not happen every time.
        Ok(if has_crashed && second.is_ok() && trial.is_whole() { first } else { second })
    }

    pub fn run(&self, trial: &Trial, limit: Duration, mode: Mode) -> Result<Run> {
        let may_stop_early = self.may_hang_after(trial) && trial.trace.first_open_step.is_none();
        let is_enough = &|stdout: &[u8]| {
            may_stop_early
                && self.comparer(&trial.trace, stdout).compare(0..trial.judged, 0).is_ok()
        };
        let expected_bytes = trial.trace.output.len();
        let options = RunOptions { expected_bytes, mode, is_enough, ..RunOptions::within(limit) };
        self.run_input(&trial.trace.input, options)
    }

    pub fn run_input(&self, input: &str, options: RunOptions) -> Result<Run> {
        let mut run = (self.program)(input, options)?;
        self.hangs.fetch_or(run.has_hung(), Ordering::Relaxed);
        if self.decodes && !self.exact {
            run.stdout = decode_marked(run.stdout);
        }
        Ok(run)
    }

    /// What to tolerate, if this failure leaves the game intact.
    pub fn remedy(&self, failure: &Failure) -> Option<Allowance> {
        let Failure { trial, run, difference } = failure;
        // A crash or a hang is no matter of text, unless it comes after the steps that are judged.
        if !run.has_exited() && (trial.is_whole() || failure.is_cut_off()) {
            return None;
        }
        remedy(&self.comparer(&trial.trace, &run.stdout), difference.as_ref()?, trial.judged)
    }

    /// Where the run's output for each step begins, as long as the steps before it are right.
    pub fn step_starts(&self, trial: &Trial, run: &Run) -> Vec<usize> {
        self.comparer(&trial.trace, &run.stdout).step_starts(trial.judged)
    }

    /// Whether the program may hang in the part of the input that is not judged.
    fn may_hang_after(&self, trial: &Trial) -> bool {
        !trial.is_whole() && self.hangs.load(Ordering::Relaxed)
    }

    fn comparer<'b>(&'b self, trace: &'b Trace, actual: &'b [u8]) -> Comparer<'b> {
        Comparer {
            trace,
            actual,
            exact: self.exact,
            allowances: &self.allowances,
            notes: BTreeSet::new(),
        }
    }

    /// A program passes if some reading of the open rules fits it.
    pub fn verdict(&self, trial: &Trial, run: Run) -> Verdict {
        let mut best_fit = self.fit(trial, &run);
        let mut best_trial = trial;
        let others = other_readings(trial, best_fit.reach(trial));
        for other in &others {
            let fit = self.fit(other, &run);
            if fit.reach(other) > best_fit.reach(best_trial) {
                best_fit = fit;
                best_trial = other;
            }
        }
        let difference = match best_fit {
            Fit::Right(notes) => return Ok(notes),
            Fit::WrongOutput(difference) => Some(difference),
            Fit::WrongEnding => None,
        };
        let mut failure = Failure { trial: best_trial.clone(), run, difference };
        if failure.is_unplaced() {
            failure.difference = None;
        }
        Err(Box::new(failure))
    }

    fn fit(&self, trial: &Trial, run: &Run) -> Fit {
        let Trace { reading, first_open_step, steps, .. } = &trial.trace;
        let mut comparer = self.comparer(&trial.trace, &run.stdout);
        if let Err(difference) = comparer.compare(0..trial.judged, 0) {
            return Fit::WrongOutput(difference);
        }
        let ends_well = run.has_exited();
        if (trial.is_whole() && !ends_well) || run.ending == (Ending::MemoryError { halted: false })
        {
            return Fit::WrongEnding;
        }
        let mut notes = comparer.notes.clone();
        if let Some(open) = first_open_step.filter(|open| open.index == trial.judged) {
            // From here the program may differ from ours, but it is worth a note if it does.
            if !ends_well || comparer.compare(0..steps.len(), 0).is_err() {
                notes.insert(open.reason);
            }
        }
        if reading.portal_cost != Reading::OURS.portal_cost {
            notes.insert(Note::LeakyTrip);
        }
        if reading.most_portal_pairs != Reading::OURS.most_portal_pairs {
            notes.insert(Note::PortalLimit);
        }
        if ends_well && run.ending != Ending::Exited(0) {
            notes.insert(Note::ExitStatus);
        }
        if !run.stderr.is_empty() && run.memory_error.is_none() {
            notes.insert(Note::Stderr);
        }
        Fit::Right(notes)
    }
}

/// The trial under each other reading, if an open rule has come into play by the failing step.
fn other_readings(trial: &Trial, failing_step: usize) -> Vec<Trial> {
    let Some(step) = trial.trace.steps.get(failing_step) else { return Vec::new() };
    if !step.so_far.has(Feature::PortalLimit) && !step.so_far.has(Feature::LeakyPortal) {
        return Vec::new();
    }
    Reading::all().skip(1).filter_map(|reading| reread(trial, reading)).collect()
}

fn reread(trial: &Trial, reading: Reading) -> Option<Trial> {
    let trace =
        Trace::of("", trial.trace.input.clone(), trial.trace.placements_end, reading).ok()?;
    let mut judged = trace.within(trial.so_far().stage());
    if !trial.is_whole() {
        judged = judged.min(trial.judged);
    }
    Some(Trial { trace, judged })
}
