//! What to say of a key that does nothing, so that the game never looks frozen.

use crate::play::terminal::keys::Key;

pub const PASTE: &str = "Pasted text is ignored here.";

/// `None` for what is not a key press, such as a click beside the board.
pub fn notice(key: Key) -> Option<String> {
    Some(match key {
        Key::Click(_) | Key::Drag(_) => return None,
        Key::Char(letter) if letter.is_ascii_uppercase() => {
            format!("Capital {letter} does nothing here. Is Caps Lock on?")
        }
        Key::Char(character) if !character.is_ascii() => {
            "That key does nothing here. Is your keyboard set to English?".to_owned()
        }
        _ => "That key does nothing here.".to_owned(),
    })
}
