//! Runs a program on one input, and says whether it passed.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::allowance::remedy;
use super::compare::{Allowance, Comparer};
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
        let may_stop_early = self.may_hang_after(trial) && !trial.trace.has_open_step();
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
            notes: [].into(),
        }
    }

    /// A program passes if some reading of the open rules fits it. Otherwise it is held to the one
    /// that it follows furthest.
    pub fn verdict(&self, trial: &Trial, run: Run) -> Verdict {
        let mut best = self.under_one_reading(trial, &run);
        for other in other_readings(trial, reach(&best)) {
            let verdict = self.under_one_reading(&other, &run);
            if reach(&verdict) > reach(&best) {
                best = verdict;
            }
        }
        if let Some(failure) = best.as_mut().err().filter(|failure| failure.is_unplaced()) {
            failure.difference = None;
        }
        best
    }

    fn under_one_reading(&self, trial: &Trial, run: &Run) -> Verdict {
        let Trace { reading, steps, .. } = &trial.trace;
        let mut comparer = self.comparer(&trial.trace, &run.stdout);
        let difference = comparer.compare(0..trial.judged, 0).err();
        let ends_well = run.has_exited();
        let has_memory_error = run.ending == Ending::MemoryError { halted: false };
        if difference.is_some() || has_memory_error || (trial.is_whole() && !ends_well) {
            return Err(Box::new(Failure { trial: trial.clone(), run: run.clone(), difference }));
        }
        let mut notes = comparer.notes.clone();
        if let Some(open_choice) = trial.stops_at() {
            // From here the program may differ from ours, but it is worth a note if it does.
            if !ends_well || comparer.compare(0..steps.len(), 0).is_err() {
                notes.insert(open_choice);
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
        Ok(notes)
    }
}

/// The step whose output goes wrong. The later it is, the better a reading fits.
fn reach(verdict: &Verdict) -> usize {
    let Err(failure) = verdict else { return usize::MAX };
    failure
        .difference
        .as_ref()
        .map_or(failure.trial.trace.steps.len(), |difference| difference.step)
}

/// The trial under each other reading, if an open rule has come into play by the failing step.
fn other_readings(trial: &Trial, failing_step: usize) -> Vec<Trial> {
    let Some(step) = trial.trace.steps.get(failing_step) else { return Vec::new() };
    if !step.so_far.has(Feature::PortalLimit) && !step.so_far.has(Feature::LeakyPortal) {
        return Vec::new();
    }
    let Trace { input, placements_end, .. } = &trial.trace;
    let most_judged = if trial.is_whole() { usize::MAX } else { trial.judged };
    let reread = |reading| {
        let trace = Trace::of("", input.clone(), *placements_end, reading).ok()?;
        Some(Trial { judged: trace.within(trial.so_far().stage()).min(most_judged), trace })
    };
    Reading::all().skip(1).filter_map(reread).collect()
}
