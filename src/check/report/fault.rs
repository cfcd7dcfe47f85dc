//! One fault, in full or in brief. Each part has its own limit on length.

use super::layout::{excerpt, paragraph};
use super::named_line::named_line;
use super::{boards, explain, input, quote, reproduce};
use crate::check::decide::compare::shared_bytes;
use crate::check::decide::findings::Fault;
use crate::check::localise::Span;
use crate::check::{Checked, why};

const MOST_STDERR_LINES: usize = 3;
const MOST_NAMED_LINES: usize = 3;
const LONGEST_EXCERPT: usize = 60;

pub fn in_brief(number: usize, index: usize, checked: &Checked) -> String {
    let fault = &checked.findings.faults[index];
    let line = named_line(index, checked).map(|line| line.sentence).unwrap_or_default();
    let text = format!("Fault {number}: stage {}. {} {line}", fault.stage, problem(fault, checked));
    paragraph(text.trim_end()) + &input_of(fault)
}

/// The input, what differs, why, where to look, and how to reproduce it.
pub fn in_full(index: usize, checked: &Checked) -> String {
    let fault = &checked.findings.faults[index];
    let failure = &fault.failure;
    let mut what = paragraph(&problem(fault, checked));
    if explain::shows_lines(failure) {
        let (expected, actual) = failure.pieces();
        what += &both_lines(expected, actual);
    }
    if let Some(boards) = failure.boards().filter(|boards| !boards.tiles.is_empty()) {
        what += &boards::side_by_side(&boards);
    }
    if let Some(line) = named_line(index, checked) {
        what += &paragraph(&line.sentence);
    }
    if let Some((build, span)) = checked.build.as_ref().zip(named_span(index, checked)) {
        what += &quote::lines(build, &span);
    }
    let stderr = explain::stderr(fault, checked);
    if !stderr.is_empty() {
        what += &format!("Your program wrote to stderr:\n{}", excerpt(&stderr, MOST_STDERR_LINES));
    }
    let mut parts = vec![input_of(fault), what, why_and_rule(index, checked)];
    parts.extend(quote::where_to_look(checked.hint(index), checked));
    parts.push(format!("To see it yourself:\n  {}\n", reproduce::command(fault, checked)));
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

/// Every line of source that the fault shows in full.
pub fn quoted_lines(index: usize, checked: &Checked) -> Vec<Span> {
    checked.hint(index).iter().cloned().chain(named_span(index, checked)).collect()
}

fn named_span(index: usize, checked: &Checked) -> Option<Span> {
    let line = named_line(index, checked)?;
    let file = checked.build.as_ref()?.source.file_of(&line.place)?;
    let first = line.place.line;
    Some(Span { file, first, last: line.last.min(first + MOST_NAMED_LINES - 1), function: None })
}

fn input_of(Fault { failure, .. }: &Fault) -> String {
    input::labelled_up_to(&failure.trial.trace.input, failure.at().line)
}

fn problem(fault: &Fault, checked: &Checked) -> String {
    let sentences = explain::sentences(fault).join(" ");
    let first = explain::first_of_all(checked).map(|first| format!("{first} ")).unwrap_or_default();
    format!("{first}It goes wrong {}. {sentences}", explain::moment(&fault.failure))
}

fn why_and_rule(index: usize, checked: &Checked) -> String {
    let fault = &checked.findings.faults[index];
    let mut text = String::new();
    let reasons = why::reasons(fault);
    if !reasons.is_empty() {
        text += &paragraph(&format!("What should happen: {}", reasons.join(" ")));
    }
    if let Some(rule) = why::rule(fault) {
        text += &paragraph(&format!("The rule: {}", rule.text()));
    }
    if let Some(hint) = explain::hint(index, checked) {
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
