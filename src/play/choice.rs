//! Everything that can be opened, from the command line or from a menu, and its name.

use std::ffi::OsStr;
use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use crate::error::{Error, Result};
use crate::levels::{self, MOONLANDER, ROVER, Source};
use crate::robots::game::LAST_LEVEL;
use crate::solve::generate::Difficulty;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Title {
    Moonlander,
    Rover,
    Robots,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum List {
    Games,
    Levels(Title),
    /// By its place in `CHAPTERS`.
    Chapter(usize),
    Puzzles,
    OwnLevels,
}

/// A level of Moonlander.
#[derive(Clone)]
pub enum Moon {
    Source(Source),
    Puzzle(Puzzle),
    /// By its name in the data folder.
    Own(String),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Puzzle(pub Difficulty, pub u64);

#[derive(Clone)]
pub enum Choice {
    List(List),
    Moonlander(Moon),
    NewPuzzle(Difficulty),
    /// A new level, if it has none.
    Editor(Option<Moon>),
    Rover(Source),
    /// A fresh one, if it has no seed.
    Planet(Option<u64>),
    RobotsLevel(u16),
    /// A map, or a recording.
    RobotsFile(PathBuf),
    /// By its name in the data folder.
    Unfinished(Title, String),
}

impl Title {
    pub const ALL: [Title; 3] = [Title::Moonlander, Title::Rover, Title::Robots];

    pub fn word(self) -> &'static str {
        ["moonlander", "rover", "robots"][self as usize]
    }

    pub fn parse(word: &OsStr) -> Option<Title> {
        Title::ALL.into_iter().find(|title| word == title.word())
    }

    /// A file wins over a name.
    pub fn level(self, name: &OsStr) -> Result<Choice> {
        let word = if Path::new(name).is_file() { "" } else { name.to_str().unwrap_or_default() };
        let planet = word.strip_prefix("planet-").and_then(|seed| seed.parse().ok());
        match (self, word.parse::<i64>().map(u16::try_from)) {
            (Title::Moonlander, _) => Moon::named(name).map(Choice::Moonlander),
            (Title::Rover, _) if planet.is_some() => Ok(Choice::Planet(planet)),
            (Title::Rover, _) => levels::find(ROVER, name).map(Choice::Rover),
            (Title::Robots, Err(_)) => Ok(Choice::RobotsFile(name.into())),
            (Title::Robots, Ok(Ok(level @ 1..=LAST_LEVEL))) => Ok(Choice::RobotsLevel(level)),
            (Title::Robots, _) => {
                Err(Error::at(word, format!("the levels go from 1 to {LAST_LEVEL}")))
            }
        }
    }
}

impl Moon {
    pub fn named(name: &OsStr) -> Result<Moon> {
        match name.to_str().and_then(Puzzle::parse).filter(|_| !Path::new(name).is_file()) {
            Some(puzzle) => Ok(Moon::Puzzle(puzzle)),
            None => levels::find(MOONLANDER, name).map(Moon::Source),
        }
    }

    /// What it is shown as.
    pub fn title(&self) -> String {
        match self {
            Moon::Source(source) => source.name(),
            Moon::Puzzle(puzzle) => puzzle.to_string(),
            Moon::Own(name) => name.clone(),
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
        Some(Puzzle(Difficulty::parse(difficulty)?, seed.parse().ok()?))
    }

    /// Its seed counts the days in UTC, so all the world has the same one.
    pub fn of_the_day() -> Puzzle {
        let seconds = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        Puzzle(Difficulty::Medium, seconds / (24 * 60 * 60))
    }
}

impl Display for Puzzle {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}-{}", self.0, self.1)
    }
}
