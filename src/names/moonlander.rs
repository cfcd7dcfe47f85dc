//! The names of Moonlander's levels.

use std::ffi::OsStr;
use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use super::{Date, Named, not_found, resolve};
use crate::data_folder::{self, EXTENSION, OWN_LEVELS};
use crate::error::Result;
use crate::levels::{Kind, Level, MOONLANDER, MOST_LEVEL_BYTES};
use crate::solve::generate::{self, Difficulty};
use crate::text::read_file;

/// A level of Moonlander.
#[derive(Clone)]
pub enum MoonLevel {
    File(PathBuf),
    BuiltIn(&'static Level),
    Puzzle(Puzzle),
    Daily(Date),
    /// One that the player drew, by its file in the data folder.
    Own(PathBuf),
}

/// A generated level. The same difficulty and seed always give the same one.
#[derive(Clone, Copy, PartialEq)]
pub struct Puzzle {
    pub difficulty: Difficulty,
    pub seed: u64,
}

impl MoonLevel {
    pub fn named(word: &OsStr) -> Result<MoonLevel> {
        match resolve(word) {
            Some(Named::File(path)) => Ok(MoonLevel::File(path)),
            Some(Named::Moonlander(level)) => Ok(level),
            Some(Named::Rover(_)) => Err(Kind::Planet.redirection(&word.to_string_lossy())),
            None => Err(not_found(word, "file or level", MOONLANDER)),
        }
    }

    /// Such as `picnic`, `hard-4821`, `daily` or `daily-2026-03-09`.
    pub fn parse(name: &str) -> Option<MoonLevel> {
        if let Some(level) = MOONLANDER.iter().find(|level| level.name == name) {
            return Some(MoonLevel::BuiltIn(level));
        }
        match name.strip_prefix("daily") {
            Some("") => Some(MoonLevel::Daily(Date::today())),
            Some(rest) => Date::parse(rest.strip_prefix('-')?).map(MoonLevel::Daily),
            None => Puzzle::parse(name).map(MoonLevel::Puzzle),
        }
    }

    pub(super) fn own(name: &str) -> Option<MoonLevel> {
        // A path would lead out of the data folder.
        if Path::new(name).file_name()? != name {
            return None;
        }
        let path = data_folder::path()?.join(OWN_LEVELS).join(format!("{name}.{EXTENSION}"));
        path.is_file().then_some(MoonLevel::Own(path))
    }

    /// Its name in messages and in the title bar.
    pub fn title(&self) -> String {
        match self {
            MoonLevel::File(path) => path.display().to_string(),
            MoonLevel::BuiltIn(level) => level.name.to_owned(),
            MoonLevel::Puzzle(puzzle) => puzzle.to_string(),
            MoonLevel::Daily(date) => format!("daily-{date}"),
            MoonLevel::Own(path) => path.file_stem().unwrap_or_default().to_string_lossy().into(),
        }
    }

    /// Reads or generates it. An expert puzzle can take seconds.
    pub fn text(&self) -> Result<Vec<u8>> {
        match self {
            MoonLevel::BuiltIn(level) => Ok(level.text.into()),
            MoonLevel::File(path) | MoonLevel::Own(path) => {
                read_file(path, MOST_LEVEL_BYTES).map_err(Kind::Moonlander.or_redirect(path))
            }
            MoonLevel::Puzzle(puzzle) => Ok(puzzle.text().into()),
            MoonLevel::Daily(date) => Ok(Puzzle::of_day(*date).text().into()),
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

    fn text(self) -> String {
        generate::puzzle(self.difficulty, self.seed)
    }
}

impl Display for Puzzle {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}-{}", self.difficulty, self.seed)
    }
}
