//! Runs a program on one input, and says whether it passed.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::allowance::remedy;
use super::compare::{Allowance, Comparer, Difference, lines};
use super::snapshot::Boards;
use crate::check::run::program::RunOptions;
use crate::check::{Ending, Feature, Features, Mode, Note, Program, Run, Step, Trace, Trial};
use crate::error::Result;
use crate::moonlander::Reading;
use crate::text::decode_marked;

pub struct Judge<'a> {
    pub program: &'a Program,
    pub exact: bool,
    /// The output may be a saved transcript, in any encoding.
    pub decodes: bool,
    pub allowances: Vec<Allowance>,
    /// It has been seen to hang, so it is not waited for once it has printed all that counts.
    pub hangs: AtomicBool,
}

/// A pass has its notes.
pub type Verdict = std::result::Result<BTreeSet<Note>, Box<Failure>>;

#[derive(Clone)]
pub struct Failure {
    /// Under the reading of the open rules that the program follows furthest.
    pub trial: Trial,
    pub run: Run,
    /// `None` if only the way that the program ended is wrong.
    pub difference: Option<Difference>,
}

impl Judge<'_> {
    /// A crash or a hang loses what C has buffered, so that is run again on a terminal.
    pub fn try_out(&self, trial: &Trial, limit: Duration, mut mode: Mode) -> Result<Verdict> {
        if mode == Mode::Piped && !trial.is_whole() && self.hangs.load(Ordering::Relaxed) {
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
        Ok(if has_crashed && second.is_ok() && trial.is_whole() { first } else { second })
    }

    pub fn run(&self, trial: &Trial, limit: Duration, mode: Mode) -> Result<Run> {
        let may_dismiss = !trial.is_whole()
            && trial.trace.first_open_step.is_none()
            && self.hangs.load(Ordering::Relaxed);
        let is_enough = &|stdout: &[u8]| {
            may_dismiss && self.comparer(&trial.trace, stdout).compare(0..trial.judged, 0).is_ok()
        };
        let expected_bytes = trial.trace.output.len();
        let mut run = self
            .program
            .run(&trial.trace.input, RunOptions { limit, expected_bytes, mode, is_enough })?;
        self.hangs.fetch_or(run.has_hung(), Ordering::Relaxed);
        if self.decodes && !self.exact {
            run.stdout = decode_marked(run.stdout);
        }
        Ok(run)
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
    fn verdict(&self, trial: &Trial, run: Run) -> Verdict {
        let (mut other, mut best) = (None, self.fit(trial, &run));
        let reach = |fit: &Fit| {
            fit.as_ref().map_or_else(|it| it.as_ref().map_or(0, |it| it.step), |_| usize::MAX)
        };
        let so_far = trial.trace.steps.get(reach(&best)).map(|it| it.so_far).unwrap_or_default();
        if so_far.has(Feature::PortalLimit) || so_far.has(Feature::LeakyPortal) {
            for reread in Reading::all().skip(1).filter_map(|reading| reread(trial, reading)) {
                let fit = self.fit(&reread, &run);
                if reach(&fit) > reach(&best) {
                    (other, best) = (Some(reread), fit);
                }
            }
        }
        let trial = || other.unwrap_or_else(|| trial.clone());
        best.map_err(|difference| {
            let mut failure = Failure { trial: trial(), run, difference };
            if failure.is_unplaced() {
                failure.difference = None;
            }
            Box::new(failure)
        })
    }

    fn fit(&self, trial: &Trial, run: &Run) -> Fit {
        let Trace { reading, first_open_step, steps, .. } = &trial.trace;
        let mut comparer = self.comparer(&trial.trace, &run.stdout);
        comparer.compare(0..trial.judged, 0)?;
        let mut notes = comparer.notes.clone();
        let any_status = self.allowances.contains(&Allowance::ExitStatus);
        let ends_well = matches!(run.ending, Ending::Exited(status) if status == 0 || any_status);
        if (trial.is_whole() && !ends_well) || (run.ending == Ending::MemoryError { halted: false })
        {
            return Err(None);
        }
        let why = first_open_step.map_or(Note::CutShort, |open| open.reason);
        let parts = first_open_step.is_some_and(|open| open.index == trial.judged)
            && (!ends_well || comparer.compare(0..steps.len(), 0).is_err());
        let remarks = [
            (parts, why),
            (reading.portal_cost != Reading::OURS.portal_cost, Note::LeakyTrip),
            (reading.most_portal_pairs != Reading::OURS.most_portal_pairs, Note::PortalLimit),
            (!run.stderr.is_empty() && run.memory_error.is_none(), Note::Stderr),
        ];
        notes.extend(remarks.into_iter().filter(|remark| remark.0).map(|remark| remark.1));
        Ok(notes)
    }

    /// A memory error is the better account of a failure, if the sanitizers find one.
    pub fn with_any_memory_error(&self, failure: Failure, limit: Duration) -> Result<Failure> {
        if self.program.watched.is_none() || !failure.run.has_ended() {
            return Ok(failure);
        }
        let watched = self.try_out(&failure.trial, limit, Mode::Watched)?.err();
        Ok(watched.filter(|it| it.run.memory_error.is_some()).map_or(failure, |it| *it))
    }

    /// Runs a failure again with the whole time limit, and finds its lines. Says too whether its output
    /// changes from run to run or build to build. `None` if the program was only slow.
    pub fn confirm(&self, first: Failure, limit: Duration) -> Result<Option<(Failure, bool)>> {
        let again = match self.try_out(&first.trial, limit, Mode::Locating)? {
            Ok(_) if first.run.has_hung() => return Ok(None),
            Ok(_) => return Ok(Some((first, true))),
            Err(again) => *again,
        };
        let mut other = first.run;
        if other.mode == Mode::Watched && again.run.memory_error.is_none() {
            other = self.run(&again.trial, limit, Mode::OnTerminal)?;
        }
        let are_comparable =
            [&other, &again.run].iter().all(|run| matches!(run.ending, Ending::Exited(_)));
        let unstable = are_comparable && other.stdout != again.run.stdout;
        Ok(Some((again, unstable)))
    }

    /// What to allow for, if this failure leaves the game intact.
    pub fn remedy(&self, failure: &Failure) -> Option<Allowance> {
        let Failure { trial, run, difference } = failure;
        match (difference, run.ending) {
            (None, Ending::Exited(_)) => Some(Allowance::ExitStatus),
            (Some(difference), ending)
                if matches!(ending, Ending::Exited(_))
                    || !(trial.is_whole() || failure.is_cut_off()) =>
            {
                remedy(&self.comparer(&trial.trace, &run.stdout), difference, trial.judged)
            }
            _ => None,
        }
    }
}

/// The notes, or else the difference, which is `None` if only the ending is wrong.
type Fit = std::result::Result<BTreeSet<Note>, Option<Difference>>;

fn reread(trial: &Trial, reading: Reading) -> Option<Trial> {
    let trace = Trace::of("", trial.trace.input.clone(), trial.trace.form, reading).ok()?;
    let most = if trial.is_whole() { usize::MAX } else { trial.judged };
    Some(Trial { judged: trace.within(trial.so_far().stage()).min(most), trace })
}

impl Failure {
    pub fn step(&self) -> usize {
        self.difference.as_ref().map_or(self.trial.judged - 1, |difference| difference.step)
    }

    pub fn at(&self) -> &Step {
        &self.trial.trace.steps[self.step()]
    }

    /// Of the input, as far as it goes wrong.
    pub fn so_far(&self) -> Features {
        self.at().so_far
    }

    /// The right piece of output, and the program's line from where it parts from that.
    pub fn pieces(&self) -> (&[u8], &[u8]) {
        let Some(Difference { expected, actual, .. }) = &self.difference else { return (b"", b"") };
        (
            &self.trial.trace.output[expected.clone()],
            lines(&self.run.stdout[*actual..]).next().unwrap_or_default(),
        )
    }

    /// The output is right as far as it goes, and the program did not end by itself.
    pub fn is_cut_off(&self) -> bool {
        let (expected, actual) = self.pieces();
        !matches!(self.run.ending, Ending::Exited(_)) && expected.starts_with(actual)
    }

    /// Where the output stops says nothing of where the program did.
    pub fn is_unplaced(&self) -> bool {
        self.is_cut_off() && self.run.may_have_lost_output()
    }

    /// The step's board and the program's, if they differ, and the difference lies in them.
    pub fn boards(&self) -> Option<Boards> {
        let (difference, step) = (self.difference.as_ref()?, self.at());
        let expected = &self.trial.trace.output[step.start..step.end];
        let boards = Boards::read(expected, &self.run.stdout[difference.step_began..])?;
        let (piece, line) = self.pieces();
        let is_data =
            |line: &[u8]| [&b"|"[..], b"Player", b"Oxy"].iter().any(|it| line.starts_with(it));
        (is_data(piece) && is_data(line)).then_some(boards)
    }
}
