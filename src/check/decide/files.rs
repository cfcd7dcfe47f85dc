//! Tries a file from `--input`. No steps are dropped from it, so it cannot avoid a fault: it is
//! judged up to its first fault in the game, and past any that are only in the text.

use super::diagnose::{Diagnoser, MOST_FOLLOW_UPS};
use super::findings::Fault;
use super::suspects::shown_to_work;
use crate::check::{Case, Features, Note, Run, Stage};
use crate::error::Result;

/// `first_run` is what the program did with another input.
pub fn try_file(diagnoser: &mut Diagnoser, first_run: &Run, file: &Case) -> Result<()> {
    try_input(diagnoser, first_run, file)?;
    let findings = &diagnoser.findings;
    let has_bad_direction =
        file.trial(findings.placements_end, |_| false)?.stops_at() == Some(Note::BadDirection);
    let reads_it_otherwise = findings.notes.contains(&Note::BadDirection);
    if has_bad_direction && reads_it_otherwise && findings.faults.is_empty() {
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
        diagnoser.passed.insert(shown);
        stage_shown = shown.stage();
        for &note in verdict.iter().flatten() {
            diagnoser.findings.add_note(note, &trial.trace.input);
        }
        let Err(failure) = verdict else {
            if trial.trace.within(Stage::Portals) > trial.trace.within(file.stage) {
                diagnoser.findings.notes.insert(Note::BeyondStage);
            }
            break;
        };
        // Such as `cat transcript.txt`, which would fail on any smaller input too.
        if failure.run.has_ended() && failure.run.stdout == first_run.stdout {
            diagnoser.shrinking_runs = Some(0);
        }
        let features = [failure.so_far()];
        let Some(mut fault) = diagnoser.follow_up(*failure, file.stage, &features)? else {
            continue;
        };
        fault_stage = Some(fault.stage);
        if fault.failure.trial.trace.input == trial.trace.input {
            fault.file = file.file().cloned();
        }
        if fault.allowance.is_none() {
            // So few games have passed that the other suspects may be any rule at all.
            diagnoser
                .findings
                .add(Fault { suspects: vec![Features::of(&[fault.culprit])], ..fault });
            break;
        }
        diagnoser.findings.add(fault);
    }
    let tally = diagnoser.findings.tallies.entry(fault_stage.unwrap_or(stage_shown)).or_default();
    tally.tried += 1;
    tally.passed += usize::from(fault_stage.is_none());
    tally.is_judged = tally.passed > 0;
    Ok(())
}
