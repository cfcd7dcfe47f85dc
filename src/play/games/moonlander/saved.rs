//! What a saved game of Moonlander says: its level, and how good a win it is.

use crate::error::Result;
use crate::level_file::Level;
use crate::moonlander::Outcome;
use crate::play::shell::saving::recording::{Format, SetUp};

pub const FORMAT: Format = Format { game: "moonlander", set_up, is_new_best };

/// Ordered best first: by the turns, and then a win without hints before one with them.
#[derive(PartialEq, PartialOrd)]
pub struct Win {
    pub turns: u32,
    pub has_hints: bool,
}

/// `None` if the game was not won.
pub fn win(text: &[u8]) -> Option<Win> {
    let level = Level::read("the recording", text).ok()?;
    let win = Win { turns: level.turns, has_hints: level.has_hints };
    (level.end.outcome == Some(Outcome::Won)).then_some(win)
}

fn set_up(text: &[u8]) -> Result<SetUp> {
    Ok(SetUp::Text(Level::read("the recording", text)?.set_up))
}

fn is_new_best(new: &[u8], best: Option<&[u8]>) -> bool {
    let Some(new) = win(new) else { return false };
    best.and_then(win).is_none_or(|best| new < best)
}
