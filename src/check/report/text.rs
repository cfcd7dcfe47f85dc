//! The report for a person: how far the program has come, its faults, and a table of the stages.

use super::layout::{heading, paragraph};
use super::{fault, notes, stage_table, unwritten};
use crate::check::decide::findings::Findings;
use crate::check::{Checked, Stage};
use crate::text::{counted, escape};

/// The whole report. The first fault is shown in full, and so are the others with `all`.
pub fn text(checked: &Checked, all: bool) -> String {
    let findings = &checked.findings;
    let explained = findings.explained_faults();
    let mut parts = vec![paragraph(&headline(findings, checked.options.stage))];
    for (number, &index) in (1..).zip(&explained) {
        if number == 1 || all {
            parts.push(title(number, index, checked) + &fault::in_full(index, checked));
        } else {
            if number == 2 {
                parts.push(heading("Later faults, which --all shows in full"));
            }
            parts.push(fault::in_brief(number, index, checked));
        }
    }
    // Faults come first: there is little use in building on them.
    if let Some(&stage) = findings.unwritten.first().filter(|_| explained.is_empty()) {
        parts.extend(unwritten::next_to_write(stage, &checked.options.our_name));
    }
    parts.push(heading("Stages") + &stage_table::text(findings, checked.options.stage));
    let notes = notes::all(checked);
    let notes: String = notes.iter().map(|note| paragraph(&format!("Note: {note}"))).collect();
    parts.push(notes + &paragraph(&verdict(findings)));
    parts.join("\n")
}

/// It names the source file, so that no sentence has to.
fn title(number: usize, index: usize, checked: &Checked) -> String {
    let count = checked.findings.explained_faults().len();
    let mut title =
        format!("Fault {number} of {count}: stage {}", checked.findings.faults[index].stage);
    if let ([file], Some(_), 1) = (&checked.words[..], &checked.build, number) {
        title += &format!(", in {}", escape(file.as_encoded_bytes()));
    }
    heading(&title)
}

/// The report's first line, which says how far the program has come.
fn headline(findings: &Findings, last: Stage) -> String {
    let reached = findings.reached();
    let so_far = match (reached, findings.faults.first().map(|fault| fault.stage)) {
        (Some(stage), _) => format!("Right up to stage {stage}."),
        (None, Some(Stage::Lander)) => "No stage is right yet.".to_owned(),
        (None, Some(stage)) => return format!("Your input shows a fault at stage {stage}."),
        (None, None) => return "Right on your input.".to_owned(),
    };
    match Stage::Portals.so_far().find(|&stage| Some(stage) > reached) {
        Some(next) if next > last => format!("{so_far} Next: {next}, which was not checked."),
        Some(next) => format!("{so_far} Next: {next}, {}.", next.topic()),
        None => format!("{so_far} That is the whole game."),
    }
}

/// The report's last line.
fn verdict(findings: &Findings) -> String {
    let games = counted(findings.tallies.values().map(|tally| tally.tried).sum(), "game");
    let faults = findings.explained_faults().len();
    if findings.faults.is_empty() {
        format!("Passed: no fault in {games}.")
    } else if faults == 0 {
        let stages = counted(findings.unwritten.len(), "stage");
        format!("Not finished: {stages} still to write, and no other fault in {games}.")
    } else {
        let faults = counted(faults, "fault");
        format!("Failed: {faults} in {games}. Fix fault 1, and then check again.")
    }
}
