//! Tries the stages in order. Nothing that happens at a stage depends on those after it, so its
//! verdict is the same however far the check goes.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::time::Duration;

use super::findings::{Fault, Findings, StageResult, Tally};
use super::judge::{Failure, Judge, Verdict};
use super::probe::{self, Probe, SLOW};
use super::shrink::{Shrinker, size};
use super::suspects::{Evidence, culprit, shown_by};
use crate::check::inputs::cases::{self, Case};
use crate::check::rules::feature::{Feature, Features};
use crate::check::rules::note::Note;
use crate::check::rules::stage::Stage;
use crate::check::run::parallel::map_until;
use crate::check::run::program::{Ending, Program};
use crate::error::Result;

pub const DEFAULT_GAMES: usize = 1500;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(3);
/// A program that costs this much a run gets only the first few named games.
const VERY_SLOW: Duration = Duration::from_millis(300);
/// For all of a slow program's faults together.
const SHRINKING_TIME: Duration = Duration::from_secs(20);
const MOST_RUNS_A_FAULT: usize = 2000;
/// The first lot of random games is small, as a stage that is not built fails them all.
const LOTS: [usize; 2] = [24, 200];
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
    progress: &'a dyn Fn(&str),
}

/// What came of some games.
#[derive(Default)]
struct Round {
    tally: Tally,
    /// All that their passing runs used.
    seen: Features,
    notes: BTreeSet<Note>,
    follow_ups: usize,
    /// A failure was put down to an earlier stage's fault.
    is_in_doubt: bool,
}

/// `progress` is told what is going on.
pub fn search(program: &Program, options: &Options, progress: &dyn Fn(&str)) -> Result<Findings> {
    let judge = Judge::new(program, options.exact, !options.files.is_empty());
    let probe = probe::probe(&judge, options.timeout.unwrap_or(DEFAULT_TIMEOUT))?;
    let timeout = options.timeout.unwrap_or(DEFAULT_TIMEOUT.max(10 * probe.cost));
    let is_shortened = options.games.is_none() && probe.cost > SLOW;
    let mut search = Search {
        judge,
        cores: options.cores,
        timeout,
        patience: if options.files.is_empty() {
            probe::patience(probe.cost, timeout)
        } else {
            timeout
        },
        shrinking_runs: if is_shortened {
            SHRINKING_TIME.div_duration_f64(probe.cost) as usize
        } else {
            usize::MAX
        },
        probe,
        evidence: Evidence::default(),
        findings: Findings::default(),
        progress,
    };
    for file in &options.files {
        search.try_file(file)?;
    }
    if options.files.is_empty() {
        for (stage, _) in options.stage.so_far() {
            let (mut cases, few) = cases::named(stage)?;
            if is_shortened && search.probe.cost > VERY_SLOW {
                cases.truncate(few);
            }
            let games = if is_shortened { 0 } else { options.games.unwrap_or(DEFAULT_GAMES) };
            search.try_stage(stage, cases, &cases::random(stage, games, options.seed))?;
        }
        search.note_the_probe(is_shortened);
    }
    Ok(search.findings)
}

