//! What the menus, the games and the editor have in common.

use super::saving::recording::{Recording, Stamp};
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

    /// While this is true, pasted text is sent as `Key::Char`. At other times it is ignored.
    fn is_typing(&self) -> bool {
        false
    }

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

    /// Saves its game in the data folder, if it has one.
    fn save(&mut self) {}

    /// To print on the way out, such as work that closing it would lose.
    fn exit_message(&self) -> Option<String> {
        None
    }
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
