//! A level or a recorded game, read whole.

use std::io;

use super::event::{Event, script};
use super::game::Ration;
use super::protocol::{self, Progress};
use super::{Command, Game, Prompt, Reading};
use crate::error::{Error, Result};
use crate::text::{Reader, quote};

/// A game with more commands is written without spaces, to stay small enough to be read back.
const MOST_SPACED_COMMANDS: usize = 100_000;

pub struct Level {
    /// As input in its plainest form, with the ration.
    pub set_up: String,
    pub start: Game,
    pub commands: Vec<Command>,
    /// A line `H` among the placements says that the player was shown a hint.
    pub has_hints: bool,
}

impl Level {
    /// `name` is for messages.
    pub fn read(name: &str, text: &[u8]) -> Result<Level> {
        let (mut set_up, mut commands) = (Vec::new(), Vec::new());
        let (mut start, mut due, mut ration_line) = (None, Prompt::Lander, None);
        let mut skipped_h = false;
        let mut observe = |event, game: Option<&Game>, at: Progress| match event {
            Event::Prompt(prompt) => due = prompt,
            Event::Start => start = game.cloned(),
            Event::Turn(command, _) => commands.push(command),
            Event::Skipped(b'B') => ration_line = Some(at.line),
            Event::Skipped(b'H') => skipped_h = true,
            Event::Skipped(_) | Event::Unknown(_) | Event::Quit => {}
            _ => set_up.push(event),
        };
        protocol::replay(Reader::from_bytes(name, text), Reading::OURS, io::sink(), &mut observe)?;
        let missing = format!("the set-up is not whole: it ends at {}", due.subject());
        let start = start.ok_or(Error::at(name, missing))?;
        let ration = ration_line.map_or(Ok(Ration::NONE), |line| ration_on(name, text, line))?;
        Ok(Level {
            set_up: set_up_text(&set_up, ration),
            start: Game { ration, ..start },
            commands,
            has_hints: skipped_h
                && text.split(|&byte| byte == b'\n').any(|line| line.trim_ascii() == b"H"),
        })
    }

    /// After the recorded commands. The stdin/stdout game has no ration, so nor have they.
    pub fn end(&self) -> Game {
        let mut game = Game { ration: Ration::NONE, ..self.start.clone() };
        for &command in &self.commands {
            game.take_turn(command).ok();
        }
        Game { ration: self.start.ration, ..game }
    }
}

/// The events of a set-up as input, with a line for the ration after the lander's.
pub fn set_up_text(events: &[Event], ration: Ration) -> String {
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

/// The game skips `B PAIRS DIGS` a byte at a time, so it is read again from its line.
fn ration_on(name: &str, text: &[u8], line: usize) -> Result<Ration> {
    let text = String::from_utf8_lossy(text);
    let written = text.lines().nth(line - 1).unwrap_or_default();
    let mut numbers =
        written.split_once('B').unwrap_or_default().1.split_whitespace().map(str::parse::<u32>);
    match (numbers.next(), numbers.next()) {
        (Some(Ok(pairs)), Some(Ok(digs))) => Ok(Ration::of(pairs, digs)),
        _ if !written.split_whitespace().any(|word| word == "B") => Ok(Ration::NONE),
        _ => {
            let cause =
                format!("expected B PAIRS DIGS, each 0 or more, but found {}", quote(written));
            Err(Error::at(format!("{name}, line {line}"), cause))
        }
    }
}
