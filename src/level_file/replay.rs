//! Plays the turns that a level file holds, with the tools that its `B` line allows. This is the
//! one reading of a recording for `play` and `solve`. It draws no boards and keeps no turns.

use std::io;

use super::LevelFile;
use super::warnings::{self, Warning};
use crate::console::Console;
use crate::error::Result;
use crate::moonlander::conversation::{Conversation, Observer, OnMistake};
use crate::moonlander::input::parse::{self, Entry};
use crate::moonlander::input::scanner::{Scan, Stop};
use crate::moonlander::{Event, Game, Reading, protocol};

/// So many entries are read between two calls of `should_stop`, which may be slow.
const ENTRIES_PER_BATCH: usize = 4096;

pub struct Replay {
    pub start: Game,
    pub end: Game,
    /// False if it was stopped, so that `end` is only as far as it came.
    pub is_whole: bool,
    /// The file's own, and one for the first turn that its ration refused.
    pub warnings: Vec<Warning>,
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
            over_ration = warnings::over_ration(&file.name, at.line, event);
        }
        observe(event);
    };
    let mut nowhere = io::sink();
    let console = Console::new(file.input(), &mut nowhere);
    let mut conversation = Conversation::new(console, OnMistake::Fail, observer);

    let start = match protocol::set_up(&mut conversation, Reading::OURS) {
        Ok(game) => Game { ration: file.ration, ..game },
        Err(Stop::EndOfInput) => return Err(file.why_not_whole()),
        Err(Stop::Mistake(error) | Stop::Failed(error)) => return Err(error),
    };
    let mut end = start.clone();
    let is_whole = match take_turns(&mut conversation, &mut end, should_stop) {
        Ok(is_whole) => is_whole,
        Err(Stop::EndOfInput) => true,
        Err(Stop::Mistake(error) | Stop::Failed(error)) => return Err(error),
    };
    let mut warnings = file.warnings;
    warnings.extend(over_ration);
    Ok(Replay { start, end, is_whole, warnings })
}

/// Gives false if it was stopped before the game ended.
fn take_turns(
    conversation: &mut Conversation,
    game: &mut Game,
    should_stop: impl Fn() -> bool,
) -> Scan<bool> {
    let mut entries = 0;
    while game.outcome.is_none() {
        entries += 1;
        if entries % ENTRIES_PER_BATCH == 0 && should_stop() {
            return Ok(false);
        }
        match conversation.read_entry(parse::command)? {
            Entry::Known(command) => {
                let turn = game.take_turn(command);
                conversation.notify(Event::Turn(command, turn), Some(game));
            }
            Entry::Unknown(_) => {}
            Entry::Quit => break,
        }
    }
    Ok(true)
}
