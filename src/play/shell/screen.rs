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

    /// Wants `Key::Tick`.
    fn is_animating(&self) -> bool {
        false
    }

    /// It is in front again, and what it shows may have changed meanwhile.
    fn refresh(&mut self) {}

    /// Cheap to ask for, unlike the recording, and different whenever that is.
    fn stamp(&self) -> Option<Stamp> {
        None
    }

    fn recording(&self) -> Option<Recording> {
        None
    }

    /// To print on the way out, such as work that closing it would lose.
    fn farewell(&self) -> Option<String> {
        None
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Stamp {
    /// A restart begins a further game, and so does undoing a win.
    pub game: usize,
    pub changes: usize,
    /// It takes too long to write after every key.
    pub is_long: bool,
    pub has_ended: bool,
}

pub enum Next {
    Stay,
    Open(Opened),
    Replace(Opened),
    Back,
    Quit,
}
