//! One fault, in full or in brief. Each part has its own limit on length.

use super::layout::{WIDTH, paragraph, shortened};
use super::named_line::named_line;
use super::{boards, explain, input, quote, reproduce};
use crate::check::decide::compare::{lines, shared_bytes};
use crate::check::decide::findings::Fault;
use crate::check::{Checked, why};
use crate::text::escape;

const MOST_STDERR_LINES: usize = 3;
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
        what += &quote::named(&line, checked).unwrap_or_default();
    }
    let stderr = explain::stderr(fault, checked);
    if !stderr.is_empty() {
        what += &format!("Your program wrote to stderr:\n{}", excerpt(&stderr));
    }
    let mut parts = vec![input_of(fault), what, why_and_rule(index, checked)];
    parts.extend(quote::where_to_look(checked.hint(index), checked));
    parts.push(format!("To see it yourself:\n  {}\n", reproduce::command(fault, checked)));
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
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

/// Quotes the first lines of stderr. A bar before each sets it apart from our words.
fn excerpt(stderr: &[u8]) -> String {
    let mut excerpt = String::new();
    for line in lines(stderr).take(MOST_STDERR_LINES) {
        let line = escape(line.strip_suffix(b"\n").unwrap_or(line));
        excerpt += &format!("  | {}\n", shortened(&line, 4 * WIDTH));
    }
    if lines(stderr).nth(MOST_STDERR_LINES).is_some() {
        excerpt += "  (more lines follow)\n";
    }
    excerpt
}
