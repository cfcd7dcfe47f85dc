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

    fn recording(&self) -> Option<Recording> {
        None
    }

    /// To print on the way out, such as work that closing it would lose.
    fn farewell(&self) -> Option<String> {
        None
    }
}

pub enum Next {
    Stay,
    Open(Opened),
    Replace(Opened),
    Back,
    Quit,
}
