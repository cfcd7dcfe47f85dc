//! The shapes that a report is made of, for an 80-column terminal.

use crate::text::wrap;

pub const WIDTH: usize = 78;

pub fn heading(title: &str) -> String {
    format!("{:=<WIDTH$}\n", format!("== {title} "))
}

pub fn paragraph(text: &str) -> String {
    wrap(text, WIDTH).join("\n") + "\n"
}

/// Of a longer text, `...` stands for all but the first `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.to_owned(), |(cut, _)| format!("{}...", &text[..cut]))
}
