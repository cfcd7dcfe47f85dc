//! Everything that can be opened, from the command line or from a menu, and its name.

use std::ffi::OsStr;
use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use crate::error::{Error, Result};
use crate::levels::{self, MOONLANDER, ROVER, Source};
use crate::robots::game::LAST_LEVEL;
use crate::solve::generate::Difficulty;

/// One of the three games.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum GameId {
    Moonlander,
    Rover,
    Robots,
}

/// One of the menus.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum List {
    Games,
    Levels(GameId),
    /// By its place in `CHAPTERS`.
    Chapter(usize),
    Puzzles,
    OwnLevels,
}

/// A level of Moonlander.
#[derive(Clone)]
pub enum MoonLevel {
    Source(Source),
    Puzzle(Puzzle),
    /// By its name in the data folder.
    Own(String),
}

/// A generated level. The same difficulty and seed always give the same one.
#[derive(Clone, Copy, PartialEq)]
pub struct Puzzle {
    pub difficulty: Difficulty,
    pub seed: u64,
}

#[derive(Clone)]
pub enum Choice {
    List(List),
    Moonlander(MoonLevel),
    NewPuzzle(Difficulty),
    /// The end of the campaign, and what is offered after it.
    Finale(Box<Choice>),
    /// The level to edit, or `None` for a new one.
    Editor(Option<MoonLevel>),
    Rover(Source),
    /// A generated planet, by its seed. `None` picks a random seed.
    Planet(Option<u64>),
    RobotsLevel(u16),
    /// A map, or a recording.
    RobotsFile(PathBuf),
    /// By its name in the data folder.
    Unfinished(GameId, String),
}

impl GameId {
    pub const ALL: [GameId; 3] = [GameId::Moonlander, GameId::Rover, GameId::Robots];

    /// Its name on the command line and in the data folder.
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
        // An empty word matches no seed or number below, so the name is taken as a file.
        let word = if Path::new(name).is_file() { "" } else { name.to_str().unwrap_or_default() };
        match self {
            GameId::Moonlander => MoonLevel::named(name).map(Choice::Moonlander),
            GameId::Rover => match word.strip_prefix("planet-").map(str::parse) {
                Some(Ok(seed)) => Ok(Choice::Planet(Some(seed))),
                _ => levels::find(ROVER, name).map(Choice::Rover),
            },
            GameId::Robots => {
                let Ok(number) = word.parse::<i64>() else {
                    return Ok(Choice::RobotsFile(name.into()));
                };
                match u16::try_from(number) {
                    Ok(level @ 1..=LAST_LEVEL) => Ok(Choice::RobotsLevel(level)),
                    _ => Err(Error::at(word, format!("the levels go from 1 to {LAST_LEVEL}"))),
                }
            }
        }
    }
}

impl MoonLevel {
    pub fn named(name: &OsStr) -> Result<MoonLevel> {
        match name.to_str().and_then(Puzzle::parse) {
            Some(puzzle) if !Path::new(name).is_file() => Ok(MoonLevel::Puzzle(puzzle)),
            _ => levels::find(MOONLANDER, name).map(MoonLevel::Source),
        }
    }

    /// Its name in the title bar.
    pub fn title(&self) -> String {
        match self {
            MoonLevel::Source(source) => source.name(),
            MoonLevel::Puzzle(puzzle) => puzzle.to_string(),
            MoonLevel::Own(name) => name.clone(),
        }
    }
}

impl Puzzle {
    /// Such as `hard-4821`, or `daily`.
    pub fn parse(name: &str) -> Option<Puzzle> {
        if name == "daily" {
            return Some(Puzzle::of_the_day());
        }
        let (difficulty, seed) = name.split_once('-')?;
        Some(Puzzle { difficulty: Difficulty::parse(difficulty)?, seed: seed.parse().ok()? })
    }

    /// Its seed counts the days in UTC, so all the world has the same one.
    pub fn of_the_day() -> Puzzle {
        let seconds = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        Puzzle { difficulty: Difficulty::Medium, seed: seconds / (24 * 60 * 60) }
    }
}

impl Display for Puzzle {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}-{}", self.difficulty, self.seed)
    }
}
