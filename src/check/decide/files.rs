//! Tries a file from `--input`. No steps are dropped from it, so it cannot avoid a fault: it is
//! judged up to its first fault in the game, and past any that are only in the text.

use super::diagnose::{Diagnoser, MOST_FOLLOW_UPS};
use super::failure::Failure;
use super::suspects::shown_to_work;
use crate::check::{Case, Note, Run, Stage};
use crate::error::Result;

/// `first_run` is what the program did with another input.
pub fn try_file(diagnoser: &mut Diagnoser, first_run: &Run, file: &Case) -> Result<()> {
    try_input(diagnoser, first_run, file)?;
    let findings = &diagnoser.findings;
    let has_bad_direction =
        file.trial(diagnoser.findings.placements_end, |_| false)?.stops_at_bad_direction();
    if has_bad_direction
        && findings.notes.contains(&Note::BadDirection)
        && findings.faults.is_empty()
    {
        try_input(diagnoser, first_run, &file.without_bad_directions()?)?;
    }
    diagnoser.findings.faults.sort_by_key(|fault| fault.stage);
    Ok(())
}

/// The input counts as one game: of its last fault's stage, or else of the latest that it showed.
fn try_input(diagnoser: &mut Diagnoser, first_run: &Run, file: &Case) -> Result<()> {
    let mut fault_stage = None;
    let mut stage_shown = Stage::Lander;
    for _ in 0..MOST_FOLLOW_UPS {
        let must_avoid = |features| diagnoser.findings.must_avoid(features);
        let trial = file.trial(diagnoser.findings.placements_end, must_avoid)?;
        if must_avoid(trial.so_far()) {
            return Ok(()); // an earlier file's fault is in its very first step
        }
        let verdict = diagnoser.try_game(file, &trial, diagnoser.findings.timeout)?;
        let shown = shown_to_work(&trial, &verdict);
        diagnoser.evidence.add(shown);
        stage_shown = shown.stage();
        match verdict {
            Ok(notes) => {
                diagnoser.findings.add_examples(&notes, &trial.trace.input);
                diagnoser.findings.notes.extend(notes);
                if trial.trace.within(Stage::Portals) > trial.trace.within(file.stage) {
                    diagnoser.findings.notes.insert(Note::BeyondStage);
                }
                break;
            }
            Err(failure) => {
                let Some(found) = follow_up(diagnoser, first_run, file, *failure)? else {
                    continue;
                };
                fault_stage = Some(found.stage);
                if !found.is_tolerated {
                    break;
                }
            }
        }
    }
    let tally = diagnoser.findings.tallies.entry(fault_stage.unwrap_or(stage_shown)).or_default();
    tally.count(fault_stage.is_none());
    tally.is_judged = tally.passed > 0;
    Ok(())
}

struct Found {
    stage: Stage,
    is_tolerated: bool,
}

/// Adds the failure's fault to the findings. `None` if the program was only slow.
fn follow_up(
    diagnoser: &mut Diagnoser,
    first_run: &Run,
    file: &Case,
    failure: Failure,
) -> Result<Option<Found>> {
    let whole_input = failure.trial.trace.input.clone();
    let features = failure.so_far();
    let mut failure = diagnoser.with_any_memory_error(failure)?;
    // Such as `cat transcript.txt`, which would fail on any smaller input too.
    let ignores_input = failure.run.has_ended() && failure.run.stdout == first_run.stdout;
    if !ignores_input {
        failure = diagnoser.shrink(failure, file.stage)?;
    }
    let Some(mut fault) = diagnoser.diagnose(failure, &[features])? else { return Ok(None) };
    if fault.failure.trial.trace.input == whole_input {
        fault.file = file.file().cloned();
    }
    let found = Found { stage: fault.stage, is_tolerated: fault.allowance.is_some() };
    if !found.is_tolerated {
        // So few games have passed that the other suspects may be any rule at all.
        fault.suspects = vec![[fault.culprit].into_iter().collect()];
    }
    diagnoser.findings.add(fault);
    Ok(Some(found))
}
