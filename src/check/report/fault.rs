//! One fault, in full or in brief.

use super::layout::{excerpt, input_on_one_line, paragraph};
use super::locate::locate;
use super::{boards, explain, input, look_at, reproduce};
use crate::check::decide::compare::shared_bytes;
use crate::check::decide::findings::Fault;
use crate::check::localise::Span;
use crate::check::{Checked, why};

const MOST_STDERR_LINES: usize = 3;
const LONGEST_EXCERPT: usize = 60;

/// The parts of a report that depend on how much room there is.
pub struct Extras {
    pub excerpts: Vec<Span>,
    pub has_boards: bool,
    pub has_notes: bool,
}

pub fn in_brief(number: usize, fault: &Fault, checked: &Checked) -> String {
    let place = locate(fault, checked).map(|location| location.sentence).unwrap_or_default();
    let text = format!("Fault {number}: stage {}. {} {place}", fault.stage, problem(fault));
    paragraph(text.trim_end()) + &paragraph(&input_on_one_line(&fault.failure.trial.trace.input))
}

/// The input, what differs, why, where to look, and how to reproduce it.
pub fn in_full(index: usize, checked: &Checked, extras: &Extras) -> String {
    let fault = &checked.findings.faults[index];
    let failure = &fault.failure;
    let mut what = paragraph(&problem(fault));
    if explain::shows_lines(failure) {
        let (expected, actual) = failure.pieces();
        what += &both_lines(expected, actual);
    }
    if let Some(boards) = failure.boards().filter(|boards| !boards.tiles.is_empty()) {
        if extras.has_boards {
            what += &boards::side_by_side(&boards);
        }
    }
    if let Some(location) = locate(fault, checked) {
        what += &paragraph(&location.sentence);
        if let Some((build, span)) = checked.build.as_ref().zip(named_line(fault, checked)) {
            what += &look_at::quoted(build, span.file, span.first..=span.last);
        }
    }
    let stderr = explain::stderr(fault, checked);
    if !stderr.is_empty() {
        what += &format!("Your program wrote to stderr:\n{}", excerpt(&stderr, MOST_STDERR_LINES));
    }
    let mut parts = vec![input::labelled(failure), what, why_and_rule(fault)];
    parts.extend(look_at::text(&extras.excerpts, checked));
    parts.push(format!("To see it yourself:\n  {}\n", reproduce::command(fault, checked)));
    parts.join("\n")
}

/// Every line of source that the fault shows.
pub fn quoted_lines(index: usize, checked: &Checked, extras: &Extras) -> Vec<Span> {
    let named = named_line(&checked.findings.faults[index], checked);
    extras.excerpts.iter().cloned().chain(named).collect()
}

fn named_line(fault: &Fault, checked: &Checked) -> Option<Span> {
    let place = locate(fault, checked)?.place;
    let file = checked.build.as_ref()?.source.file_of(&place)?;
    Some(Span { file, first: place.line, last: place.line, function: None })
}

fn problem(fault: &Fault) -> String {
    let sentences = explain::sentences(fault).join(" ");
    format!("It goes wrong {}. {sentences}", explain::moment(&fault.failure))
}

fn why_and_rule(fault: &Fault) -> String {
    let mut text = String::new();
    let reasons = why::reasons(&fault.failure);
    if !reasons.is_empty() {
        text += &paragraph(&format!("What should happen: {}", reasons.join(" ")));
    }
    text += &paragraph(&format!("The rule: {}", fault.culprit.rule().text()));
    if let Some(hint) = explain::hint(fault) {
        text += &paragraph(&format!("Hint: {hint}"));
    }
    text
}

/// Shows both lines as C strings. Long ones are cut to the part around their first difference.
fn both_lines(expected: &[u8], actual: &[u8]) -> String {
    let from = shared_bytes(expected, actual).saturating_sub(LONGEST_EXCERPT - 10);
    let shown = |line: &[u8]| {
        let part = &line[from..line.len().min(from + LONGEST_EXCERPT)];
        let text = part.escape_ascii().to_string().replace(r"\'", "'");
        let before = if from > 0 { "..." } else { "" };
        let after = if from + part.len() < line.len() { "..." } else { "" };
        if line.is_empty() {
            "nothing more".to_owned()
        } else {
            format!("{before}\"{text}\"{after}")
        }
    };
    format!("  expected  {}\n  yours     {}\n", shown(expected), shown(actual))
}
