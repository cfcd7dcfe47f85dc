//! Everything that can be opened, from the command line or from a menu, and its name.

use std::ffi::OsStr;
use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use super::date::Date;
use crate::error::{Error, Result};
use crate::levels::{self, MOONLANDER, ROVER, Source};
use crate::robots::game::LAST_LEVEL;
use crate::solve::generate::Difficulty;

/// Random seeds stay below this, so that a name such as `hard-4821` is easy to tell a friend.
pub const SHORT_SEEDS: u64 = 10_000;
/// Keeps the saves of a file apart from those of a built-in level with the same name.
const FILE_PREFIX: &str = "file-";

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
    Daily(Date),
    /// By its file in the data folder.
    Own(PathBuf),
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
    /// By its file in the data folder.
    Unfinished(GameId, PathBuf),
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
        match name.to_str().and_then(MoonLevel::generated) {
            Some(generated) if !Path::new(name).is_file() => Ok(generated),
            _ => levels::find(MOONLANDER, name).map(MoonLevel::Source),
        }
    }

    /// Such as `hard-4821`, `daily` or `daily-2026-03-09`.
    fn generated(name: &str) -> Option<MoonLevel> {
        match name.strip_prefix("daily") {
            Some("") => Some(MoonLevel::Daily(Date::today())),
            Some(rest) => Date::parse(rest.strip_prefix('-')?).map(MoonLevel::Daily),
            None => Puzzle::parse(name).map(MoonLevel::Puzzle),
        }
    }

    /// Its name in the title bar.
    pub fn title(&self) -> String {
        match self {
            MoonLevel::Source(source) => source.name(),
            MoonLevel::Puzzle(puzzle) => puzzle.to_string(),
            MoonLevel::Daily(date) => format!("daily-{date}"),
            MoonLevel::Own(path) => stem(path),
        }
    }

    /// Its name in the data folder.
    pub fn save_name(&self) -> String {
        match self {
            MoonLevel::Source(source) => save_name(source),
            MoonLevel::Daily(date) => Puzzle::of_day(*date).to_string(),
            MoonLevel::Puzzle(_) | MoonLevel::Own(_) => self.title(),
        }
    }
}

impl Puzzle {
    /// Such as `hard-4821`.
    pub fn parse(name: &str) -> Option<Puzzle> {
        let (difficulty, seed) = name.split_once('-')?;
        Some(Puzzle { difficulty: Difficulty::parse(difficulty)?, seed: seed.parse().ok()? })
    }

    pub fn of_day(date: Date) -> Puzzle {
        Puzzle { difficulty: Difficulty::Medium, seed: date.days }
    }

    /// The day on which this was the puzzle of the day, if it has been.
    fn day(self) -> Option<Date> {
        let date = Date { days: self.seed };
        let is_recent = (SHORT_SEEDS..=Date::today().days).contains(&date.days);
        (is_recent && self == Puzzle::of_day(date)).then_some(date)
    }
}

impl Display for Puzzle {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}-{}", self.difficulty, self.seed)
    }
}

/// The name in the data folder of a built-in level or a file.
pub fn save_name(source: &Source) -> String {
    match source {
        Source::BuiltIn(level) => level.name.to_owned(),
        Source::File(path) => format!("{FILE_PREFIX}{}", stem(path)),
    }
}

/// What to call the level that has this name in the data folder.
pub fn title_of_save(name: &str) -> String {
    match Puzzle::parse(name).and_then(Puzzle::day) {
        Some(date) => MoonLevel::Daily(date).title(),
        None => name.strip_prefix(FILE_PREFIX).unwrap_or(name).to_owned(),
    }
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The name in the data folder of all the games of Robots that begin at this level.
pub fn robots_save_name(first_level: u16) -> String {
    format!("level-{first_level}")
}
