//! The table of stages, near the end of a report.

use crate::check::Stage;
use crate::check::decide::findings::{Findings, StageResult};
use crate::text::counted;

/// To leave room for any fault, neighbouring stages with the same result share a line.
pub fn text(findings: &Findings, last: Stage) -> String {
    let stages: Vec<_> = last.so_far().collect();
    let share_a_line = |&one: &Stage, &other: &Stage| {
        !findings.faults.is_empty() && result(findings, one, "") == result(findings, other, "")
    };
    stages.chunk_by(share_a_line).map(|stages| line(findings, stages)).collect()
}

fn line(findings: &Findings, stages: &[Stage]) -> String {
    let name = match stages {
        [first, .., last] => format!("{first} to {last}"),
        _ => format!("{} {}", stages[0], stages[0].topic()),
    };
    let passed: usize = stages.iter().map(|&stage| findings.tally(stage).passed).sum();
    let tried = stages.iter().map(|&stage| findings.tally(stage).tried).sum();
    let games = format!("{passed} of {} right", counted(tried, "game"));
    format!("  {name:<34} {}\n", result(findings, stages[0], &games))
}

/// `games` says how many were right.
fn result(findings: &Findings, stage: Stage, games: &str) -> String {
    let avoided = Vec::from_iter(findings.tally(stage).avoided_faults.into_keys());
    let mut numbered = avoided.clone();
    numbered.retain(|&index| !findings.faults[index].unwritten);
    match findings.result(stage) {
        _ if findings.unwritten.contains(&stage) => "not written yet".to_owned(),
        StageResult::Failed => format!("FAILED    {games}"),
        StageResult::Passed if numbered.is_empty() => format!("passed    {games}"),
        StageResult::Passed => {
            format!("passed    {games}, avoiding {}", names(findings, &numbered))
        }
        StageResult::NotTried if avoided.is_empty() => "not tried".to_owned(),
        StageResult::NotTried => format!("not tried (blocked by {})", names(findings, &avoided)),
    }
}

/// Such as "fault 1, stage 3.2". A fault that has no number goes by its unwritten stage.
fn names(findings: &Findings, indexes: &[usize]) -> String {
    let explained = findings.explained_faults();
    let name = |index: &usize| match explained.iter().position(|other| other == index) {
        Some(place) => format!("fault {}", place + 1),
        None => format!("stage {}", findings.faults[*index].stage),
    };
    let mut names: Vec<_> = indexes.iter().map(name).collect();
    names.dedup();
    names.join(", ")
}
