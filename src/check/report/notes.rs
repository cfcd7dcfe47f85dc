//! The notes at the end of a report, in words.

use super::input::labelled;
use super::named_line::line_name;
use super::outside_calls;
use crate::check::Checked;

const MOST_WARNINGS: usize = 5;

pub fn all(checked: &Checked) -> Vec<String> {
    let findings = &checked.findings;
    let mut notes = Vec::from_iter(outside_calls::note(checked));
    for note in &findings.notes {
        let example = findings.examples.get(note).map(|input| labelled(input)).unwrap_or_default();
        notes.push(format!("{} {}", note.text(), example.replace("\n ", "")).trim_end().to_owned());
    }
    let stall = checked.lines.stalling_read.as_ref().zip(checked.build.as_ref());
    if let Some((span, build)) = stall {
        let place = build.source.place(span.file, span.first);
        let text =
            build.source.lines(span.file, span.first..=span.first).concat().trim().to_owned();
        let hint = if has_format_that_ends_in_space(&text) {
            " Hint: end a scanf format with no space or \\n."
        } else {
            ""
        };
        notes.push(format!(
            "{} waits for a further line of input before your program answers, so it \
             stalls for a person who is typing. It is `{text}`.{hint}",
            line_name(&place, checked)
        ));
    }
    for warning in checked.build.iter().flat_map(|build| &build.warnings).take(MOST_WARNINGS) {
        let line = line_name(&warning.place, checked);
        notes.push(format!("{line} has a compiler warning: {}", warning.text));
    }
    notes
}

/// Such a format makes `scanf` wait for the next character that is not white space.
fn has_format_that_ends_in_space(line: &str) -> bool {
    let format = line.split_once("scanf").and_then(|(_, call)| call.split('"').nth(1));
    format.is_some_and(|format| [" ", "\\n", "\\t"].iter().any(|space| format.ends_with(space)))
}
