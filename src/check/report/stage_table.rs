//! The table of stages, near the end of a report.

use crate::check::Stage;
use crate::check::decide::findings::{Findings, StageResult};
use crate::text::counted;

/// What is said of a stage, apart from its counts of games.
#[derive(PartialEq)]
enum Status {
    Unwritten,
    /// `avoided` names the faults that were in its games' way.
    Tried {
        result: StageResult,
        avoided: String,
    },
}

/// If the table `is_short`, neighbouring stages with the same result share a line.
pub fn text(findings: &Findings, last: Stage, is_short: bool) -> String {
    let stages: Vec<_> = last.so_far().collect();
    let share_a_line =
        |&one: &Stage, &other: &Stage| is_short && status(findings, one) == status(findings, other);
    stages.chunk_by(share_a_line).map(|stages| line(findings, stages)).collect()
}

fn status(findings: &Findings, stage: Stage) -> Status {
    if findings.unwritten.contains(&stage) {
        return Status::Unwritten;
    }
    let result = findings.result(stage);
    let mut avoided = Vec::from_iter(findings.tally(stage).avoided_faults.into_keys());
    match result {
        StageResult::Passed => avoided.retain(|&index| !findings.faults[index].unwritten),
        StageResult::Failed => avoided.clear(),
        StageResult::NotTried => {}
    }
    Status::Tried { result, avoided: name_faults(findings, &avoided) }
}

fn line(findings: &Findings, stages: &[Stage]) -> String {
    let name = match stages {
        [first, .., last] => format!("{first} to {last}"),
        _ => format!("{} {}", stages[0], stages[0].topic()),
    };
    let Status::Tried { result, avoided } = status(findings, stages[0]) else {
        return format!("  {name:<34} not written yet\n");
    };
    let passed: usize = stages.iter().map(|&stage| findings.tally(stage).passed).sum();
    let tried = stages.iter().map(|&stage| findings.tally(stage).tried).sum();
    let games = format!("{passed} of {} right", counted(tried, "game"));
    let detail = match result {
        StageResult::NotTried if avoided.is_empty() => String::new(),
        StageResult::NotTried => format!("(blocked by {avoided})"),
        _ if avoided.is_empty() => games,
        _ => format!("{games}, avoiding {avoided}"),
    };
    let result = if result == StageResult::Failed { "FAILED" } else { result.text() };
    format!("  {name:<34} {result:<9} {detail}").trim_end().to_owned() + "\n"
}

/// Such as "faults 1, 2 and stage 3.2". A fault that has no number goes by its unwritten stage.
fn name_faults(findings: &Findings, indexes: &[usize]) -> String {
    let explained = findings.explained_faults();
    let mut numbers = Vec::new();
    let mut stages = Vec::new();
    for &index in indexes {
        match explained.iter().position(|&other| other == index) {
            Some(place) => numbers.push((place + 1).to_string()),
            None => stages.push(findings.faults[index].stage.to_string()),
        }
    }
    stages.dedup();
    let mut lists = Vec::new();
    for (noun, names) in [("fault", numbers), ("stage", stages)] {
        match names.len() {
            0 => {}
            1 => lists.push(format!("{noun} {}", names[0])),
            _ => lists.push(format!("{noun}s {}", names.join(", "))),
        }
    }
    lists.join(" and ")
}
