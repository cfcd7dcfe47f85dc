//! Tells from its contents which game a file is for.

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
    /// The best guess for a file that comes without its game. Some texts fit several kinds, so
    /// the order matters: a level of Moonlander may have a title such as `START here`.
    pub fn of(text: &[u8]) -> Option<Kind> {
        let sample = &text[..text.len().min(SAMPLE_BYTES)];
        [Kind::Planet, Kind::Moonlander, Kind::RoverRecording, Kind::Map, Kind::RobotsRecording]
            .into_iter()
            .find(|kind| kind.fits(sample))
            .filter(|&kind| kind != Kind::RobotsRecording || has_wait_or_seed(sample))
    }

    /// Whether the text could be of this kind. Use it when the user has already named the game.
    pub fn fits(self, text: &[u8]) -> bool {
        let text = String::from_utf8_lossy(text);
        let mut lines = text.lines().map(str::trim);
        match self {
            Kind::Moonlander => lines.any(begins_with_tile) || has_set_up_after_title(&text),
            Kind::Planet => lines.any(is_section),
            Kind::RoverRecording => lines.any(is_start_command),
            Kind::Map => lines.any(is_row_with_player),
            Kind::RobotsRecording => has_only_keys_before_quit(&text),
        }
    }

    /// Gives `None` for a pipe, because reading it here would use up its contents.
    pub fn of_file(path: &Path) -> Option<Kind> {
        if !path.is_file() {
            return None;
        }
        Kind::of(&Reader::open(path).ok()?.read_up_to(SAMPLE_BYTES, None).ok()?)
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

/// Whether the line begins with a row and a column, such as `4 4`.
fn begins_with_tile(line: &str) -> bool {
    line.split_whitespace().take(2).filter(|word| word.parse::<i32>().is_ok()).count() == 2
}

/// Finds a level even if each of its numbers has a line to itself: after the title come the
/// lander's row and column, and later the `q` that ends the placements.
fn has_set_up_after_title(text: &str) -> bool {
    let is_number = |word: &str| word.parse::<i32>().is_ok();
    let is_title = |line: &&str| !line.split_whitespace().next().is_some_and(is_number);
    let mut words = text.lines().skip_while(is_title).flat_map(str::split_whitespace);
    let has_row = words.next().is_some_and(is_number);
    let has_column = words.next().is_some_and(is_number);
    has_row && has_column && words.any(|word| word == "q")
}

fn is_start_command(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next() == Some("START") && words.next().is_some()
}

fn is_row_with_player(line: &str) -> bool {
    line.starts_with('#') && line.contains('@') && line.chars().all(|cell| "# *r@".contains(cell))
}

fn has_only_keys_before_quit(text: &str) -> bool {
    let mut keys = text.chars().take_while(|&key| key != 'q');
    !text.trim().is_empty() && keys.all(|key| key.is_whitespace() || "wasd.t".contains(key))
}

/// Ordinary words such as `sad` and `quit` are made of Robots' keys too, so a guess needs more.
fn has_wait_or_seed(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    let (keys, options) = text.split_once('q').unwrap_or((&text, ""));
    keys.contains('.') || options.trim_start().starts_with("--seed")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_does_not_hide_a_level() {
        for title in ["Crater", "Map A", "START here", "quarry", "a.", "#@#", "Level 1"] {
            for set_up in ["4 4\nq\n1\n20\n5 4\n", "4\n4\nq\n1\n20\n5\n4\n"] {
                let text = format!("{title}\n{set_up}");
                assert!(Kind::of(text.as_bytes()) == Some(Kind::Moonlander), "{text}");
            }
        }
    }

    #[test]
    fn odd_files_get_the_right_guess() {
        for (text, kind) in [
            ("HELP\n START\tvesta\n5\n6\nFINISH\n", Some(Kind::RoverRecording)),
            ("[planet]\nname,START here\n", Some(Kind::Planet)),
            ("\nq\n--seed 1 --map a 1 2\n", Some(Kind::RobotsRecording)),
            ("aawt..s", Some(Kind::RobotsRecording)),
            ("sad", None),
            ("quit", None),
            ("", None),
        ] {
            assert!(Kind::of(text.as_bytes()) == kind, "{text}");
        }
    }
}
