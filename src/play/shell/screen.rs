//! What the menus, the games and the editor have in common.

use super::record::Recording;
use crate::error::Result;
use crate::play::draw::canvas::Canvas;
use crate::play::terminal::keys::Key;

pub type Opened = Result<Box<dyn Screen>>;
/// How one screen leads to another that it knows nothing of.
pub type Opener = Box<dyn Fn() -> Opened>;

pub trait Screen {
    /// It may note where things were drawn, to make sense of clicks.
    fn draw(&mut self, canvas: &mut Canvas);

    fn press(&mut self, key: Key) -> Next;

    /// While this is true, the screen is sent `Key::Tick` at regular times.
    fn is_animating(&self) -> bool {
        false
    }

    /// Called when the screen comes back to the front, since what it shows may have changed.
    fn refresh(&mut self) {}

    /// Changes whenever the recording does. Comparing stamps is cheaper than making a recording.
    fn stamp(&self) -> Option<Stamp> {
        None
    }

    fn recording(&self) -> Option<Recording> {
        None
    }

    /// To print on the way out, such as work that closing it would lose.
    fn exit_message(&self) -> Option<String> {
        None
    }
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

/// What should happen to the open screens after a key.
pub enum Next {
    Stay,
    /// The key means nothing on this screen, and the player is told so.
    Unused,
    Open(Opened),
    Replace(Opened),
    Back,
    Quit,
}
