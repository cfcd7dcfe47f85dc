//! Tells from its look which game a file is for.

use std::path::Path;

use crate::error::Error;
use crate::text::{Reader, shell_word};

/// How much of a file is looked at.
const SAMPLE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A level, or a recording.
    Moonlander,
    Planet,
    RoverRecording,
    Map,
    RobotsRecording,
}

impl Kind {
    pub fn of(text: &[u8]) -> Option<Kind> {
        let text = String::from_utf8_lossy(&text[..text.len().min(SAMPLE_BYTES)]);
        let any_line = |test: fn(&str) -> bool| text.lines().map(str::trim).any(test);
        let (keys, options) = text.split_once('q').unwrap_or((&text, ""));
        let are_keys = keys.chars().all(|key| key.is_whitespace() || "wasd.t".contains(key));
        if any_line(is_section) {
            Some(Kind::Planet)
        } else if any_line(begins_with_tile) {
            Some(Kind::Moonlander)
        } else if any_line(|line| line.split_whitespace().next() == Some("START")) {
            Some(Kind::RoverRecording)
        } else if any_line(is_row_with_player) {
            Some(Kind::Map)
        } else if are_keys && (keys.contains('.') || options.trim_start().starts_with("--seed")) {
            Some(Kind::RobotsRecording)
        } else {
            None
        }
    }

    /// A pipe is left alone, for it can be read only once.
    pub fn of_file(path: &Path) -> Option<Kind> {
        let mut reader = path.is_file().then(|| Reader::open(path))?.ok()?;
        let mut sample = Vec::new();
        while let Some(byte) = reader.peek().ok()?.filter(|_| sample.len() < SAMPLE_BYTES) {
            if byte == 0 {
                return None;
            }
            sample.push(byte);
            reader.advance();
        }
        Kind::of(&sample)
    }

    /// For `map_err`, when a file failed to load as this kind: if it is another, say so instead.
    pub fn or_redirect(self, path: &Path) -> impl FnOnce(Error) -> Error {
        move |error| match Kind::of_file(path) {
            Some(other) if other != self => other.redirection(&path.to_string_lossy()),
            _ => error,
        }
    }

    /// Names the commands that take a file of this kind.
    pub fn redirection(self, file: &str) -> Error {
        let word = shell_word(file);
        let (what, plain) = match self {
            Kind::Moonlander => ("a level of Moonlander", format!("'moonlander --level {word}'")),
            Kind::Planet => ("a planet of Rover256", "START in 'moonlander rover'".to_owned()),
            Kind::Map => ("a map of Robots", format!("'moonlander robots --map {word}'")),
            Kind::RoverRecording => {
                ("a recording of Rover256", "pipe it into 'moonlander rover'".to_owned())
            }
            Kind::RobotsRecording => {
                ("a recording of Robots", "pipe it into 'moonlander robots'".to_owned())
            }
        };
        Error::at(file, format!("this is {what}; try 'moonlander play {word}', or {plain}"))
    }
}

fn is_section(line: &str) -> bool {
    let word = line.trim_matches(['"', ',', ';', '\t', ' ']);
    word.eq_ignore_ascii_case("[planet]") || word.eq_ignore_ascii_case("[tiles]")
}

fn begins_with_tile(line: &str) -> bool {
    line.split_whitespace().take(2).filter(|word| word.parse::<i32>().is_ok()).count() == 2
}

fn is_row_with_player(line: &str) -> bool {
    line.starts_with('#') && line.contains('@') && line.chars().all(|sign| "# *r@".contains(sign))
}
