//! One fault, in full or in brief.

use super::layout::{excerpt, input_on_one_line, paragraph};
use super::locate::locate;
use super::{boards, explain, look_at};
use crate::check::decide::compare::{lines, shared_bytes};
use crate::check::decide::failure::Failure;
use crate::check::decide::findings::Fault;
use crate::check::{Checked, Trace};
use crate::moonlander::Event;

/// With the report's first line and the fault's heading, this makes 50.
const MOST_LINES: usize = 46;
const MOST_INPUT_LINES: usize = 10;
const MOST_STDERR_LINES: usize = 3;
const LONGEST_EXCERPT: usize = 60;

pub fn in_brief(number: usize, fault: &Fault, checked: &Checked) -> String {
    let place = locate(fault, checked).map(|location| location.sentence).unwrap_or_default();
    let text =
        format!("Fault {number}: stage {}. {} {place}", fault.stage, problem(fault, checked));
    paragraph(text.trim_end()) + &paragraph(&input_on_one_line(&fault.failure.trial.trace.input))
}

/// The input, what differs, where to look, the rule, and how to reproduce it. The boards and the
/// lines to look at get whatever room the rest leaves.
pub fn in_full(index: usize, checked: &Checked) -> String {
    let fault = &checked.findings.faults[index];
    let failure = &fault.failure;
    let mut what = vec![input(failure), paragraph(&problem(fault, checked))];
    if explain::shows_lines(failure) {
        let (expected, actual) = failure.pieces();
        what.push(both_lines(expected, actual));
    }
    let mut source = Vec::new();
    if let Some(location) = locate(fault, checked) {
        let line = location.place.line;
        let quoted = location.text.map(|text| format!("  {line} | {text:.200}\n"));
        let part = paragraph(&location.sentence) + &quoted.unwrap_or_default();
        // A memory error explains everything else, so it comes first.
        if failure.run.memory_error.is_some() && failure.is_cut_off() {
            what.insert(0, part);
        } else {
            source.push(part);
        }
    }
    let ending = rule_and_reproduction(fault, checked);

    let mut room = MOST_LINES.saturating_sub(height(&what) + height(&source) + height(&ending));
    if let Some(boards) = failure.boards().filter(|boards| !boards.tiles.is_empty()) {
        let drawn = [boards::side_by_side(&boards)];
        if let Some(left) = room.checked_sub(height(&drawn)) {
            room = left;
            what.extend(drawn);
        }
    }
    source.extend(look_at::text(index, checked, room.saturating_sub(1)));
    [what, source, ending].concat().join("\n")
}

/// With the empty line after each part.
fn height(parts: &[String]) -> usize {
    parts.iter().map(|part| part.lines().count() + 1).sum()
}

fn problem(fault: &Fault, checked: &Checked) -> String {
    let sentences = explain::sentences(fault, checked).join(" ");
    format!("It goes wrong {}. {sentences}", explain::moment(&fault.failure))
}

/// A long input is shown from a little before the line on which it goes wrong.
fn input(failure: &Failure) -> String {
    let trace = &failure.trial.trace;
    let text = trace.input.as_bytes();
    let end = failure.at().line.max(MOST_INPUT_LINES).min(lines(text).count());
    let shown = end.saturating_sub(MOST_INPUT_LINES)..end;
    format!("Input:\n{}", excerpt(text, shown, |line| label(trace, line)))
}

fn rule_and_reproduction(fault: &Fault, checked: &Checked) -> Vec<String> {
    let mut rule = format!("The rule: {}", fault.culprit.rule().text());
    if !fault.culprit.is_rule() {
        rule += &format!(" In this input, {}.", fault.culprit.text());
    }
    let others: Vec<_> = fault.rules().iter().skip(1).map(|rule| rule.name()).collect();
    if !others.is_empty() {
        rule += &format!(" Other rules in use: {}.", others.join(", "));
    }
    let mut parts = vec![paragraph(&rule)];
    if let Some(hint) = explain::hint(fault, checked) {
        parts.push(paragraph(&format!("Hint: {hint}")));
    }
    let stderr = explain::stderr(fault, checked);
    if !stderr.is_empty() {
        let stderr = excerpt(&stderr, 0..MOST_STDERR_LINES, |_| String::new());
        parts.push(format!("Your program wrote to stderr:\n{stderr}"));
    }
    parts.push(format!("To see it yourself:\n  {}\n", explain::reproduction(fault, checked)));
    parts
}

/// What a line of input is for.
fn label(trace: &Trace, line: usize) -> String {
    let is_typed = |event: Event| event.typed().is_some();
    let Some(step) = trace.steps.iter().find(|step| step.line == line && is_typed(step.event))
    else {
        let is_left_over = trace.steps.iter().all(|step| step.line < line);
        return if is_left_over { "after the game's end" } else { "" }.to_owned();
    };
    let name = match step.event {
        Event::Lander(_) => "lander",
        Event::Placed(_) => "placement",
        Event::NotPlaced(_) => "placement, to be refused",
        Event::Skipped(_) => "to be skipped",
        Event::TerrainDone => "end of the placements",
        Event::Target(_) => "target",
        Event::Capacity(_) => "tank",
        Event::Player(_) => "player",
        _ => return format!("command {}", step.turn),
    };
    name.to_owned()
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
