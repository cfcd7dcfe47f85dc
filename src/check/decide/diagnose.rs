//! The steps that turn a failed game into a fault: look for a memory error, shrink the input, run
//! it again to be sure, and pick what to blame.

use std::collections::HashSet;
use std::time::Duration;

use super::compare::Allowance;
use super::failure::Failure;
use super::findings::{Fault, Findings};
use super::judge::{Judge, Verdict};
use super::shrink::shrink;
use super::suspects::{culprit, rare_conditions, rule_of_due_text, suspects};
use crate::check::run::limits::TIME_TO_START;
use crate::check::{Case, Ending, Features, Mode, Run, Stage, Trial};
use crate::error::Result;

/// Past this many failures, a stage or a file is too broken for more to be worth saying.
pub const MOST_FOLLOW_UPS: usize = 8;

/// The limits of a check, and all that it has learnt so far.
pub struct Diagnoser<'a> {
    pub judge: Judge<'a>,
    pub cores: usize,
    /// The runs that are left for shrinking, if the program is slow.
    pub shrinking_runs: Option<usize>,
    /// Each is a set of features that have been seen to work together.
    pub passed: HashSet<Features>,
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
            Ok(notes) if self.judge.has_watched_build && case.is_watched => {
                let watched = self.judge.try_out(trial, self.findings.timeout, Mode::Watched)?;
                Ok(watched.map(|more| &notes | &more))
            }
            verdict => Ok(verdict),
        }
    }

    /// Gives `None` if the program was only slow. The smaller inputs use nothing after `stage`.
    /// `failed_games` has the features of each game that failed along with this one.
    pub fn follow_up(
        &mut self,
        mut failure: Failure,
        stage: Stage,
        failed_games: &[Features],
    ) -> Result<Option<Fault>> {
        // A memory error is the better account of a failure, if the sanitizers find one.
        if self.judge.has_watched_build && failure.run.has_ended() {
            match self.judge.try_out(&failure.trial, self.findings.timeout, Mode::Watched)? {
                Err(watched) if watched.run.memory_error.is_some() => failure = *watched,
                _ => {}
            }
        }
        let mut first = shrink(self, failure, stage)?;
        if first.run.has_hung() {
            let Err(again) =
                self.judge.try_out(&first.trial, self.findings.timeout, first.run.mode)?
            else {
                self.findings.patience = self.findings.timeout;
                return Ok(None);
            };
            first = *again;
        }
        self.diagnose(first, failed_games).map(Some)
    }

    /// Runs a failure again, to be sure of it. A fault in the text is tolerated from now on.
    fn diagnose(&mut self, first: Failure, failed_games: &[Features]) -> Result<Fault> {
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
        let mut suspects = suspects(failure.so_far(), &self.passed, failed_games);
        let mut culprit = culprit(&failure, &suspects);
        if suspects.is_empty() {
            suspects.push(Features::of(&[culprit]));
        }
        suspects.extend(rare_conditions(failure.so_far(), culprit));
        if let Some(allowance) = &allowance {
            self.judge.allowances.push(allowance.clone());
            suspects.clear();
        }
        if let Some(Allowance::Spelling(..)) = allowance {
            culprit = rule_of_due_text(&failure).unwrap_or(culprit);
        }
        let stage = failure.so_far().stage();
        Ok(Fault {
            failure,
            stage,
            culprit,
            suspects,
            allowance,
            unstable,
            file: None,
            unwritten: false,
        })
    }

    /// Runs it on the watched build if there is one, where unset variables hold other values.
    fn run_again(&self, first: Failure) -> Result<(Failure, Repeat)> {
        let Findings { timeout, patience, .. } = self.findings;
        // A hang has had the whole timeout already.
        let limit = if first.run.has_hung() { patience } else { timeout + TIME_TO_START };
        let again = match self.judge.try_out(&first.trial, limit, Mode::Symbolised)? {
            Err(again) if !again.run.has_hung() => *again,
            Err(_) if first.run.has_hung() => return Ok((first, Repeat::Same)),
            _ => return Ok((first, Repeat::Different)),
        };
        // The output is set beside the plain build's, which may need a run of its own.
        let mut plain = first.run;
        if plain.mode == Mode::Watched && again.run.memory_error.is_none() {
            plain = self.judge.run(&again.trial, timeout, Mode::OnTerminal)?;
        }
        let repeat = Repeat::of(&plain, &again.run);
        Ok((again, repeat))
    }
}

impl Repeat {
    fn of(first: &Run, second: &Run) -> Repeat {
        let sorted = |run: &Run| {
            let mut bytes = run.stdout.clone();
            bytes.sort_unstable();
            bytes
        };
        // Output that was cut off cannot be compared.
        let are_whole =
            matches!((first.ending, second.ending), (Ending::Exited(_), Ending::Exited(_)));
        if !are_whole || first.stdout == second.stdout {
            Repeat::Same
        } else if sorted(first) == sorted(second) {
            Repeat::Reordered
        } else {
            Repeat::Different
        }
    }
}
