//! Tells a stage that has not been started from one that is wrong.
//!
//! Each stage has two inputs: one uses the stage, and the other has the unknown command `x`, or
//! other numbers, in those places. A program that prints the same for both treats the stage's
//! commands as unknown, or ends before it. Its other faults show in both, and so do not matter.
//!
//! Stages 2.3 and 2.4 have no commands. Their inputs are two walks of one length to one tile, and
//! only the first meets their rules. Without those rules, the last boards are the same.

use std::collections::BTreeSet;

use super::compare::lines;
use super::diagnose::Diagnoser;
use super::findings::StageResult;
use super::first_runs::has_later_prompt;
use crate::check::inputs::fixed::input_of;
use crate::check::{Case, Mode, Run, Stage};
use crate::error::Result;
use crate::parallel::map_until;

const BOARD_LINES: usize = 26;

/// The input that uses the stage, and the one that does not. `; ` stands for the end of a line.
fn pair(stage: Stage) -> (&'static str, &'static str) {
    match stage {
        Stage::Lander => ("2 7; q; 1; 9; 5 5", "3 4; q; 1; 9; 5 5"),
        Stage::Terrain => ("4 4; c 1 2; r 7 3; q; 1; 9; 5 5", "4 4; x 1 2; x 7 3; q; 1; 9; 5 5"),
        Stage::Validation => (
            "4 4; c 1 2; c 1 2; R 7 7 8 9; q; 1; 9; 5 5",
            "4 4; c 1 2; x 1 2; x 7 7 8 9; q; 1; 9; 5 5",
        ),
        Stage::Player => ("4 4; q; 3; 20; 1 7", "4 4; q; 2; 30; 2 8"),
        Stage::Moving => ("0 0; q; 9; 9; 6 6; w; a; s; d", "0 0; q; 9; 9; 6 6; x; x; x; x"),
        // Off the edge, through a rock and through the lander; and then round them all.
        Stage::Collisions => (
            "4 4; r 1 6; q; 9; 20; 0 6; w; s; s; s; s; a; a; s; d; d; d",
            "4 4; r 1 6; q; 9; 20; 0 6; d; d; d; s; s; s; s; a; a; w; s",
        ),
        Stage::Cheese => ("0 0; c 6 7; q; 9; 9; 6 6; d; s", "0 0; c 6 7; q; 9; 9; 6 6; s; d"),
        // No board shows the target, so it matters only to a program that can be won.
        Stage::Endings => ("4 4; q; 0; 9; 4 6; a; q; d", "4 4; q; 9; 9; 4 6; a; x; d"),
        Stage::Quakes => ("1 2; c 0 7; q; 9; 20; 6 6; m; w", "1 2; c 0 7; q; 9; 20; 6 6; x; w"),
        Stage::Layers => ("0 0; q; 9; 20; 6 6; h d; d; j", "0 0; q; 9; 20; 6 6; x d; d; x"),
        Stage::Portals => ("0 0; q; 9; 20; 6 6; t d 0 2 4; d", "0 0; q; 9; 20; 6 6; x d 0 2 4; d"),
    }
}

/// The stages up to `last` that are not written yet. One that passed is not tried again.
pub fn stages(diagnoser: &Diagnoser, last: Stage) -> Result<BTreeSet<Stage>> {
    let Diagnoser { judge, findings, cores, .. } = diagnoser;
    let limit = if findings.has_hang() { findings.patience } else { findings.timeout };
    let stages = last.so_far().filter(|&stage| findings.result(stage) != StageResult::Passed);
    let run = |stage, lines| {
        let trial =
            Case::script(stage, &input_of(lines)).trial(findings.placements_end, |_| false)?;
        judge.run(&trial, limit, Mode::Piped)
    };
    // After a hang, the later stages would have to be waited for too.
    let is_last = |run: &Result<Run>| run.as_ref().map_or(true, Run::has_hung);
    let inputs: Vec<_> = stages.map(|stage| (stage, pair(stage))).collect();
    let runs = map_until(*cores, &inputs, |&(stage, (with, _))| run(stage, with), is_last);
    let mut unwritten = BTreeSet::new();
    for ((stage, (_, without)), with) in inputs.into_iter().zip(runs) {
        let with = with?;
        // A crash is a fault, however much is written.
        let has_started = !with.has_exited() || has_asked(stage, &with);
        if !has_started && is_alike(stage, &with, &run(stage, without)?) {
            unwritten.insert(stage);
        }
    }
    Ok(unwritten)
}

/// Two stages have been started as soon as they ask their questions.
fn has_asked(stage: Stage, run: &Run) -> bool {
    match stage {
        // A program that only complains on stderr is explained, so that its complaint is seen.
        Stage::Lander => !run.stdout.is_empty() || !run.stderr.is_empty(),
        Stage::Player => has_later_prompt(run),
        _ => false,
    }
}

fn is_alike(stage: Stage, with: &Run, without: &Run) -> bool {
    let is_walk = matches!(stage, Stage::Collisions | Stage::Cheese);
    let compared = if is_walk { BOARD_LINES } else { usize::MAX };
    let last_lines = |stdout| lines(stdout).rev().take(compared);
    without.has_exited() && last_lines(&with.stdout).eq(last_lines(&without.stdout))
}
