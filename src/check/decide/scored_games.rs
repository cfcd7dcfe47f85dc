//! Scores each stage by the share of its named games that pass, for `mark --score`.
//!
//! The search steers its games round known faults, so its counts cannot be marks. Here every
//! program gets the same games, whole. The same judge decides them.

use std::mem;

use super::compare::Allowance;
use super::diagnose::Diagnoser;
use super::findings::{Fault, LostGame, StageResult, StageScore};
use super::judge::Verdict;
use crate::check::inputs::named::NAMED;
use crate::check::{Case, Feature, Mode, PlacementsEnd, Stage, Trial};
use crate::error::Result;

/// The name of the game that a stage loses for a fault which none of its named games shows.
const FAULT_GAME: &str = "smallest_failing_input";

/// Runs after the search. A slip in the text costs at its own stage, and is tolerated after that.
pub fn scores(
    diagnoser: &mut Diagnoser,
    placements_end: PlacementsEnd,
    last: Stage,
) -> Result<Vec<StageScore>> {
    let found_by_search = mem::take(&mut diagnoser.judge.allowances);
    let mut scores = Vec::new();
    for stage in last.so_far() {
        let mut slips = Vec::new();
        let mut score = score_stage(diagnoser, placements_end, stage, &mut slips)?;
        for fault in diagnoser.findings.faults.iter().filter(|fault| fault.stage == stage) {
            slips.extend(fault.allowance.clone());
            if score.lost.is_empty() {
                let input = fault.failure.trial.trace.input.clone();
                score.games += 1;
                score.lost.push(LostGame { name: FAULT_GAME, input });
            }
        }
        for slip in slips {
            if !diagnoser.judge.allowances.contains(&slip) {
                diagnoser.judge.allowances.push(slip);
            }
        }
        scores.push(score);
    }
    diagnoser.judge.allowances = found_by_search;
    Ok(scores)
}

/// Adds to `slips` those that lost a game. The search misses them in a stage that it cannot reach.
fn score_stage(
    diagnoser: &Diagnoser,
    placements_end: PlacementsEnd,
    stage: Stage,
    slips: &mut Vec<Allowance>,
) -> Result<StageScore> {
    let findings = &diagnoser.findings;
    let has_passed_every_game_whole = findings.result(stage) == StageResult::Passed
        && findings.tally(stage).avoided_faults.is_empty();
    // Nearly every game ends with its input, so a program that then goes on would lose them all.
    let skips_end_of_input = findings
        .faults
        .iter()
        .any(|fault| fault.stage < stage && fault.culprit == Feature::EndOfInput);
    let mut score = StageScore { stage, games: 0, lost: Vec::new() };
    for game in NAMED.iter().filter(|game| game.stage == stage) {
        let case = Case::script(stage, &game.input());
        if !needs_its_stage(&case)? {
            continue;
        }
        score.games += 1;
        if has_passed_every_game_whole {
            continue;
        }
        let trial =
            case.trial(placements_end, |used| skips_end_of_input && used.has(Feature::EndOfInput))?;
        if let Err(failure) = play(diagnoser, &trial, stage)? {
            slips.extend(diagnoser.judge.remedy(&failure));
            score.lost.push(LostGame { name: game.name, input: trial.trace.input });
        }
    }
    Ok(score)
}

/// Whether a program without the game's stage would fail it: something is printed once a rule of
/// that stage has been used.
fn needs_its_stage(case: &Case) -> Result<bool> {
    let trial = case.trial(PlacementsEnd::AtQ, |_| false)?;
    let mut printing = trial.steps().iter().filter(|step| step.end > step.start);
    let used = printing.next_back().map(|step| step.so_far).unwrap_or_default();
    Ok(used.iter().any(|feature| feature.is_rule() && feature.stage() == case.stage))
}

fn play(diagnoser: &Diagnoser, trial: &Trial, stage: Stage) -> Result<Verdict> {
    let Diagnoser { judge, findings, timeout, patience, .. } = diagnoser;
    // Only a hang that the search has confirmed may be cut short: the machine may just be busy.
    let is_known_to_hang =
        |fault: &Fault| fault.failure.run.has_hung() && fault.is_brought_on_by(trial.so_far());
    let verdict = if findings.faults.iter().any(is_known_to_hang) {
        judge.try_out(trial, *patience, Mode::OnTerminal)?
    } else {
        judge.try_out(trial, *timeout, Mode::Piped)?
    };
    if verdict.is_ok() && judge.program.watched.is_some() && is_watched(&findings.faults, stage) {
        return judge.try_out(trial, *timeout, Mode::Watched);
    }
    Ok(verdict)
}

/// An unset variable or a memory error costs at its own stage. Later ones are scored on the plain
/// build alone, in which unset variables are 0.
fn is_watched(faults: &[Fault], stage: Stage) -> bool {
    let stages: Vec<_> = faults
        .iter()
        .filter(|fault| fault.needs_watched_build())
        .map(|fault| fault.stage)
        .collect();
    stages.contains(&stage) || stages.iter().all(|&other| other > stage)
}
