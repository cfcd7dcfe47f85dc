//! What the menus, the games and the editor have in common.

use super::question::Question;
use crate::error::Error;
use crate::play::choice::Choice;
use crate::play::draw::canvas::Canvas;
use crate::play::terminal::keys::Key;

pub trait Screen {
    /// It may note where things were drawn, to make sense of clicks.
    fn draw(&mut self, canvas: &mut Canvas);

    /// It never gets `q`, which quits on every screen.
    fn press(&mut self, key: Key) -> Next;

    /// Takes the answer to its `Next::Ask`: what was typed, or nothing for a yes. It is not called
    /// if the player cancels, or says no.
    fn answer(&mut self, _: &str) -> Next {
        Next::Stay
    }

    /// While this is true, `tick` is called at regular times, and the screen is drawn again.
    fn wants_ticks(&self) -> bool {
        false
    }

    fn tick(&mut self) -> Next {
        Next::Stay
    }

    /// Called each time that the screen comes to the front, the first time too.
    fn enter(&mut self) {}

    /// Saves what is unsaved. Gives lines to print after the program has left full-screen mode.
    fn close(&mut self) -> Vec<String> {
        Vec::new()
    }
}

/// What should happen after a key.
pub enum Next {
    Stay,
    /// The key means nothing on this screen, and the player is told so.
    Unused,
    Failed(Error),
    Ask(Question),
    /// Show this text until a key is pressed.
    Help(&'static str),
    Open(Choice),
    Replace(Choice),
    Back,
}