impl Search<'_> {
    fn try_stage(&mut self, stage: Stage, named: Vec<Case>, random: &[Case]) -> Result<()> {
        (self.progress)(&format!("stage {stage}"));
        let (first, later) = random.split_at(LOTS[0].min(random.len()));
        let mut round = Round::default();
        let first = if stage == Stage::Lander {
            vec![named, first.to_vec()]
        } else {
            vec![[&named, first].concat()]
        };
        for lot in first.iter().map(Vec::as_slice).chain(later.chunks(LOTS[1])) {
            self.try_lot(lot, &mut round)?;
        }
        round.tally.is_judged = round.seen.covers(Features::heart_of(stage)) && !round.is_in_doubt;
        self.findings.tallies.insert(stage, round.tally);
        // A wrong game can look like an open choice by chance.
        let passed = self.findings.result(stage) == StageResult::Passed;
        self.findings
            .notes
            .extend(round.notes.iter().filter(|note| passed || !note.is_open_rule()));
        Ok(())
    }

    /// A file counts for the latest stage that it is judged at.
    fn try_file(&mut self, file: &Case) -> Result<()> {
        let (mut round, known) = (Round::default(), self.findings.faults.len());
        self.try_lot(std::slice::from_ref(file), &mut round)?;
        if round.notes.contains(&Note::BadDirection) && self.findings.faults.len() == known {
            self.try_lot(file.without_bad_directions()?.as_slice(), &mut round)?;
        }
        if round.tally.passed > 0 {
            self.findings.tallies.entry(round.seen.stage()).or_default().is_judged = true;
        }
        let failed_at =
            self.findings.faults.last().filter(|_| round.tally.passed == 0).map(|it| it.stage);
        let tally =
            self.findings.tallies.entry(failed_at.unwrap_or(round.seen.stage())).or_default();
        (tally.tried, tally.passed) =
            (tally.tried + round.tally.tried, tally.passed + round.tally.passed);
        self.findings.notes.append(&mut round.notes);
        self.findings.faults.sort_by_key(|fault| fault.stage);
        Ok(())
    }

    /// Runs them all, follows up the simplest failure, and then runs again what failed.
    fn try_lot(&mut self, lot: &[Case], round: &mut Round) -> Result<()> {
        let mut pending: Vec<_> = lot.iter().map(|case| (case, true)).collect();
        while !pending.is_empty() && round.follow_ups < MOST_FOLLOW_UPS {
            // Hangs take too long to collect, so the first is followed up at once.
            let is_last = |result: &Result<Attempt>| match result {
                Ok(Attempt { verdict: Some(Verdict::Failed(failure)), .. }) => {
                    failure.run.dragged_on()
                }
                other => other.is_err(),
            };
            let context = (&self.judge, &self.findings.faults[..], self.probe.form, self.patience);
            let attempts =
                map_until(self.cores, &pending, |(case, _)| attempt(case, context), is_last);
            let not_run = pending.split_off(attempts.len());
            let mut failures = Vec::new();
            for (attempt, (case, is_first_try)) in attempts.into_iter().zip(pending) {
                let Attempt { verdict, features, went_round } = attempt?;
                round.tally.went_round = round.tally.went_round.into_iter().chain(went_round).min();
                round.tally.tried += usize::from(is_first_try && verdict.is_some());
                match verdict {
                    Some(Verdict::Passed(mut notes)) => {
                        round.tally.passed += usize::from(is_first_try);
                        round.seen = round.seen | features;
                        round.notes.append(&mut notes);
                        self.evidence.add(features);
                    }
                    Some(Verdict::Failed(failure)) => {
                        // The step before may have added text after its own.
                        self.evidence.add(shown_by(
                            &failure.trial.steps()[..failure.step().saturating_sub(1)],
                        ));
                        failures.push((case, *failure));
                    }
                    None => {}
                }
            }
            pending = failures.iter().map(|&(case, _)| (case, false)).chain(not_run).collect();
            let failed: Vec<_> = failures.iter().map(|(_, failure)| failure.so_far()).collect();
            if let Some((case, simplest)) = failures
                .into_iter()
                .min_by_key(|(_, it)| (it.so_far().iter().count(), size(&it.trial)))
            {
                round.follow_ups += 1;
                if self.follow_up(case, simplest, &failed, round)? == Outcome::NothingBehind {
                    pending.clear();
                }
            }
        }
        round.is_in_doubt |= !pending.is_empty();
        Ok(())
    }

    fn follow_up(
        &mut self,
        case: &Case,
        failure: Failure,
        failed: &[Features],
        round: &mut Round,
    ) -> Result<Outcome> {
        (self.progress)(&format!("stage {}: shrinking a failing input", case.stage));
        let faults = &self.findings.faults;
        let barred = &|features| faults.iter().any(|fault| fault.is_brought_on_by(features));
        let Search { cores, patience: limit, .. } = *self;
        let shrinker = Shrinker {
            judge: &self.judge,
            stage: case.stage,
            limit: probe::patience(self.probe.cost, limit),
            cores,
            barred,
        };
        // Such as `cat transcript.txt`, which prints the same whatever it is given.
        let is_deaf = case.file().is_some()
            && failure.run.stdout == self.probe.run.stdout
            && !failure.run.dragged_on();
        let allowed = if is_deaf { 0 } else { (self.shrinking_runs / 2).min(MOST_RUNS_A_FAULT) };
        let (mut runs, original) = (allowed, failure.trial.trace.input.clone());
        let mut smallest = shrinker.shrink(failure, &mut runs)?;
        self.shrinking_runs -= allowed - runs;

        let again = self.judge.try_on_terminal(&smallest.trial, self.timeout)?;
        let unstable = match (again, smallest.run.ending) {
            (Verdict::Passed(_), Ending::TimedOut(_)) => {
                self.patience = self.timeout; // it was only slow
                self.probe.cost = self.probe.cost.max(self.timeout / 10);
                return Ok(Outcome::Slow);
            }
            (Verdict::Failed(again), Ending::TimedOut(_)) => {
                smallest = *again;
                false
            }
            (Verdict::Failed(again), Ending::Exited(_) | Ending::Crashed(_)) => {
                again.run.stdout != smallest.run.stdout
            }
            (again, _) => matches!(again, Verdict::Passed(_)),
        };
        let allowance = self.judge.remedy(&smallest).filter(|_| !unstable);
        let mut suspects = self.evidence.suspects(smallest.so_far(), failed);
        let culprit = culprit(&smallest, &suspects);
        if allowance.is_some() {
            suspects.clear();
        } else if suspects.is_empty() || case.file().is_some() {
            suspects = vec![Features::of(&[culprit])];
        }
        if allowance.is_none() {
            // Shrinking does not leave one of these in by chance.
            let is_rare =
                |it: &Feature| !it.is_rule() && it.stage() >= Stage::Layers.max(culprit.stage());
            suspects.extend(smallest.so_far().iter().filter(is_rare).map(|it| Features::of(&[it])));
        }
        let file = case.file().filter(|_| smallest.trial.trace.input == original).cloned();
        // A stage whose own games have passed keeps that verdict.
        let stage = if case.is_own { smallest.so_far().stage() } else { case.stage };
        let failure = if file.is_some() { smallest } else { shrinker.packed(smallest)? };
        let fault = Fault { failure, stage, culprit, suspects, allowance, unstable, file };
        self.judge.allowances.extend(fault.allowance.clone());
        match self.findings.faults.iter().position(|known| known.may_be_the_cause_of(&fault)) {
            Some(index) => {
                self.findings.faults[index].suspects.extend(fault.suspects);
                round.is_in_doubt = true;
            }
            None => self.findings.faults.push(fault),
        }
        Ok(if case.is_own && self.judge.allowances.is_empty() {
            Outcome::NothingBehind
        } else {
            Outcome::Known
        })
    }

    fn note_the_probe(&mut self, is_shortened: bool) {
        let is_right = self.findings.faults.is_empty();
        for (applies, note) in [
            (is_shortened, Note::Shortened),
            (self.probe.needs_q, Note::PlacementsNeedQ),
            (is_right && matches!(self.probe.run.ending, Ending::Crashed(_)), Note::LaterTrouble),
        ] {
            if applies {
                self.findings.notes.insert(note);
            }
        }
    }
}

