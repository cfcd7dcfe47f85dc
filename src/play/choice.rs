//! Everything that can be opened, from the command line or from a menu, and its name.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::levels::Source;
use crate::names::{Date, MoonLevel, Puzzle, RoverLevel};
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
        match self {
            GameId::Moonlander => MoonLevel::named(name).map(Choice::Moonlander),
            GameId::Rover => Ok(match RoverLevel::named(name)? {
                RoverLevel::Source(source) => Choice::Rover(source),
                RoverLevel::Generated(seed) => Choice::Planet(Some(seed)),
            }),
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

/// The name in the data folder of a level of Moonlander.
pub fn moonlander_save_name(level: &MoonLevel) -> String {
    match level {
        MoonLevel::Source(source) => save_name(source),
        MoonLevel::Daily(date) => Puzzle::of_day(*date).to_string(),
        MoonLevel::Puzzle(_) | MoonLevel::Own(_) => level.title(),
    }
}

/// The day on which this was the puzzle of the day, if it has been.
fn day_of(puzzle: Puzzle) -> Option<Date> {
    let date = Date { days: puzzle.seed };
    let is_recent = (SHORT_SEEDS..=Date::today().days).contains(&date.days);
    (is_recent && puzzle == Puzzle::of_day(date)).then_some(date)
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
    match Puzzle::parse(name).and_then(day_of) {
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
