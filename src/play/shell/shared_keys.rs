//! The keys that mean the same in every game and in the editor.

use crate::play::draw::canvas::Canvas;
use crate::play::draw::layout;
use crate::play::terminal::keys::Key;
use SharedKey::{Help, Leave, Quit, Redo, Restart, Undo};

const ALL: [SharedKey; 6] = [Undo, Redo, Restart, Leave, Help, Quit];

#[derive(Clone, Copy, PartialEq)]
pub enum SharedKey {
    Undo,
    Redo,
    Restart,
    Leave,
    Help,
    Quit,
}

impl SharedKey {
    pub fn of(key: Key) -> Option<SharedKey> {
        ALL.into_iter().find(|shared| shared.key_name().chars().map(Key::Char).eq([key]))
    }

    /// Whether the key goes to another turn, which ends whatever the game was asking.
    pub fn changes_turn(key: Key) -> bool {
        matches!(SharedKey::of(key), Some(Undo | Redo | Restart))
    }

    pub fn key_name(self) -> &'static str {
        let (name, _) = self.label("", "");
        name
    }

    /// The key and what it does. Each screen has its own words for restarting and leaving.
    pub fn label<'a>(self, restart: &'a str, leave: &'a str) -> (&'static str, &'a str) {
        match self {
            Undo => ("u", "undo"),
            Redo => ("U", "redo"),
            Restart => ("r", restart),
            Leave => ("l", leave),
            Help => ("?", "help"),
            Quit => ("q", "quit"),
        }
    }
}

pub fn key_bar(canvas: &mut Canvas, restart: &str, leave: &str) {
    layout::key_bar(canvas, &ALL.map(|key| key.label(restart, leave)));
}

/// `text` ends with the screen's own keys, and the shared ones follow in the same columns.
pub fn help(canvas: &mut Canvas, text: &str, restart: &str, leave: &str) {
    let listed = ALL.into_iter().filter(|&key| key != Help);
    let mut names = Vec::new();
    let mut words = Vec::new();
    for key in listed {
        let (name, action) = key.label(restart, leave);
        names.push(name);
        words.push(action);
    }
    layout::help(canvas, &format!("{text}\n{:15}{}", names.join(" "), words.join(", ")));
    layout::key_bar(canvas, &[Quit.label(restart, leave)]);
}
