//! The steps that turn a failed game into a fault: look for a memory error, shrink the input, run
//! it again to be sure, and pick what to blame.

use std::time::Duration;

use super::compare::Allowance;
use super::failure::Failure;
use super::findings::{Fault, Findings};
use super::judge::{Judge, Verdict};
use super::reads;
use super::shrink::Shrinker;
use super::suspects::{Blame, Evidence, rule_of_due_text};
use crate::check::{Case, Ending, Features, Mode, Run, Stage, Trial};
use crate::error::Result;

/// Past this many failures, a stage or a file is too broken for more to be worth saying.
pub const MOST_FOLLOW_UPS: usize = 8;
const MOST_RUNS_A_FAULT: usize = 2000;
const MOST_STEPS_A_FAULT: usize = 40_000;
/// Turning addresses into lines of source is our work, so it is added to the program's time. A
/// program that hangs uses up all that it is given, so it gets only what is usually needed.
const MOST_TIME_TO_LOCATE: Duration = Duration::from_secs(10);
const USUAL_TIME_TO_LOCATE: Duration = Duration::from_millis(500);

/// The limits of a check, and all that it has learnt so far.
pub struct Diagnoser<'a> {
    pub judge: Judge<'a>,
    pub cores: usize,
    pub timeout: Duration,
    /// The limit for a first try. A fault stands only once it has had the whole timeout.
    pub patience: Duration,
    /// The runs that are left for shrinking, if the program is slow.
    pub shrinking_runs: Option<usize>,
    pub evidence: Evidence,
    pub findings: Findings,
}

/// How the output of a second run compares with the first.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Repeat {
    Same,
    /// The same bytes in another order. The output of another process, as from `system("clear")`,
    /// overtakes whatever C has buffered, and the two runs buffer differently.
    Reordered,
    Different,
}

