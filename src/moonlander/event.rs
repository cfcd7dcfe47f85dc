//! One step of a game's conversation. `check` and the level reader replay input through the
//! real protocol, and learn from these events what happened.

use super::command::Command;
use super::position::Address;
use super::prompt::Prompt;
use super::setup::{Misplaced, Obstacle, Placement};
use super::turn::{Refusal, Turn};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Prompt(Prompt),
    Lander(Address),
    Placed(Placement),
    NotPlaced(Placement, Misplaced),
    Skipped(u8),
    TerrainDone,
    Target(i32),
    Capacity(f64),
    /// The start is refused if there is an obstacle.
    Player(Address, Option<Obstacle>),
    Start,
    Turn(Command, Result<Turn, Refusal>),
    Unknown(u8),
    Quit,
    /// The input ended at a prompt, or inside a command.
    CutShort,
    EndOfInput,
}

impl Event {
    /// What a person would type to cause this event, if anything.
    pub fn typed(self) -> Option<String> {
        Some(match self {
            Event::Lander(tile) | Event::Player(tile, _) => format!("{} {}", tile.row, tile.col),
            Event::Placed(placement) | Event::NotPlaced(placement, _) => placement.to_string(),
            Event::Skipped(byte) | Event::Unknown(byte) => {
                char::from(if byte.is_ascii_graphic() { byte } else { b'x' }).to_string()
            }
            Event::TerrainDone | Event::Quit => "q".to_owned(),
            Event::Target(target) => target.to_string(),
            Event::Capacity(capacity) => capacity.to_string(),
            Event::Turn(command, _) => command.to_string(),
            Event::Prompt(_) | Event::Start | Event::CutShort | Event::EndOfInput => return None,
        })
    }
}

/// Events as input, one a line.
pub fn script(events: &[Event]) -> String {
    let lines: Vec<String> = events.iter().copied().filter_map(Event::typed).collect();
    lines.join("\n") + "\n"
}
