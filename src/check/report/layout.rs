//! The shapes that a report is made of, for an 80-column terminal.

use crate::check::decide::compare::lines;
use crate::text::{escape, wrap};

pub const WIDTH: usize = 78;

pub fn heading(title: &str) -> String {
    format!("{:=<WIDTH$}\n", format!("== {title} "))
}

pub fn paragraph(text: &str) -> String {
    wrap(text, WIDTH).join("\n") + "\n"
}

/// Quotes the first lines of a program's output. A bar before each sets it apart from our words.
pub fn excerpt(text: &[u8], most_lines: usize) -> String {
    let mut excerpt = String::new();
    for line in lines(text).take(most_lines) {
        let line = escape(line.strip_suffix(b"\n").unwrap_or(line));
        let kept: String = line.chars().take(4 * WIDTH).collect();
        let cut = if kept == line { "" } else { "  (that line goes on)" };
        excerpt += &format!("  | {kept}{cut}\n");
    }
    if lines(text).nth(most_lines).is_some() {
        excerpt += "  (more lines follow)\n";
    }
    excerpt
}
