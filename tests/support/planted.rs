//! Faults of the kinds that beginners make, to plant in the C programs.
//!
//! Beside each `NAME.c` stands `NAME.faults`, in which an empty line separates one fault from
//! the next. A fault is `@ STAGE DESCRIPTION`, then edits: lines to find, each after `- `, and
//! lines to put in their place, each after `+ `.

use std::fs;

use super::{Scratch, baseline, project_file};

/// The programs that `check` was tuned on.
pub const TUNED: [&str; 4] = ["baseline", "students/flat", "students/globals", "students/copies"];

pub struct Fault {
    /// The first stage whose rules it breaks.
    pub stage: String,
    pub description: String,
    edits: Vec<(String, String)>,
}

pub fn faults(source: &str) -> Vec<Fault> {
    let path = project_file(&format!("tests/fixtures/{source}.faults"));
    fs::read_to_string(path).unwrap().split_terminator("\n\n").map(parse).collect()
}

fn parse(block: &str) -> Fault {
    let lines: Vec<_> = block.lines().collect();
    let (stage, description) = lines[0].strip_prefix("@ ").unwrap().split_once(' ').unwrap();
    let side = |edit: &[&str], prefix| {
        let lines = edit.iter().filter_map(|line| line.strip_prefix(prefix));
        lines.map(|line| line.get(1..).unwrap_or("")).collect::<Vec<_>>().join("\n")
    };
    assert!(lines[1..].iter().all(|line| line.starts_with(['-', '+'])), "{block}");
    let edits = lines[1..]
        .chunk_by(|line, next| !(line.starts_with('+') && next.starts_with('-')))
        .map(|edit| (side(edit, '-'), side(edit, '+')));
    Fault { stage: stage.to_owned(), description: description.to_owned(), edits: edits.collect() }
}

/// The source with these faults in it, or `None` if their edits overlap.
pub fn edited(source: &str, faults: &[&Fault]) -> Option<String> {
    let apply = |order: Vec<&&Fault>| {
        let edits = order.iter().flat_map(|fault| &fault.edits);
        let edits: Vec<_> = edits.map(|(old, new)| (old.as_str(), new.as_str())).collect();
        baseline::edit(baseline::source(source), &edits)
    };
    // Edits that leave each other alone give the same in either order.
    let forwards = apply(faults.iter().collect())?;
    (forwards == apply(faults.iter().rev().collect())?).then_some(forwards)
}

/// Builds that source. The flags are fixed, as they decide what undefined behaviour does.
pub fn plant(scratch: &Scratch, source: &str, faults: &[&Fault]) -> Option<String> {
    Some(baseline::compile(scratch, "planted", &edited(source, faults)?, &["-O1"]))
}

/// The lines of the edited source, from 1, that count as finding this fault: those that it changed,
/// or for an omission the two on each side of the gap.
pub fn faulty_lines(source: &str, fault: &Fault) -> Vec<usize> {
    let edits: Vec<_> = fault.edits.iter().map(|(old, new)| (old.as_str(), new.as_str())).collect();
    let faulty = baseline::edit(baseline::source(source), &edits).unwrap();
    let mut lines = Vec::new();
    for index in 0..edits.len() {
        let others = [&edits[..index], &edits[index + 1..]].concat();
        if let Some(without) = baseline::edit(baseline::source(source), &others) {
            lines.extend(changed_lines(&without, &faulty));
        }
    }
    lines
}

fn changed_lines(old: &str, new: &str) -> Vec<usize> {
    let old: Vec<_> = old.lines().map(str::trim).collect();
    let new: Vec<_> = new.lines().map(str::trim).collect();
    let before = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let from_end = old[before..].iter().rev().zip(new[before..].iter().rev());
    let after = from_end.take_while(|(old, new)| old == new).count();
    let changed = before + 1..=new.len() - after;
    if changed.clone().all(|line| new[line - 1].is_empty()) {
        return (before.saturating_sub(1)..=before + 2).collect();
    }
    changed.collect()
}

/// The lines that a report quotes under its first "Where to look".
pub fn hinted_in_report(report: &str) -> Vec<usize> {
    let from_label = report.lines().skip_while(|line| !line.starts_with("Where to look"));
    let hint = from_label.skip(1).take_while(|line| line.starts_with(' '));
    hint.filter_map(|line| line.split_once(" |")?.0.trim().parse().ok()).collect()
}

/// The lines of the first fault's `look_at`.
pub fn hinted_in_json(json: &str) -> Vec<usize> {
    let Some((_, rest)) = json.split_once("\"look_at\": [") else { return Vec::new() };
    let mut lines = Vec::new();
    for excerpt in rest.split(']').next().unwrap().split("\"first\": ").skip(1) {
        let (first, rest) = excerpt.split_once(", \"last\": ").unwrap();
        let (last, _) = rest.split_once('}').unwrap();
        lines.extend(first.parse::<usize>().unwrap()..=last.parse().unwrap());
    }
    lines
}
