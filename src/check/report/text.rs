//! The report for a person: how far the program has come, its faults, and a table of the stages.

use super::fault::{self, Extras};
use super::layout::{heading, paragraph};
use super::{notes, stage_table, unwritten};
use crate::check::decide::findings::Findings;
use crate::check::localise::excerpts::excerpts;
use crate::check::{Checked, Stage};
use crate::text::{counted, escape};

/// The most that a report of one fault may take.
const MOST_LINES: usize = 50;
/// The notes and then the boards give way, to leave the hint this much room.
const LEAST_HINT_LINES: usize = 12;

/// The whole report. The first fault is shown in full, and so are the others with `all`.
pub fn text(checked: &Checked, all: bool) -> String {
    let findings = &checked.findings;
    let explained = findings.explained_faults();
    let mut parts = Vec::new();
    let mut shown = Extras { excerpts: Vec::new(), has_boards: false, has_notes: true };
    for (number, &index) in (1..).zip(&explained) {
        if number == 1 || all {
            let extras = extras(index, checked);
            parts.push(title(number, index, checked) + &fault::in_full(index, checked, &extras));
            shown.has_notes = all || extras.has_notes;
            shown.excerpts.extend(fault::quoted_lines(index, checked, &extras));
        } else {
            if number == 2 {
                parts.push(heading("Later faults, which --all shows in full"));
            }
            parts.push(fault::in_brief(number, &findings.faults[index], checked));
        }
    }
    // Faults come first: there is little use in building on them.
    if let Some(&stage) = findings.unwritten.first().filter(|_| explained.is_empty()) {
        parts.extend(unwritten::next_to_write(stage));
    }
    page(checked, parts, &shown)
}

/// All that there would be room for, if this were the report's only fault.
pub fn extras(index: usize, checked: &Checked) -> Extras {
    let height = |extras: &Extras| {
        let fault = title(1, index, checked) + &fault::in_full(index, checked, extras);
        let excerpts = fault::quoted_lines(index, checked, extras);
        page(checked, vec![fault], &Extras { excerpts, ..*extras }).lines().count()
    };
    let ranked = checked.likely_spans.get(index).map_or(&[][..], Vec::as_slice);
    let most_without_hint = MOST_LINES - if ranked.is_empty() { 0 } else { LEAST_HINT_LINES };
    let mut extras = Extras { excerpts: Vec::new(), has_boards: true, has_notes: true };
    extras.has_notes = height(&extras) <= most_without_hint;
    extras.has_boards = height(&extras) <= most_without_hint;
    // A warning under a quoted line takes room too, so the hint shrinks until all of it fits.
    for room in (0..MOST_LINES.saturating_sub(height(&extras))).rev() {
        extras.excerpts = excerpts(ranked, room);
        if height(&extras) <= MOST_LINES {
            break;
        }
    }
    extras
}

/// Puts the first line before these parts, and the stages, the notes and the last line after them.
fn page(checked: &Checked, parts: Vec<String>, shown: &Extras) -> String {
    let findings = &checked.findings;
    let is_short = !findings.explained_faults().is_empty();
    let mut ending =
        heading("Stages") + &stage_table::text(findings, checked.last, is_short) + "\n";
    let notes = notes::all_but_quoted(checked, &shown.excerpts);
    if shown.has_notes {
        ending.extend(notes.iter().map(|note| paragraph(&format!("Note: {note}"))));
    } else if !notes.is_empty() {
        ending += &format!("Add --all to see {}.\n", counted(notes.len(), "note"));
    }
    ending += &paragraph(&verdict(findings));
    [vec![paragraph(&headline(findings, checked.last))], parts, vec![ending]].concat().join("\n")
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
