//! The steps that turn a failed game into a fault: look for a memory error, shrink the input, run
//! it again to be sure, and pick what to blame.

use std::time::Duration;

use super::compare::Allowance;
use super::failure::Failure;
use super::findings::{Fault, Findings};
use super::judge::{Judge, Verdict};
use super::shrink::Shrinker;
use super::suspects::{Blame, Evidence, rule_of_due_text};
use crate::check::run::limits::TIME_TO_START;
use crate::check::{Case, Ending, Features, Mode, Run, Stage, Trial};
use crate::error::Result;

/// Past this many failures, a stage or a file is too broken for more to be worth saying.
pub const MOST_FOLLOW_UPS: usize = 8;
const MOST_RUNS_A_FAULT: usize = 2000;
const MOST_STEPS_A_FAULT: usize = 40_000;

/// The limits of a check, and all that it has learnt so far.
pub struct Diagnoser<'a> {
    pub judge: Judge<'a>,
    pub cores: usize,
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
            Ok(notes) if self.judge.has_watched_build && case.is_watched() => {
                let watched = self.judge.try_out(trial, self.findings.timeout, Mode::Watched)?;
                Ok(watched.map(|more| &notes | &more))
            }
            verdict => Ok(verdict),
        }
    }

    /// A memory error is the better account of a failure, if the sanitizers find one.
    pub fn with_any_memory_error(&self, failure: Failure) -> Result<Failure> {
        if !self.judge.has_watched_build || !failure.run.has_ended() {
            return Ok(failure);
        }
        match self.judge.try_out(&failure.trial, self.findings.timeout, Mode::Watched)? {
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
            limit: if failure.run.mode == Mode::Watched {
                self.findings.timeout
            } else {
                self.findings.patience
            },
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

    /// Runs a failure again, to be sure of it. Gives `None` if the program was
    /// only slow. A fault in the text is tolerated from now on.
    /// `failed_games` has the features of each game that failed along with this one.
    pub fn diagnose(
        &mut self,
        mut first: Failure,
        failed_games: &[Features],
    ) -> Result<Option<Fault>> {
        if first.run.has_hung() {
            let Err(again) =
                self.judge.try_out(&first.trial, self.findings.timeout, first.run.mode)?
            else {
                self.findings.patience = self.findings.timeout;
                return Ok(None);
            };
            first = *again;
        }
        let (failure, repeat) = self.run_again(first)?;
        let mut allowance = self.judge.remedy(&failure);
        let is_overtaken = repeat == Repeat::Reordered && allowance == Some(Allowance::StrayText);
        // With no input, any program is left with its variables unset.
        let unstable = repeat != Repeat::Same && !is_overtaken && !self.findings.reads_nothing;
        // On a pipe, such text lands in the middle of a board, where it cannot be tolerated.
        self.judge.needs_terminal |= is_overtaken;
        if unstable {
            allowance = None;
        }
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
            unstable,
            file: None,
            unwritten: false,
        }))
    }

    /// Runs it on the watched build if there is one, where unset variables hold other values.
    fn run_again(&self, first: Failure) -> Result<(Failure, Repeat)> {
        let Findings { timeout, patience, .. } = self.findings;
        // A hang has had the whole timeout already.
        let limit = if first.run.has_hung() { patience } else { timeout + TIME_TO_START };
        Ok(match self.judge.try_out(&first.trial, limit, Mode::Symbolised)? {
            Err(again) if !again.run.has_hung() => {
                let repeat = self.compare_builds(first.run, &again)?;
                (*again, repeat)
            }
            Err(_) if first.run.has_hung() => (first, Repeat::Same),
            _ => (first, Repeat::Different),
        })
    }

    /// Sets the watched build's output beside the plain build's, which may need a run of its own.
    fn compare_builds(&self, mut first: Run, again: &Failure) -> Result<Repeat> {
        if first.mode == Mode::Watched && again.run.memory_error.is_none() {
            first = self.judge.run(&again.trial, self.findings.timeout, Mode::OnTerminal)?;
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
