//! Shows an input as a paragraph, with a label after each line that does not explain itself.

use super::layout::{WIDTH, shortened};
use crate::check::{PlacementsEnd, Step, Trace};
use crate::moonlander::{Event, Reading};
use crate::text::{counted, escape, fill};

/// Of a longer input, only this many lines are shown.
const MOST_LINES: usize = 16;
const LONGEST_LINE: usize = 24;

/// Such as `Input: 1 2 (lander) / q / 9 (target)`, with a newline. A long input keeps its end.
pub fn labelled(input: &str) -> String {
    labelled_up_to(input, usize::MAX)
}

/// A long input keeps the lines that lead up to this one.
pub fn labelled_up_to(input: &str, wrong_line: usize) -> String {
    let trace = Trace::of("", input.to_owned(), PlacementsEnd::AtQ, Reading::OURS);
    let steps = trace.map(|trace| trace.steps).unwrap_or_default();
    let lines: Vec<_> = input.lines().collect();
    let end = wrong_line.max(MOST_LINES).min(lines.len());
    let start = end.saturating_sub(MOST_LINES);
    let mut parts = vec!["Input:".to_owned()];
    if start > 0 {
        parts.push(format!("({}) /", counted(start, "earlier line")));
    }
    for (line, number) in lines[start..end].iter().zip(start + 1..) {
        let typed = shortened(&escape(line.trim()), LONGEST_LINE);
        let separator = if number < lines.len() { " /" } else { "" };
        let step = steps.iter().find(|step| step.line == number && step.event.typed().is_some());
        parts.push(format!("{typed}{}{separator}", step.map(label).unwrap_or_default()));
    }
    if end < lines.len() {
        parts.push(format!("({})", counted(lines.len() - end, "more line")));
    }
    fill(parts.iter().map(String::as_str), WIDTH - 2).join("\n  ") + "\n"
}

/// Such as " (target)". It is empty if what the step reads explains itself.
pub fn label(step: &Step) -> String {
    let name = match step.event {
        Event::Lander(_) => "lander",
        Event::Target(_) => "target",
        Event::Capacity(_) => "tank",
        Event::Player(..) => "player",
        _ if step.is_command() => &format!("turn {}", step.turn),
        _ => return String::new(),
    };
    format!(" ({name})")
}
