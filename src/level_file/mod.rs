//! Level files and recorded games. Both are plain game input, so the game itself reads them.
//!
//! Start at `Level`, below: a set-up, and the commands recorded after it. `file.rs` takes out what
//! a person wrote for other people, which `prose.rs` recognises. `replay.rs` plays the commands.
//! `warnings.rs` says where the game skips or refuses something, and why. `edit.rs` writes the
//! editor's changes back.

mod edit;
mod file;
mod prose;
mod replay;
mod warnings;

use crate::error::Result;
use crate::moonlander::event::{Event, script};
use crate::moonlander::game::Ration;
use crate::moonlander::setup::Placement;
use crate::moonlander::{Command, Game};
pub use edit::{edited, without_turns};
pub use file::LevelFile;
pub use replay::{Replay, replay};

/// A game with more commands is written without spaces, to stay small enough to be read back.
const MOST_SPACED_COMMANDS: usize = 100_000;

pub struct Level {
    /// The set-up as game input, one entry a line, with a `B` line if there is a ration.
    pub set_up: String,
    pub start: Game,
    /// Refused ones too.
    pub commands: Vec<Command>,
    /// A line `H` among the placements says that the player was shown a hint.
    pub has_hints: bool,
    pub warnings: Vec<String>,
}

impl Level {
    /// `name` is for messages.
    pub fn read(name: &str, text: &[u8]) -> Result<Level> {
        let file = LevelFile::read(name, text)?;
        let has_hints = file.has_hints;
        let mut set_up = Vec::new();
        let mut commands = Vec::new();
        let observe = |event| match event {
            Event::Turn(command, _) => commands.push(command),
            Event::Skipped(_) => {}
            _ => set_up.push(event),
        };
        let Replay { start, warnings, .. } = replay(file, observe, || false)?;
        let set_up = set_up_text(&set_up, start.ration);
        Ok(Level { set_up, start, commands, has_hints, warnings })
    }
}

/// The level file of a game at its start, whose ground these placements made.
pub fn plain_set_up(start: &Game, placements: &[Placement]) -> String {
    let mut events = vec![Event::Lander(start.board.lander().address())];
    events.extend(placements.iter().copied().map(Event::Placed));
    events.extend([
        Event::TerrainDone,
        Event::Target(start.target as i32),
        Event::Capacity(start.supplies.capacity),
        Event::Player(start.player.address(), None),
    ]);
    set_up_text(&events, start.ration)
}

/// The events of a set-up as input, with a line for the ration after the lander's.
fn set_up_text(events: &[Event], ration: Ration) -> String {
    match ration {
        Ration::NONE => script(events),
        Ration { pairs, digs } => {
            script(events).replacen('\n', &format!("\nB {pairs} {digs}\n"), 1)
        }
    }
}

/// A game as input, which `Level::read` reads back.
pub fn recording_text(set_up: &str, has_hints: bool, commands: &[Command]) -> String {
    let mut text = set_up.replacen('\n', if has_hints { "\nH\n" } else { "\n" }, 1);
    if commands.len() <= MOST_SPACED_COMMANDS {
        text.extend(commands.iter().map(|command| format!("{command}\n")));
    } else {
        // Only the spaces between a portal's numbers are needed.
        text.extend(commands.iter().map(|command| command.to_string().replacen(' ', "", 2)));
        text.push('\n');
    }
    text
}
