//! The shapes that a report is made of, for an 80-column terminal.

use std::ops::Range;

use crate::check::decide::compare::lines;
use crate::text::{counted, escape, wrap};

const WIDTH: usize = 78;
const MOST_LINES_JOINED: usize = 25;

pub fn heading(title: &str) -> String {
    format!("{:=<WIDTH$}\n", format!("== {title} "))
}

pub fn paragraph(text: &str) -> String {
    wrap(text, WIDTH).join("\n") + "\n"
}

/// A long input keeps its end, which is where it goes wrong.
pub fn input_on_one_line(input: &str) -> String {
    let mut lines: Vec<_> = input.lines().map(escape).collect();
    if lines.len() > MOST_LINES_JOINED {
        lines.splice(..lines.len() - MOST_LINES_JOINED, ["...".to_owned()]);
    }
    format!("Input: {}", lines.join(" / "))
}

/// Quotes some lines of an input or of a program's output, counted from 0. A bar before each sets
/// it apart from our own words. `label` is given a line's number, from 1.
pub fn excerpt(text: &[u8], shown: Range<usize>, label: impl Fn(usize) -> String) -> String {
    let mut excerpt = String::new();
    if shown.start > 0 {
        excerpt += &format!("  ({} left out here)\n", counted(shown.start, "earlier line"));
    }
    for (index, line) in lines(text).enumerate().take(shown.end).skip(shown.start) {
        let line = escape(line.strip_suffix(b"\n").unwrap_or(line));
        let kept: String = line.chars().take(4 * WIDTH).collect();
        let cut = if kept == line { "" } else { "  (that line goes on)" };
        let label = label(index + 1);
        if label.is_empty() {
            excerpt += &format!("  | {kept}{cut}\n");
        } else {
            excerpt += &format!("  | {kept:<12}  ({label}){cut}\n");
        }
    }
    if lines(text).nth(shown.end).is_some() {
        excerpt += "  (more lines follow)\n";
    }
    excerpt
}
