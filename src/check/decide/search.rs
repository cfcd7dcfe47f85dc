//! Tries the stages in order. Nothing that happens at a stage depends on those after it, so its
//! verdict is the same however far the check goes.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::slice;
use std::time::Duration;

use super::findings::{Fault, Findings, Tally};
use super::judge::{Failure, Judge, Verdict};
use super::probe::{self, Probe, SLOW};
use super::shrink::{Shrinker, size};
use super::suspects::{Evidence, shown_by};
use crate::check::inputs::cases::{self};
use crate::check::{Case, Ending, Features, Mode, Note, Program, Stage};
use crate::error::Result;
use crate::parallel::map_until;

pub const DEFAULT_GAMES: usize = 1500;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(3);
/// A program that costs this much a run gets only the first few named games.
const VERY_SLOW: Duration = Duration::from_millis(300);
/// For all of a slow program's faults together.
const SHRINKING_TIME: Duration = Duration::from_secs(14);
const MOST_RUNS_A_FAULT: usize = 2000;
const MOST_STEPS_A_FAULT: usize = 40_000;
const BATCH_SIZE: usize = 200;
/// Past this, a stage is too broken for more to be worth saying.
const MOST_FOLLOW_UPS: usize = 8;

#[derive(Clone)]
pub struct Options {
    pub stage: Stage,
    /// Unless these are given, they suit the program's speed.
    pub games: Option<usize>,
    pub timeout: Option<Duration>,
    pub seed: u64,
    pub exact: bool,
    pub cores: usize,
    /// To try instead of the built-in games.
    pub files: Vec<Case>,
}

struct Search<'a> {
    judge: Judge<'a>,
    probe: Probe,
    cores: usize,
    timeout: Duration,
    /// The limit for a first try. A fault stands only once it has had the whole timeout.
    patience: Duration,
    shrinking_runs: usize,
    evidence: Evidence,
    findings: Findings,
}

/// What came of one stage's games, or of one file.
#[derive(Default)]
struct Round {
    tally: Tally,
    /// All that was seen to work.
    seen: Features,
    notes: BTreeSet<Note>,
    follow_ups: usize,
    /// A failure was put down to another fault, or was not followed up.
    is_in_doubt: bool,
}

/// The trial's verdict and what it shows to work, unless nothing of its stage was left to try.
/// And the first known fault that it had to go round.
type Attempt = (Option<(Verdict, Features)>, Option<usize>);

/// `progress` is told of each stage as it begins.
pub fn search(program: &Program, options: &Options, progress: &dyn Fn(Stage)) -> Result<Findings> {
    let (exact, cores, decodes) = (options.exact, options.cores, !options.files.is_empty());
    let judge = Judge { program, exact, decodes, allowances: Vec::new(), hangs: false.into() };
    let probe = probe::probe(&judge, options.timeout.unwrap_or(DEFAULT_TIMEOUT))?;
    let (cost, is_short) = (probe.cost, options.games.is_none() && probe.cost > SLOW);
    let timeout = options.timeout.unwrap_or(DEFAULT_TIMEOUT.max(10 * cost));
    let patience = if decodes { timeout } else { probe::patience(cost, timeout) };
    let shrinking_runs =
        if is_short { SHRINKING_TIME.div_duration_f64(cost) as usize } else { usize::MAX };
    let (evidence, findings) = Default::default();
    let mut search =
        Search { judge, probe, cores, timeout, patience, shrinking_runs, evidence, findings };
    if decodes {
        options.files.iter().try_for_each(|file| search.try_file(file))?;
        return Ok(search.findings);
    }
    let games = if is_short { 0 } else { options.games.unwrap_or(DEFAULT_GAMES) };
    for stage in options.stage.so_far() {
        progress(stage);
        let named = cases::named(stage, is_short && cost > VERY_SLOW);
        search.try_stage(stage, &[named, cases::random(stage, games, options.seed)].concat())?;
    }
    let Search { judge, probe, mut findings, .. } = search;
    if let (Some(_), Some(reached)) = (&program.watched, findings.reached()) {
        findings.stalling_read = probe::stalling_read(&judge, probe.form, reached, timeout)?;
    }
    let crashed_unseen = findings.faults.is_empty()
        && matches!(probe.run.ending, Ending::Crashed(_) | Ending::MemoryError { .. });
    let notes = [
        (is_short, Note::Shortened),
        (probe.needs_q, Note::PlacementsNeedQ),
        (crashed_unseen, Note::LaterTrouble),
    ];
    findings.notes.extend(notes.into_iter().filter(|note| note.0).map(|note| note.1));
    Ok(findings)
}

