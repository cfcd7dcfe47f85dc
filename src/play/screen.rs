//! What the menus, the games and the editor have in common.

use super::canvas::Canvas;
use super::choice::Choice;
use super::keys::Key;
use super::record::Recording;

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

    /// Work that closing it would lose, to print on the way out.
    fn unsaved(&self) -> Option<String> {
        None
    }
}

pub enum Next {
    Stay,
    Open(Choice),
    Replace(Choice),
    Back,
    Quit,
}
