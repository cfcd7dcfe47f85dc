//! A game as text, and what saving needs to know about each game's text.

use std::path::PathBuf;

use crate::error::Result;
use crate::play::shell::history::Ending;

#[derive(Clone)]
pub struct Recording {
    /// Input for the stdin/stdout game.
    pub text: String,
    /// If turns have been undone: the same game, with all of them redone.
    pub with_undone: Option<String>,
    /// The shell command that replays `text`.
    pub replay: String,
    pub has_turns: bool,
    pub ending: Option<Ending>,
}

/// A version number for a game, which tells whether it needs saving again.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Stamp {
    /// Counts games: a restart begins a new one, and so does undoing a win.
    pub game: usize,
    pub changes: usize,
    /// The game has too many turns to be saved after every key.
    pub is_long: bool,
    pub has_ended: bool,
}

/// What a recording starts from.
#[derive(PartialEq)]
pub enum SetUp {
    /// The level itself, or the name or number of one that is built in.
    Text(String),
    File(PathBuf),
}

/// How to read one game's recordings.
pub struct Format {
    /// The game's name in the data folder.
    pub game: &'static str,
    /// Reads nothing but the recording, so an error means that the recording is damaged.
    pub set_up: fn(&[u8]) -> Result<SetUp>,
    /// Whether a game that has ended is a better result than the best so far.
    pub is_new_best: fn(new: &[u8], best: Option<&[u8]>) -> bool,
}