impl Search<'_> {
    fn try_stage(&mut self, stage: Stage, cases: &[Case]) -> Result<()> {
        // The first batch is small, as a stage that is not built fails every game.
        let (first, later) = cases.split_at(cases.len().min(8 + 4 * stage as usize));
        let mut round = Round::default();
        for batch in [first].into_iter().chain(later.chunks(BATCH_SIZE)) {
            self.try_batch(batch, &mut round)?;
        }
        round.tally.is_judged =
            round.seen.covers(Features::main_rules_of(stage)) && !round.is_in_doubt;
        self.findings.tallies.insert(stage, round.tally);
        // A wrong game can look like an open choice by chance.
        let is_clean =
            round.tally.is_judged && round.tally.avoided_fault.is_none() && round.follow_ups == 0;
        round.notes.retain(|note| is_clean || !note.is_open_rule());
        self.findings.notes.append(&mut round.notes);
        Ok(())
    }

    /// A file counts for the stage of its fault, or else the latest that it was judged at.
    fn try_file(&mut self, file: &Case) -> Result<()> {
        let mut round = Round::default();
        self.try_batch(slice::from_ref(file), &mut round)?;
        if round.notes.contains(&Note::BadDirection) && self.findings.faults.is_empty() {
            self.try_batch(&[file.without_bad_directions()?], &mut round)?;
        }
        let Findings { faults, notes, tallies, .. } = &mut self.findings;
        let fault = faults.last().filter(|_| round.follow_ups > 0);
        let tally = tallies.entry(fault.map_or(round.seen.stage(), |it| it.stage)).or_default();
        tally.tried += round.tally.tried;
        tally.passed += round.tally.passed;
        tally.is_judged = tally.passed > 0;
        notes.append(&mut round.notes);
        faults.sort_by_key(|fault| fault.stage);
        Ok(())
    }

    /// Runs them all, follows up the simplest failure, and then runs again what failed.
    fn try_batch(&mut self, batch: &[Case], round: &mut Round) -> Result<()> {
        let mut pending: Vec<_> = batch.iter().map(|case| (case, 1)).collect();
        while !pending.is_empty() && round.follow_ups < MOST_FOLLOW_UPS {
            // Hangs take too long to collect, so the first is followed up at once.
            let hung = |it: &Attempt| matches!(it, (Some((Err(it), _)), _) if it.run.has_hung());
            let is_last = |attempt: &Result<Attempt>| attempt.as_ref().map_or(true, hung);
            let attempts = map_until(self.cores, &pending, |it| self.attempt(it.0), is_last);
            let (not_run, mut failures) = (pending.split_off(attempts.len()), Vec::new());
            for (attempt, (case, counts)) in attempts.into_iter().zip(pending) {
                let (tried, avoided_fault) = attempt?;
                round.tally.avoided_fault =
                    round.tally.avoided_fault.into_iter().chain(avoided_fault).min();
                let Some((verdict, shown)) = tried else { continue };
                round.tally.tried += counts;
                round.seen = round.seen | shown;
                self.evidence.0.insert(shown);
                match verdict {
                    Ok(mut notes) => {
                        round.tally.passed += counts;
                        round.notes.append(&mut notes);
                    }
                    Err(failure) => failures.push((case, *failure)),
                }
            }
            pending = failures.iter().map(|&(case, _)| (case, 0)).chain(not_run).collect();
            let failed: Vec<_> = failures.iter().map(|(_, failure)| failure.so_far()).collect();
            let plainness = |(_, it): &(_, Failure)| (it.so_far().iter().count(), size(&it.trial));
            if let Some((case, simplest)) = failures.into_iter().min_by_key(plainness) {
                let allowances = self.judge.allowances.len();
                self.follow_up(case, simplest, &failed, round)?;
                // A file cannot go round a fault, but it can look through one.
                pending.retain(|_| !case.is_own() || self.judge.allowances.len() > allowances);
            }
        }
        round.is_in_doubt |= !pending.is_empty();
        Ok(())
    }

    fn attempt(&self, case: &Case) -> Result<Attempt> {
        let avoided_fault = Cell::new(None);
        let must_avoid = |features| {
            let fault = self.findings.fault_brought_on_by(features);
            avoided_fault.set(avoided_fault.get().into_iter().chain(fault).min());
            fault.is_some()
        };
        let trial = case.trial(self.probe.form, must_avoid)?;
        let is_off_stage = !case.is_own() && trial.so_far().stage() < case.stage;
        if must_avoid(trial.so_far()) || (avoided_fault.get().is_some() && is_off_stage) {
            return Ok((None, avoided_fault.get()));
        }
        let mut verdict = self.judge.try_out(&trial, self.patience, Mode::Piped)?;
        if verdict.is_ok() && self.judge.program.watched.is_some() && case.is_watched() {
            verdict = self.judge.try_out(&trial, self.timeout, Mode::Watched)?;
        }
        let goes_on = trial.trace.within(Stage::Portals) > trial.trace.within(case.stage);
        if let (Ok(notes), true) = (&mut verdict, case.is_own() && goes_on) {
            notes.insert(Note::BeyondStage);
        }
        // The step before a failure may have added text after its own.
        let passed =
            verdict.as_ref().map_or_else(|it| it.step().saturating_sub(1), |_| trial.judged);
        let shown = shown_by(&trial.steps()[..passed.min(trial.judged)]);
        Ok((Some((verdict, shown)), avoided_fault.get()))
    }

    fn follow_up(
        &mut self,
        case: &Case,
        failure: Failure,
        failed: &[Features],
        round: &mut Round,
    ) -> Result<()> {
        round.follow_ups += 1;
        let original = failure.trial.trace.input.clone();
        let smallest =
            self.shrink(case, self.judge.with_any_memory_error(failure, self.timeout)?)?;
        let Some((failure, unstable)) = self.judge.confirm(smallest, self.timeout)? else {
            self.patience = self.timeout; // it was only slow
            return Ok(());
        };
        let allowance = self.judge.remedy(&failure).filter(|_| !unstable);
        let (culprit, mut suspects) = self.evidence.blame(&failure, failed, !case.is_own());
        suspects.retain(|_| allowance.is_none());
        self.judge.allowances.extend(allowance.clone());
        let file = case.file().filter(|_| failure.trial.trace.input == original).cloned();
        // An earlier stage whose own games have passed keeps that verdict.
        let stage = if case.is_own() { failure.so_far().stage() } else { case.stage };
        let fault = Fault { failure, stage, culprit, suspects, allowance, unstable, file };
        match self.findings.faults.iter_mut().find(|known| known.may_be_the_cause_of(&fault)) {
            Some(known) => {
                known.suspects.extend(fault.suspects);
                round.is_in_doubt = true;
            }
            None => self.findings.faults.push(fault),
        }
        Ok(())
    }

    fn shrink(&mut self, case: &Case, failure: Failure) -> Result<Failure> {
        // Such as `cat transcript.txt`, which prints the same whatever it is given.
        let is_deaf =
            case.is_own() && failure.run.has_ended() && failure.run.stdout == self.probe.run.stdout;
        let runs = if is_deaf { 0 } else { (self.shrinking_runs / 2).min(MOST_RUNS_A_FAULT) };
        let mut shrinker = Shrinker {
            judge: &self.judge,
            stage: case.stage,
            limit: if failure.run.mode == Mode::Watched {
                self.timeout
            } else if case.is_own() {
                probe::patience(self.probe.cost, self.timeout)
            } else {
                self.patience
            },
            cores: self.cores,
            must_avoid: &|features| self.findings.fault_brought_on_by(features).is_some(),
            runs,
            steps: MOST_STEPS_A_FAULT + failure.trial.judged / 2,
            tried: Default::default(),
        };
        let smallest = shrinker.shrink(failure);
        self.shrinking_runs -= runs - shrinker.runs;
        smallest
    }
}
