//! Tries one stage's built-in games. Nothing that happens at a stage depends on those after it, so
//! its verdict is the same however far the check goes.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::diagnose::{Diagnoser, MOST_FOLLOW_UPS};
use super::failure::Failure;
use super::findings::{Fault, Tally, keep_shortest};
use super::judge::Verdict;
use super::shrink::complexity;
use super::suspects::shown_to_work;
use crate::check::{Case, Features, Note, Stage};
use crate::error::Result;
use crate::parallel::map_until;

const BATCH_SIZE: usize = 200;

/// One stage, while its games are being tried.
#[derive(Default)]
struct Round {
    /// Whether each game passed, by its index. Only its first run counts.
    has_passed: BTreeMap<usize, bool>,
    /// As in `Tally`.
    avoided_faults: BTreeMap<usize, usize>,
    seen_to_work: Features,
    /// Each with the shortest input that shows it.
    notes: BTreeMap<Note, String>,
    /// A failure was put down to an earlier fault, or was not followed up.
    is_in_doubt: bool,
}

struct Attempt {
    input: String,
    /// `None` if avoiding the known faults left nothing of this stage in the game.
    verdict: Option<Verdict>,
    shown_to_work: Features,
    avoided_faults: BTreeSet<usize>,
}

/// Runs a batch of games, follows up the simplest failure, and then runs again those that failed.
pub fn try_stage(diagnoser: &mut Diagnoser, stage: Stage, cases: &[Case]) -> Result<()> {
    let mut round = Round::default();
    let mut follow_ups = 0;
    let games = Vec::from_iter(0..cases.len());
    // The first batch is small, as a stage that is not built fails every game.
    let (first, later) = games.split_at(games.len().min(8 + 4 * stage as usize));
    for batch in [first].into_iter().chain(later.chunks(BATCH_SIZE)) {
        let mut pending = batch.to_vec();
        while !pending.is_empty() && follow_ups < MOST_FOLLOW_UPS {
            let try_game = |&game: &usize| attempt(diagnoser, stage, &cases[game]);
            let attempts = map_until(diagnoser.cores, &pending, try_game, must_stop);
            let not_run = pending.split_off(attempts.len());
            let mut failed = BTreeMap::new();
            for (game, attempt) in pending.into_iter().zip(attempts) {
                if let Some(failure) = round.record(diagnoser, game, attempt?) {
                    failed.insert(game, failure);
                }
            }
            follow_ups += usize::from(!failed.is_empty());
            round.follow_up_simplest(diagnoser, stage, &failed)?;
            pending = failed.into_keys().chain(not_run).collect();
        }
        round.is_in_doubt |= !pending.is_empty();
    }

    let is_judged = round.seen_to_work.covers(Features::main_rules_of(stage)) && !round.is_in_doubt;
    // A wrong game can look like an open choice by chance.
    let is_flawless = is_judged && round.avoided_faults.is_empty() && follow_ups == 0;
    for (note, input) in round.notes {
        if is_flawless || !note.is_open_rule() {
            diagnoser.findings.add_note(note, &input);
        }
    }
    let tried = round.has_passed.len();
    let passed = round.has_passed.values().filter(|&&has_passed| has_passed).count();
    let tally = Tally { tried, passed, is_judged, avoided_faults: round.avoided_faults };
    diagnoser.findings.tallies.insert(stage, tally);
    Ok(())
}

/// Runs a game without the steps that would bring on a known fault.
fn attempt(diagnoser: &Diagnoser, stage: Stage, case: &Case) -> Result<Attempt> {
    let findings = &diagnoser.findings;
    let avoided = RefCell::new(BTreeSet::new());
    let must_avoid = |features| {
        let faults = findings.faults_brought_on_by(features);
        avoided.borrow_mut().extend(&faults);
        !faults.is_empty()
    };
    let trial = case.trial(findings.placements_end, must_avoid)?;
    let is_unavoidable = must_avoid(trial.so_far());
    let avoided_faults = avoided.into_inner();
    let has_lost_its_stage = !avoided_faults.is_empty() && trial.so_far().stage() < stage;
    let mut verdict = None;
    if !is_unavoidable && !has_lost_its_stage {
        verdict = Some(diagnoser.try_game(case, &trial, findings.patience)?);
    }
    let shown_to_work =
        verdict.as_ref().map(|verdict| shown_to_work(&trial, verdict)).unwrap_or_default();
    Ok(Attempt { input: trial.trace.input, verdict, shown_to_work, avoided_faults })
}

/// Hangs take too long to collect, so the first is followed up at once.
fn must_stop(attempt: &Result<Attempt>) -> bool {
    match attempt {
        Ok(Attempt { verdict: Some(Err(failure)), .. }) => failure.run.has_hung(),
        other => other.is_err(),
    }
}

impl Round {
    /// Adds an attempt to what is known, and gives back its failure if it failed.
    fn record(
        &mut self,
        diagnoser: &mut Diagnoser,
        game: usize,
        attempt: Attempt,
    ) -> Option<Failure> {
        for fault in attempt.avoided_faults {
            *self.avoided_faults.entry(fault).or_default() += 1;
        }
        let verdict = attempt.verdict?;
        self.has_passed.entry(game).or_insert(verdict.is_ok());
        self.seen_to_work = self.seen_to_work | attempt.shown_to_work;
        diagnoser.passed.insert(attempt.shown_to_work);
        for &note in verdict.iter().flatten() {
            keep_shortest(&mut self.notes, note, &attempt.input);
        }
        verdict.err().map(|failure| *failure)
    }

    fn follow_up_simplest(
        &mut self,
        diagnoser: &mut Diagnoser,
        stage: Stage,
        failed: &BTreeMap<usize, Failure>,
    ) -> Result<()> {
        let size =
            |failure: &Failure| (failure.so_far().iter().count(), complexity(&failure.trial));
        let simplest = failed.iter().min_by_key(|(_, failure)| size(failure));
        let Some((game, failure)) = simplest else { return Ok(()) };
        let features: Vec<_> = failed.values().map(Failure::so_far).collect();
        match diagnoser.follow_up(failure.clone(), stage, &features)? {
            // Even if it shrank to an earlier stage: that stage's own games passed, and its verdict stays.
            Some(fault) => self.is_in_doubt |= !diagnoser.findings.add(Fault { stage, ..fault }),
            // It was only slow, so the run that counts is the next.
            None => _ = self.has_passed.remove(game),
        }
        Ok(())
    }
}
