//! A recording: the keys, a `q`, and then the options, which the stdin/stdout game never reads.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::robots::game::{Command, Game, LAST_LEVEL, Outcome};
use crate::robots::protocol;
use crate::text::quote;

/// What a key can add to a game, and undo can take back.
#[derive(Clone, Copy, PartialEq)]
pub enum Advance {
    Turn(Command),
    /// The stdin/stdout game does this by itself. Here the cleared field stays until a key is pressed.
    NextLevel,
}

pub struct GameOptions {
    pub seed: u64,
    pub start: FirstField,
}

pub enum FirstField {
    Level(u16),
    Map(PathBuf),
}

impl GameOptions {
    /// As on the command line. `show` writes the path of a map.
    pub fn to_text(&self, show: fn(&Path) -> String) -> String {
        match &self.start {
            FirstField::Level(level) => format!("--seed {} --level {level}", self.seed),
            FirstField::Map(path) => format!("--seed {} --map {}", self.seed, show(path)),
        }
    }

    /// A map's path runs to the end, so it needs no quotes.
    fn parse(options: &str) -> Option<GameOptions> {
        let (seed, start) = options.strip_prefix("--seed ")?.split_once(' ')?;
        let start = match start.split_once(' ')? {
            ("--level", level) => FirstField::Level(level.trim().parse().ok()?),
            ("--map", path) => FirstField::Map(path.into()),
            _ => return None,
        };
        Some(GameOptions { seed: seed.parse().ok()?, start })
    }
}

/// Gives the seed and the keys of a save.
pub fn read_moves(moves: &str) -> Result<(u64, &str)> {
    let parts = moves.split_once("\nq\n");
    let read = parts.and_then(|(keys, seed)| Some((seed.trim().parse().ok()?, keys)));
    read.ok_or_else(|| Error::at("the save", "it does not end with q and a seed"))
}

/// The keys, a `q`, and the `last_line`: the options, or only the seed in a save, which keeps its
/// level apart.
pub fn write(advances: &[Advance], last_line: &str) -> String {
    let key = |advance: &Advance| match *advance {
        Advance::Turn(command) => protocol::key(command),
        Advance::NextLevel => '\n',
    };
    format!("{}\nq\n{last_line}\n", String::from_iter(advances.iter().map(key)))
}

/// Gives the options and the keys. `name` is for messages.
/// `seed` and `level` are for a recording that does not hold its own.
pub fn read(
    name: &str,
    text: &[u8],
    seed: Option<u64>,
    level: Option<u16>,
) -> Result<(GameOptions, String)> {
    let text = String::from_utf8_lossy(text).replace("\r\n", "\n");
    let (keys, after) = text.split_once('q').unwrap_or((&text, ""));
    let options = after.trim_start().trim_end_matches('\n');
    let options = if options.starts_with("--") {
        GameOptions::parse(options).ok_or_else(|| {
            let expected = "expected --seed N, then --level N or --map FILE, after the q";
            Error::at(name, format!("{expected}, but found {}", quote(options)))
        })?
    } else {
        let advice = "this recording does not hold its seed: give it with --seed, \
                      and its first level with --level if that was not 1";
        let seed = seed.ok_or_else(|| Error::at(name, advice))?;
        GameOptions { seed, start: FirstField::Level(level.unwrap_or(1)) }
    };
    if matches!(options.start, FirstField::Level(level) if !(1..=LAST_LEVEL).contains(&level)) {
        return Err(Error::at(name, format!("the level must be from 1 to {LAST_LEVEL}")));
    }
    Ok((options, keys.strip_suffix('\n').unwrap_or(keys).to_owned()))
}

/// Plays the keys, and gives the advances that they made. Any key leaves a cleared level.
pub fn replay(start: &Game, keys: &str) -> Vec<Advance> {
    let mut game = start.clone();
    let mut advances = Vec::new();
    for key in keys.chars() {
        match game.outcome() {
            Some(Outcome::Killed | Outcome::Won) => break,
            Some(Outcome::Cleared) => {
                game.next_level();
                advances.push(Advance::NextLevel);
            }
            None => {}
        }
        let Some(command) = protocol::command(key) else { continue };
        if game.take_turn(command).is_ok() {
            advances.push(Advance::Turn(command));
        }
    }
    advances
}
