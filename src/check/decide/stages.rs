//! Tries one stage's built-in games. Nothing that happens at a stage depends on those after it, so
//! its verdict is the same however far the check goes.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::diagnose::{Diagnoser, MOST_FOLLOW_UPS};
use super::failure::Failure;
use super::findings::Tally;
use super::judge::Verdict;
use super::shrink::complexity;
use super::suspects::shown_to_work;
use crate::check::{Case, Features, Note, Stage};
use crate::error::Result;
use crate::parallel::map_until;

const BATCH_SIZE: usize = 200;

/// One stage, while its games are being tried.
struct Round<'a, 'b> {
    diagnoser: &'a mut Diagnoser<'b>,
    stage: Stage,
    tally: Tally,
    seen_to_work: Features,
    notes: BTreeSet<Note>,
    /// The input of each game that passed, with its notes.
    examples: Vec<(BTreeSet<Note>, String)>,
    follow_ups: usize,
    /// A failure was put down to an earlier fault, or was not followed up.
    is_in_doubt: bool,
}

/// A game that is waiting to be run.
#[derive(Clone, Copy)]
struct Pending<'a> {
    case: &'a Case,
    /// Only a game's first run counts in the tally.
    is_counted: bool,
}

struct Attempt {
    input: String,
    /// `None` if avoiding the known faults left nothing of this stage in the game.
    verdict: Option<Verdict>,
    shown_to_work: Features,
    avoided_faults: BTreeSet<usize>,
}

struct FailedGame<'a> {
    game: Pending<'a>,
    failure: Failure,
}

pub fn try_stage(diagnoser: &mut Diagnoser, stage: Stage, cases: &[Case]) -> Result<()> {
    let mut round = Round {
        diagnoser,
        stage,
        tally: Tally::default(),
        seen_to_work: Features::default(),
        notes: BTreeSet::new(),
        examples: Vec::new(),
        follow_ups: 0,
        is_in_doubt: false,
    };
    // The first batch is small, as a stage that is not built fails every game.
    let (first, later) = cases.split_at(cases.len().min(8 + 4 * stage as usize));
    round.try_batch(first)?;
    for batch in later.chunks(BATCH_SIZE) {
        round.try_batch(batch)?;
    }
    round.finish();
    Ok(())
}

impl Round<'_, '_> {
    /// Runs every game, follows up the simplest failure, and then runs again those that failed.
    fn try_batch(&mut self, batch: &[Case]) -> Result<()> {
        let mut pending: Vec<_> =
            batch.iter().map(|case| Pending { case, is_counted: false }).collect();
        while !pending.is_empty() && self.follow_ups < MOST_FOLLOW_UPS {
            let attempts = self.attempt_until_a_hang(&pending)?;
            let not_run = pending.split_off(attempts.len());
            let mut failed = Vec::new();
            for (game, attempt) in pending.into_iter().zip(attempts) {
                if let Some(failure) = self.record(game, attempt) {
                    failed.push(FailedGame { game: Pending { is_counted: true, ..game }, failure });
                }
            }
            self.follow_up_simplest(&mut failed)?;
            pending = failed.iter().map(|failed| failed.game).chain(not_run).collect();
        }
        self.is_in_doubt |= !pending.is_empty();
        Ok(())
    }

    /// Hangs take too long to collect, so the first is followed up at once.
    fn attempt_until_a_hang(&self, games: &[Pending]) -> Result<Vec<Attempt>> {
        let is_last = |attempt: &Result<Attempt>| match attempt {
            Ok(Attempt { verdict: Some(Err(failure)), .. }) => failure.run.has_hung(),
            Ok(_) => false,
            Err(_) => true,
        };
        let attempt = |game: &Pending| self.attempt(game.case);
        map_until(self.diagnoser.cores, games, attempt, is_last).into_iter().collect()
    }

    /// Runs a game without the steps that would bring on a known fault.
    fn attempt(&self, case: &Case) -> Result<Attempt> {
        let avoided = RefCell::new(BTreeSet::new());
        let must_avoid = |features| {
            let faults = self.diagnoser.findings.faults_brought_on_by(features);
            avoided.borrow_mut().extend(&faults);
            !faults.is_empty()
        };
        let trial = case.trial(self.diagnoser.findings.placements_end, must_avoid)?;
        let is_unavoidable = must_avoid(trial.so_far());
        let avoided_faults = avoided.into_inner();
        let has_lost_its_stage = !avoided_faults.is_empty() && trial.so_far().stage() < self.stage;
        if is_unavoidable || has_lost_its_stage {
            let shown_to_work = Features::default();
            return Ok(Attempt {
                input: trial.trace.input,
                verdict: None,
                shown_to_work,
                avoided_faults,
            });
        }
        let verdict = self.diagnoser.try_game(case, &trial, self.diagnoser.findings.patience)?;
        let shown_to_work = shown_to_work(&trial, &verdict);
        Ok(Attempt {
            input: trial.trace.input,
            verdict: Some(verdict),
            shown_to_work,
            avoided_faults,
        })
    }

    /// Adds an attempt to what is known, and gives back its failure if it failed.
    fn record(&mut self, game: Pending, attempt: Attempt) -> Option<Failure> {
        for fault in attempt.avoided_faults {
            *self.tally.avoided_faults.entry(fault).or_default() += 1;
        }
        let verdict = attempt.verdict?;
        if !game.is_counted {
            self.tally.count(verdict.is_ok());
        }
        self.seen_to_work = self.seen_to_work | attempt.shown_to_work;
        self.diagnoser.evidence.add(attempt.shown_to_work);
        match verdict {
            Ok(notes) => {
                self.examples.push((notes.clone(), attempt.input));
                self.notes.extend(notes);
                None
            }
            Err(failure) => Some(*failure),
        }
    }

    fn follow_up_simplest(&mut self, failed: &mut [FailedGame]) -> Result<()> {
        let failed_features: Vec<_> = failed.iter().map(|game| game.failure.so_far()).collect();
        let simplest = failed.iter_mut().min_by_key(|game| {
            (game.failure.so_far().iter().count(), complexity(&game.failure.trial))
        });
        let Some(FailedGame { game, failure }) = simplest else { return Ok(()) };
        self.follow_ups += 1;
        let diagnoser = &mut *self.diagnoser;
        let failure = diagnoser.with_any_memory_error(failure.clone())?;
        let smallest = diagnoser.shrink(failure, self.stage)?;
        let Some(mut fault) = diagnoser.diagnose(smallest, &failed_features)? else {
            // It was only slow, so the run that counts is the next.
            self.tally.tried -= 1;
            game.is_counted = false;
            return Ok(());
        };
        // Even if it shrank to an earlier stage: that stage's own games passed, and its verdict stays.
        fault.stage = self.stage;
        let is_new = diagnoser.findings.add(fault);
        self.is_in_doubt |= !is_new;
        Ok(())
    }

    fn finish(mut self) {
        let has_shown_enough = self.seen_to_work.covers(Features::main_rules_of(self.stage));
        self.tally.is_judged = has_shown_enough && !self.is_in_doubt;
        // A wrong game can look like an open choice by chance.
        if !self.tally.is_judged || !self.tally.avoided_faults.is_empty() || self.follow_ups > 0 {
            self.notes.retain(|note| !note.is_open_rule());
        }
        for (notes, input) in &self.examples {
            self.diagnoser.findings.add_examples(&(notes & &self.notes), input);
        }
        self.diagnoser.findings.notes.extend(self.notes);
        self.diagnoser.findings.tallies.insert(self.stage, self.tally);
    }
}