#[derive(PartialEq)]
enum Outcome {
    Known,
    Slow,
    NothingBehind,
}

struct Attempt {
    /// `None` if going round the known faults left nothing of the stage to try.
    verdict: Option<Verdict>,
    features: Features,
    went_round: Option<usize>,
}

fn attempt(
    case: &Case,
    (judge, faults, form, limit): (&Judge, &[Fault], crate::check::inputs::trace::Form, Duration),
) -> Result<Attempt> {
    let went_round = Cell::new(None);
    let barred = |features| {
        let fault = faults.iter().position(|fault| fault.is_brought_on_by(features));
        went_round.set(went_round.get().into_iter().chain(fault).min());
        fault.is_some()
    };
    let trial = case.trial(form, barred)?;
    let features = trial.so_far();
    let is_blocked = barred(features)
        || (went_round.get().is_some() && !case.is_own && features.stage() < case.stage);
    let mut verdict = if is_blocked { None } else { Some(judge.try_out(&trial, limit)?) };
    if let (Some(Verdict::Passed(notes)), Some(_)) = (&mut verdict, case.file()) {
        if trial.trace.within(Stage::Portals) > trial.trace.within(case.stage) {
            notes.insert(Note::BeyondStage);
        }
    }
    Ok(Attempt { verdict, features: shown_by(trial.steps()), went_round: went_round.get() })
}
