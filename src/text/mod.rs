//! Text on its way in and out, for every command.
//!
//! On the way in, start at `reader.rs`: it reads files as people save them, with `decode.rs`.
//! On the way out, start at `escape.rs`: it makes other people's text safe to show on a terminal.
//! `width.rs` measures text, and `csv.rs`, `json.rs` and `shell.rs` quote it for other programs.

pub mod csv;
mod decode;
mod escape;
pub mod json;
mod reader;
pub mod shell;
mod width;

pub use decode::{decode_marked, to_string};
pub use escape::{escape, quote};
pub use reader::{LONGEST_LINE, Reader, read_file};
pub use shell::shell_word;
pub use width::{character_width, fit, width};

/// Breaks text between words, into lines of at most `width` characters where it can.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    fill(text.split(' '), width)
}

/// Like `wrap`, for words that may have spaces of their own.
pub fn fill<'a>(words: impl Iterator<Item = &'a str>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// White space as C's `isspace` has it. Rust's own test leaves out the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