impl Diagnoser<'_> {
    /// Runs the plain build, and then for some games the watched one.
    pub fn try_game(&self, case: &Case, trial: &Trial, limit: Duration) -> Result<Verdict> {
        match self.judge.try_out(trial, limit, Mode::Piped)? {
            Ok(notes) if self.judge.program.watched.is_some() && case.is_watched() => {
                let watched = self.judge.try_out(trial, self.timeout, Mode::Watched)?;
                Ok(watched.map(|more| &notes | &more))
            }
            verdict => Ok(verdict),
        }
    }

    /// A memory error is the better account of a failure, if the sanitizers find one.
    pub fn with_any_memory_error(&self, failure: Failure) -> Result<Failure> {
        if self.judge.program.watched.is_none() || !failure.run.has_ended() {
            return Ok(failure);
        }
        match self.judge.try_out(&failure.trial, self.timeout, Mode::Watched)? {
            Err(watched) if watched.run.memory_error.is_some() => Ok(*watched),
            _ => Ok(failure),
        }
    }

    /// The smaller inputs use nothing that comes after `stage`.
    pub fn shrink(&mut self, failure: Failure, stage: Stage) -> Result<Failure> {
        // Half of what is left, so that later faults get some too.
        let runs = self.shrinking_runs.map_or(MOST_RUNS_A_FAULT, |left| left / 2);
        let mut shrinker = Shrinker {
            judge: &self.judge,
            stage,
            limit: if failure.run.mode == Mode::Watched { self.timeout } else { self.patience },
            cores: self.cores,
            must_avoid: &|features| self.findings.must_avoid(features),
            runs,
            steps: MOST_STEPS_A_FAULT + failure.trial.judged / 2,
            tried: Default::default(),
        };
        let smallest = shrinker.shrink(failure)?;
        if let Some(left) = &mut self.shrinking_runs {
            *left -= runs - shrinker.runs;
        }
        Ok(smallest)
    }

    /// Runs a failure again, to be sure of it and to find its lines. Gives `None` if the program was
    /// only slow. A fault in the text is tolerated from now on.
    /// `failed_games` has the features of each game that failed along with this one.
    pub fn diagnose(
        &mut self,
        mut first: Failure,
        failed_games: &[Features],
    ) -> Result<Option<Fault>> {
        if first.run.has_hung() {
            let Err(again) = self.judge.try_out(&first.trial, self.timeout, first.run.mode)? else {
                self.patience = self.timeout;
                return Ok(None);
            };
            first = *again;
        }
        let (failure, repeat) =
            if first.run.has_hung() { self.locate_hang(first)? } else { self.locate(first)? };
        let mut allowance = self.judge.remedy(&failure);
        let is_overtaken = repeat == Repeat::Reordered && allowance == Some(Allowance::StrayText);
        let unstable = repeat != Repeat::Same && !is_overtaken;
        // On a pipe, such text lands in the middle of a board, where it cannot be tolerated.
        self.judge.needs_terminal |= is_overtaken;
        if unstable {
            allowance = None;
        }
        // A fault that is only in the text leaves the program in step with its input.
        let step_starts = self.judge.step_starts(&failure.trial, &failure.run);
        let misread = reads::misread(&failure, &step_starts).filter(|_| allowance.is_none());
        let Blame { mut culprit, mut suspects } = self.evidence.blame(&failure, failed_games);
        if let Some(allowance) = &allowance {
            self.judge.allowances.push(allowance.clone());
            suspects.clear();
        }
        if let Some(Allowance::Spelling(..)) = allowance {
            culprit = rule_of_due_text(&failure).unwrap_or(culprit);
        }
        let stage = failure.so_far().stage();
        Ok(Some(Fault {
            failure,
            stage,
            culprit,
            suspects,
            allowance,
            misread,
            unstable,
            file: None,
            unwritten: false,
        }))
    }

    fn locate(&self, first: Failure) -> Result<(Failure, Repeat)> {
        let limit = self.timeout.saturating_add(MOST_TIME_TO_LOCATE);
        Ok(match self.judge.try_out(&first.trial, limit, Mode::Locating)? {
            // Only the first run was timed fairly, and it did not hang.
            Err(again) if !again.run.has_hung() => {
                let repeat = self.compare_builds(first.run, &again)?;
                (*again, repeat)
            }
            _ => (first, Repeat::Different),
        })
    }

    /// The hang has had the whole timeout already, so this run need only get as far as the loop.
    fn locate_hang(&self, first: Failure) -> Result<(Failure, Repeat)> {
        if self.judge.program.watched.is_none() {
            return Ok((first, Repeat::Same));
        }
        let limit = self.patience.saturating_add(USUAL_TIME_TO_LOCATE);
        Ok(match self.judge.try_out(&first.trial, limit, Mode::Locating)? {
            Ok(_) => (first, Repeat::Different),
            Err(again) if !again.run.has_hung() => (*again, Repeat::Same),
            Err(again) if again.step() < first.step() => (first, Repeat::Same),
            Err(mut again) => {
                again.run.ending = first.run.ending;
                again.run.time = first.run.time;
                (*again, Repeat::Same)
            }
        })
    }

    /// Sets the watched build's output beside the plain build's, which may need a run of its own.
    fn compare_builds(&self, mut first: Run, again: &Failure) -> Result<Repeat> {
        if first.mode == Mode::Watched && again.run.memory_error.is_none() {
            first = self.judge.run(&again.trial, self.timeout, Mode::OnTerminal)?;
        }
        Ok(match (first.ending, again.run.ending) {
            (Ending::Exited(_), Ending::Exited(_)) => Repeat::of(&first.stdout, &again.run.stdout),
            _ => Repeat::Same, // output that was cut off cannot be compared
        })
    }
}

impl Repeat {
    fn of(first: &[u8], second: &[u8]) -> Repeat {
        let sorted = |bytes: &[u8]| {
            let mut bytes = bytes.to_vec();
            bytes.sort_unstable();
            bytes
        };
        if first == second {
            Repeat::Same
        } else if sorted(first) == sorted(second) {
            Repeat::Reordered
        } else {
            Repeat::Different
        }
    }
}
