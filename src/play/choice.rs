//! Everything that can be opened, from the command line or from a menu, and its name.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::saving::store::Stored;
use crate::error::{Error, Result};
use crate::names::{MoonLevel, Puzzle, RoverLevel};
use crate::random::fresh_seed;
use crate::robots::game::LAST_LEVEL;
use crate::solve::generate::Difficulty;

/// Random seeds stay below this, so that a name such as `hard-4821` is easy to tell a friend.
pub const SHORT_SEEDS: u64 = 10_000;

/// One of the three games.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum GameId {
    Moonlander,
    Rover,
    Robots,
}

/// One of the menus.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum List {
    Games,
    Levels(GameId),
    /// By its place in `CHAPTERS`.
    Chapter(usize),
    Puzzles,
    OwnLevels,
    /// The levels that have saved games.
    Saves,
    /// The games of the level that has this folder.
    SavesOf(PathBuf),
}

#[derive(Clone)]
pub enum Choice {
    List(List),
    Moonlander(MoonLevel),
    /// The level to edit, or `None` for a new one.
    Editor(Option<MoonLevel>),
    /// A level that has no file: a puzzle that has been generated, or the editor's draft.
    Text {
        title: String,
        text: String,
        purpose: Purpose,
    },
    /// A planet, or a recording.
    Rover(RoverLevel),
    RobotsLevel(u16),
    /// A map, or a recording.
    RobotsFile(PathBuf),
    Saved(Rc<Stored>),
}

/// What a level of Moonlander is opened for.
#[derive(Clone, Copy)]
pub enum Purpose {
    Play,
    Edit,
    /// A game of the level in the editor is recorded, but not saved.
    Try,
}

impl Choice {
    pub fn new_puzzle(difficulty: Difficulty) -> Choice {
        let seed = fresh_seed() % SHORT_SEEDS;
        Choice::Moonlander(MoonLevel::Puzzle(Puzzle { difficulty, seed }))
    }

    pub fn new_planet() -> Choice {
        Choice::Rover(RoverLevel::Generated(fresh_seed() % SHORT_SEEDS))
    }
}

impl GameId {
    pub const ALL: [GameId; 3] = [GameId::Moonlander, GameId::Rover, GameId::Robots];

    /// Its name on the command line.
    pub fn word(self) -> &'static str {
        match self {
            GameId::Moonlander => "moonlander",
            GameId::Rover => "rover",
            GameId::Robots => "robots",
        }
    }

    pub fn display_name(self) -> &'static str {
        match self {
            GameId::Moonlander => "Moonlander",
            GameId::Rover => "Rover256",
            GameId::Robots => "Robots",
        }
    }

    pub fn parse(word: &OsStr) -> Option<GameId> {
        GameId::ALL.into_iter().find(|game| word == game.word())
    }

    /// Finds this game's level by name. If a file has that name too, the file is chosen.
    pub fn level(self, name: &OsStr) -> Result<Choice> {
        match self {
            GameId::Moonlander => MoonLevel::named(name).map(Choice::Moonlander),
            GameId::Rover => RoverLevel::named(name).map(Choice::Rover),
            GameId::Robots => robots_level(name),
        }
    }
}

/// Robots has no named levels: a word is a level's number, or a file.
fn robots_level(word: &OsStr) -> Result<Choice> {
    let number = word.to_str().and_then(|word| word.parse::<i64>().ok());
    let Some(number) = number.filter(|_| !Path::new(word).is_file()) else {
        return Ok(Choice::RobotsFile(word.into()));
    };
    match u16::try_from(number) {
        Ok(level @ 1..=LAST_LEVEL) => Ok(Choice::RobotsLevel(level)),
        _ => Err(Error::at(number, format!("the levels go from 1 to {LAST_LEVEL}"))),
    }
}

/// What a save calls a level that has this name or path.
pub fn save_name(level: impl AsRef<Path>) -> String {
    level.as_ref().file_name().unwrap_or_default().to_string_lossy().into_owned()
}
