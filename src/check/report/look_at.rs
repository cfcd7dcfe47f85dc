//! Quotes the lines that `localise` picked for a fault.

use crate::check::Checked;
use crate::check::localise::Excerpt;
use crate::text::escape;
use crate::text::json::{list, object, string};

const LABEL: &str = "Where to look (a guess, best first):\n";

/// The labelled hint, in at most `most_lines` lines. `None` if there is nothing to go on.
pub fn text(fault: usize, checked: &Checked, most_lines: usize) -> Option<String> {
    let mut text = LABEL.to_owned();
    for excerpt in excerpts(fault, checked) {
        if text.lines().count() + 1 + excerpt.lines.len() > most_lines {
            break;
        }
        text += &format!("  {}\n", escape(excerpt.function.as_ref().unwrap_or(&excerpt.file)));
        for (number, line) in (excerpt.first..).zip(&excerpt.lines) {
            text += &format!("  {number:>4} | {line}\n");
        }
    }
    (text != LABEL).then_some(text)
}

pub fn json(fault: usize, checked: &Checked) -> String {
    list(excerpts(fault, checked).iter().map(|excerpt| {
        object([
            ("file", string(&excerpt.file)),
            ("first", excerpt.first.to_string()),
            ("last", excerpt.last().to_string()),
        ])
    }))
}

fn excerpts(fault: usize, checked: &Checked) -> &[Excerpt] {
    checked.build.as_ref().and_then(|build| build.suspects.get(fault)).map_or(&[], Vec::as_slice)
}
