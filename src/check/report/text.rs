//! The report for a person: how far the program has come, its faults, and a table of the stages.

use super::layout::{heading, paragraph};
use super::{explain, fault, unwritten};
use crate::check::decide::findings::{Findings, StageResult};
use crate::check::{Checked, Stage};
use crate::text::counted;

/// The whole report. The first fault is shown in full, and so are the others with `all`.
pub fn text(checked: &Checked, all: bool) -> String {
    let findings = &checked.findings;
    let mut parts = vec![paragraph(&headline(findings, checked.last))];
    let explained = explained_faults(findings);
    for (number, &index) in (1..).zip(&explained) {
        let fault = &findings.faults[index];
        if number == 1 || all {
            let count = explained.len();
            parts.push(heading(&format!("Fault {number} of {count}: stage {}", fault.stage)));
            parts.push(fault::in_full(index, checked));
        } else {
            if number == 2 {
                parts.push(heading("Later faults, which --all shows in full"));
            }
            parts.push(fault::in_brief(number, fault, checked));
        }
    }
    if let Some(&stage) = findings.unwritten.first() {
        parts.extend(unwritten::next_to_write(stage));
    }
    parts.push(heading("Stages"));
    parts.push(checked.last.so_far().map(|stage| stage_line(findings, stage)).collect());
    parts.extend(explain::notes(checked).iter().map(|note| paragraph(&format!("Note: {note}"))));
    parts.push(paragraph(&verdict(findings)));
    parts.join("\n")
}

/// The indexes of the faults that get a number and an explanation. The rest only show that a
/// stage is not written yet.
fn explained_faults(findings: &Findings) -> Vec<usize> {
    (0..findings.faults.len()).filter(|&index| !findings.faults[index].unwritten).collect()
}

/// The report's first line, which says how far the program has come.
fn headline(findings: &Findings, last: Stage) -> String {
    let next = Stage::Portals.so_far().find(|&stage| Some(stage) > findings.reached());
    let so_far = match (findings.reached(), findings.faults.first()) {
        (Some(stage), _) => format!("Right up to stage {stage}."),
        (None, Some(fault)) if fault.stage == Stage::Lander => "No stage is right yet.".to_owned(),
        (None, Some(fault)) => {
            return format!("Your input shows a fault at stage {}.", fault.stage);
        }
        (None, None) => return "Right on your input.".to_owned(),
    };
    match next {
        Some(next) if next > last => format!("{so_far} Next: {next}, which was not checked."),
        Some(next) => format!("{so_far} Next: {next}, {}.", next.topic()),
        None => format!("{so_far} That is the whole game."),
    }
}

fn stage_line(findings: &Findings, stage: Stage) -> String {
    let topic = stage.topic();
    if findings.unwritten.contains(&stage) {
        return format!("  {stage} {topic:<30} not written yet\n");
    }
    let tally = findings.tally(stage);
    let result = findings.result(stage);
    let games = format!("{} of {}", tally.passed, counted(tally.tried, "game"));
    let mut avoided = Vec::from_iter(tally.avoided_faults.into_keys());
    if result == StageResult::Passed {
        avoided.retain(|&index| !findings.faults[index].unwritten);
    }
    let avoided = name_faults(findings, &avoided);
    let detail = match result {
        StageResult::NotTried if avoided.is_empty() => String::new(),
        StageResult::NotTried => format!("blocked by {avoided}"),
        StageResult::Passed if !avoided.is_empty() => format!("{games}, avoiding {avoided}"),
        _ => games,
    };
    let result = if result == StageResult::Failed { "FAILED" } else { result.text() };
    format!("  {stage} {topic:<30} {result:<9} {detail}").trim_end().to_owned() + "\n"
}

/// Such as "faults 1, 2 and stage 3.2". A fault that has no number goes by its unwritten stage.
fn name_faults(findings: &Findings, indexes: &[usize]) -> String {
    let explained = explained_faults(findings);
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

/// The report's last line.
fn verdict(findings: &Findings) -> String {
    let games = counted(findings.tallies.values().map(|tally| tally.tried).sum(), "game");
    let faults = explained_faults(findings).len();
    if findings.faults.is_empty() {
        format!("Passed: no fault in {games}.")
    } else if faults == 0 {
        let stages = counted(findings.unwritten.len(), "stage");
        format!("Not finished: {stages} still to write, and no other fault in {games}.")
    } else {
        let faults = counted(faults, "fault");
        format!(
            "Failed: {faults} in {games}. Fix the first, then check again: one fault can hide another."
        )
    }
}
