//! A game as plain input, and how to tell that it has changed.

#[derive(Clone)]
pub struct Recording {
    /// Input for the stdin/stdout game.
    pub text: String,
    /// The shell command that replays `text`.
    pub replay: String,
    pub has_turns: bool,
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
