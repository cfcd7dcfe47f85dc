//! Everything that can be opened, from the command line or from a menu.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::games::moonlander::{self, Editor};
use super::games::{robots, rover};
use super::shell::menu::{Item, Menu};
use super::shell::screen::{Opened, Opener};
use super::shell::stack::Stack;
use crate::error::{Error, Result};
use crate::levels::{self, Level, MOONLANDER, ROVER, Source};
use crate::random::fresh_seed;
use crate::robots::game::LAST_LEVEL;

const GAMES: [(Title, &str, &str); 3] = [
    (Title::Moonlander, "Moonlander", "Bring cheese to the lander before your oxygen runs out"),
    (Title::Rover, "Rover256", "Explore a whole planet on solar power"),
    (Title::Robots, "Robots", "Lure the robots that chase you into each other"),
];
const ROBOT_LEVELS: [(u16, &str); 6] = [
    (1, "From the beginning: one robot, and one stone"),
    (5, "A handful"),
    (10, "A gang"),
    (25, "A crowd"),
    (60, "A swarm"),
    (150, "A horde, and hardly room to teleport"),
];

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
    Rover(Source),
    RobotsLevel(u16),
    RobotsMap(PathBuf),
}

/// Opens screens, and holds what they share.
#[derive(Clone)]
pub struct Catalogue {
    /// Without one, each game of Robots gets a fresh seed.
    pub seed: Option<u64>,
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
            (Title::Moonlander, _) => Ok(Choice::Moonlander(levels::find(MOONLANDER, name)?)),
            (Title::Rover, _) => Ok(Choice::Rover(levels::find(ROVER, name)?)),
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

impl Catalogue {
    /// Opens each choice over the one before.
    pub fn stack(&self, choices: Vec<Choice>) -> Result<Stack> {
        choices.into_iter().map(|choice| self.open(choice)).collect::<Result<_>>().map(Stack::new)
    }

    fn open(&self, choice: Choice) -> Opened {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        Ok(match choice {
            Choice::Games => Box::new(self.games()),
            Choice::Levels(title) => Box::new(self.levels(title)),
            Choice::Moonlander(source) => {
                let next = after(MOONLANDER, &source).map(Choice::Moonlander);
                let session = moonlander::open(&source.name(), levels::read_moonlander(&source)?);
                Box::new(session.followed_by(next.map(|next| self.opener(next))))
            }
            Choice::Editor => Box::new(Editor::new(Default::default())),
            Choice::Rover(source) => {
                let next = after(ROVER, &source).map(Choice::Rover);
                Box::new(rover::open(&source)?.followed_by(next.map(|next| self.opener(next))))
            }
            Choice::RobotsLevel(level) => Box::new(robots::open_level(level, seed)),
            Choice::RobotsMap(path) => Box::new(robots::open_map(&path, seed)?),
        })
    }

    fn opener(&self, choice: Choice) -> Opener {
        let catalogue = self.clone();
        Box::new(move || catalogue.open(choice.clone()))
    }

    fn item(&self, name: &str, about: &'static str, choice: Choice) -> Item {
        Item { name: name.to_owned(), about, open: self.opener(choice) }
    }

    fn games(&self) -> Menu {
        let items = GAMES.map(|(title, name, about)| self.item(name, about, Choice::Levels(title)));
        let mut menu = Menu::new("MOONLANDER", items.into());
        menu.is_first = true;
        menu
    }

    fn levels(&self, title: Title) -> Menu {
        let shelf = |levels: &'static [Level], choice: fn(Source) -> Choice| {
            let item = |Level { name, about, .. }: &Level, choice| self.item(name, about, choice);
            levels.iter().map(|level| item(level, choice(Source::BuiltIn(level)))).collect()
        };
        let robots = |(level, about)| {
            self.item(&format!("Level {level}"), about, Choice::RobotsLevel(level))
        };
        let (heading, mut items): (_, Vec<_>) = match title {
            Title::Moonlander => ("MOONLANDER", shelf(MOONLANDER, Choice::Moonlander)),
            Title::Rover => ("ROVER256", shelf(ROVER, Choice::Rover)),
            Title::Robots => ("ROBOTS", ROBOT_LEVELS.map(robots).into()),
        };
        if title == Title::Moonlander {
            items.push(self.item("New level", "Draw your own, try it and save it", Choice::Editor));
        }
        Menu::new(heading, items)
    }
}

fn after(shelf: &'static [Level], source: &Source) -> Option<Source> {
    let Source::BuiltIn(current) = source else { return None };
    let index = shelf.iter().position(|level| level.name == current.name)?;
    shelf.get(index + 1).map(Source::BuiltIn)
}
