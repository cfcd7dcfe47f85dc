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
