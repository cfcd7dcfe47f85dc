//! Everything that can be opened, from the command line or from a menu.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::menu::Menu;
use super::moonlander::{self, Editor};
use super::screen::Screen;
use super::{robots, rover};
use crate::error::{Error, Result};
use crate::levels::{self, Level, Source};
use crate::random::fresh_seed;
use crate::robots::game::LAST_LEVEL;

#[derive(Clone, Copy, PartialEq)]
pub enum Title {
    Moonlander,
    Rover,
    Robots,
}

#[derive(Clone)]
pub enum Choice {
    Games,
    Levels(Title),
    Moonlander(Source),
    Editor,
    /// The editor's level, as text.
    Draft(String),
    Rover(Source),
    RobotsLevel(u16),
    RobotsMap(PathBuf),
}

impl Title {
    pub fn parse(word: &OsStr) -> Option<Title> {
        match word.to_str()? {
            "moonlander" => Some(Title::Moonlander),
            "rover" => Some(Title::Rover),
            "robots" => Some(Title::Robots),
            _ => None,
        }
    }

    pub fn level(self, name: &OsStr) -> Result<Choice> {
        match (self, name.to_string_lossy().parse::<i64>().map(u16::try_from)) {
            (Title::Moonlander, _) => {
                levels::find(levels::MOONLANDER, name).map(Choice::Moonlander)
            }
            (Title::Rover, _) => levels::find(levels::ROVER, name).map(Choice::Rover),
            (Title::Robots, number) if number.is_err() || Path::new(name).is_file() => {
                Ok(Choice::RobotsMap(name.into()))
            }
            (Title::Robots, Ok(Ok(level @ 1..=LAST_LEVEL))) => Ok(Choice::RobotsLevel(level)),
            (Title::Robots, _) => Err(Error::at(
                name.to_string_lossy(),
                format!("the levels go from 1 to {LAST_LEVEL}"),
            )),
        }
    }
}

impl Choice {
    pub fn open(self, seed: Option<u64>) -> Result<Box<dyn Screen>> {
        let seed = seed.unwrap_or_else(fresh_seed);
        Ok(match self {
            Choice::Games => Box::new(Menu::of_games()),
            Choice::Levels(title) => Box::new(Menu::of_levels(title)),
            Choice::Moonlander(source) => {
                let next = after(levels::MOONLANDER, &source).map(Choice::Moonlander);
                Box::new(
                    moonlander::open(&source.name(), levels::open_moonlander(&source)?)?
                        .followed_by(next),
                )
            }
            Choice::Editor => Box::new(Editor::new()),
            Choice::Draft(text) => Box::new(moonlander::open_draft(text)?),
            Choice::Rover(source) => Box::new(
                rover::open(&source)?.followed_by(after(levels::ROVER, &source).map(Choice::Rover)),
            ),
            Choice::RobotsLevel(level) => Box::new(robots::open_level(level, seed)),
            Choice::RobotsMap(path) => Box::new(robots::open_map(&path, seed)?),
        })
    }
}

fn after(shelf: &'static [Level], source: &Source) -> Option<Source> {
    let Source::BuiltIn(current) = source else { return None };
    let index = shelf.iter().position(|level| level.name == current.name)?;
    shelf.get(index + 1).map(Source::BuiltIn)
}
