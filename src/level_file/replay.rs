//! Plays the turns that a level file holds, with the tools that its `B` line allows. This is the
//! one reading of a recording for `play` and `solve`. It draws no boards and keeps no turns.

use std::io;

use super::{LevelFile, warnings};
use crate::console::Console;
use crate::error::{Error, Result};
use crate::moonlander::conversation::{Conversation, Observer, OnMistake};
use crate::moonlander::input::parse::{self, Entry};
use crate::moonlander::input::scanner::unless_ended;
use crate::moonlander::{Event, Game, Reading, protocol};

/// So many entries are read between two calls of `should_stop`, which may be slow.
const ENTRIES_PER_BATCH: usize = 4096;

pub struct Replay {
    pub start: Game,
    pub end: Game,
    /// False if it was stopped, so that `end` is only as far as it came.
    pub is_whole: bool,
    /// The file's own, and one for the first turn that its ration refused.
    pub warnings: Vec<String>,
}

/// `observe` is told of each answer of the set-up, and of each turn.
pub fn replay(
    file: LevelFile,
    mut observe: impl FnMut(Event),
    should_stop: impl Fn() -> bool,
) -> Result<Replay> {
    let mut over_ration = None;
    let observer: Observer = &mut |event, _, at| {
        if over_ration.is_none() {
            over_ration = warnings::over_ration(at.line, event);
        }
        observe(event);
    };
    let console = Console::new(file.input(), io::sink());
    let mut conversation = Conversation::new(console, OnMistake::Fail, observer);
    let Some(game) = unless_ended(protocol::set_up(&mut conversation, Reading::OURS))? else {
        return Err(why_not_whole(file));
    };
    let start = Game { ration: file.ration, ..game };
    let mut end = start.clone();
    let mut entries = 0;
    let is_whole = loop {
        entries += 1;
        if end.outcome.is_some() {
            break true;
        } else if entries % ENTRIES_PER_BATCH == 0 && should_stop() {
            break false;
        }
        match unless_ended(conversation.read_entry(parse::command))? {
            Some(Entry::Known(command)) => {
                let turn = end.take_turn(command);
                conversation.notify(Event::Turn(command, turn), Some(&end));
            }
            Some(Entry::Unknown(_)) => {}
            Some(Entry::Quit) | None => break true,
        }
    };
    drop(conversation);
    let mut warnings = file.warnings;
    warnings.extend(over_ration);
    Ok(Replay { start, end, is_whole, warnings })
}

/// The last warning, such as one about `Q`, is often the reason.
fn why_not_whole(file: LevelFile) -> Error {
    let missing = file.missing.unwrap_or(Error::at(file.name, "the set-up is not whole"));
    match file.warnings.last() {
        Some(warning) => Error::Failed(format!("{missing}; {warning}")),
        None => missing,
    }
}
