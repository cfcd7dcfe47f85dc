//! Turns a `Choice` into a screen: a menu, a game or the editor. It also holds the settings and
//! the data folder, which all the screens share. Each game's levels are opened in its own file.

mod moonlander;
mod robots;
mod rover;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::choice::{Choice, GameId, List, SHORT_SEEDS};
use super::games::moonlander::{Editor, Finale, Place};
use super::lists::{self, Row};
use super::own_levels;
use super::shell::menu::{Cursor, Delete, Item, Menu, Rename};
use super::shell::saving::home::Home;
use super::shell::saving::store::{self, Stored};
use super::shell::screen::{Opened, Opener};
use super::shell::session::{Session, View};
use super::shell::stack::{Stack, Warnings};
use crate::error::{Error, Result};
use crate::levels::Source;
use crate::names::{MoonLevel, Puzzle, RoverLevel};
use crate::random::fresh_seed;

#[derive(Clone, Default)]
pub struct Catalogue {
    pub home: Rc<Home>,
    /// Without one, each game of Robots gets a fresh seed.
    pub seed: Option<u64>,
    /// For a recording of Robots that does not give it.
    pub first_level: Option<u16>,
    /// Start a level from its beginning, even if an unfinished game of it was saved.
    pub starts_afresh: bool,
    /// The game that is named begins as a replay.
    pub watches: bool,
    pub cursors: Rc<RefCell<HashMap<List, Cursor>>>,
    pub warnings: Warnings,
}

/// Which game of a level to open.
enum Start {
    New,
    /// The level's unfinished game, or a new one if it has none.
    WhereLeft,
    From(Stored),
}

impl Catalogue {
    /// Opens the choice on top of the menus that lead to it, so that leaving it goes back to them.
    pub fn stack(&self, choice: Choice) -> Result<Stack> {
        let lists = lists_before(&choice).into_iter().map(|list| self.open(Choice::List(list)));
        let mut screens = lists.collect::<Result<Vec<_>>>()?;
        screens.push(self.open(choice)?);
        Ok(Stack::new(screens, self.home.clone(), self.warnings.clone()))
    }

    fn open(&self, choice: Choice) -> Opened {
        let short_seed = || fresh_seed() % SHORT_SEEDS;
        match choice {
            Choice::List(list) => Ok(Box::new(self.menu(list))),
            Choice::Moonlander(moon_level) => self.read_then(moon_level, Catalogue::moonlander),
            Choice::NewPuzzle(difficulty) => {
                let puzzle = Puzzle { difficulty, seed: short_seed() };
                self.open(Choice::Moonlander(MoonLevel::Puzzle(puzzle)))
            }
            Choice::Editor(None) => Ok(Box::new(Editor::new(self.home.clone()))),
            Choice::Editor(Some(moon_level)) => self.read_then(moon_level, Catalogue::editor),
            Choice::Finale(next) => {
                let best_win = |level: &_| lists::best_turns(&self.home, level);
                Ok(Box::new(Finale::new(best_win, self.opener(*next))))
            }
            Choice::Rover(level) => self.rover(&level),
            Choice::NewPlanet => self.rover(&RoverLevel::Generated(short_seed())),
            Choice::RobotsLevel(level) => self.robots_level(level),
            Choice::RobotsFile(path) => self.robots_file(&path),
            Choice::Saved(stored) => self.saved(Stored::clone(&stored)),
        }
    }

    /// Makes a screen of a game. It is saved under `name`, and `next` is the level that follows.
    fn game<V: View + 'static>(
        &self,
        session: Session<V>,
        name: &str,
        start: Start,
        next: Option<Choice>,
    ) -> Opened {
        let mut session = session.followed_by(next.map(|next| self.opener(next)));
        let saves = || store::of_level(&self.home, &session.level_text()).into_iter();
        let stored = match start {
            Start::From(stored) => Some(stored),
            // A recorded game goes on from its own turns, and must not be saved twice.
            _ if !session.commands().is_empty() => {
                let moves = session.to_save(name).moves;
                saves().find(|stored| stored.save.moves == moves && stored.save.undone == 0)
            }
            Start::WhereLeft if !self.starts_afresh => {
                saves().find(|stored| stored.save.is_unfinished())
            }
            Start::WhereLeft | Start::New => None,
        };
        let resumed = stored.filter(|stored| {
            session.resume(&stored.save).inspect_err(|_| self.home.set_aside(&stored.path)).is_ok()
        });
        session.save_in(self.home.clone(), name, resumed);
        if self.watches {
            session.watch();
        }
        Ok(Box::new(session))
    }

    fn saved(&self, stored: Stored) -> Opened {
        match GameId::parse(stored.save.game.as_ref()) {
            Some(GameId::Moonlander) => self.saved_moonlander(stored),
            Some(GameId::Rover) => self.saved_rover(stored),
            Some(GameId::Robots) => self.saved_robots(stored),
            None => Err(Error::at(&stored.save.game, "there is no such game")),
        }
    }

    fn opener(&self, choice: Choice) -> Opener {
        let catalogue = Catalogue { watches: false, starts_afresh: false, ..self.clone() };
        Box::new(move || catalogue.open(choice.clone()))
    }

    fn cursor(&self, list: List) -> Cursor {
        self.cursors.borrow_mut().entry(list).or_default().clone()
    }

    fn menu(&self, list: List) -> Menu {
        let catalogue = self.clone();
        let items = move || {
            lists::rows(list, &catalogue.home)
                .into_iter()
                .map(|row| catalogue.item(list, row))
                .collect()
        };
        let mut menu = Menu::new(lists::heading(list), self.cursor(list), Box::new(items));
        menu.is_first = list == List::Games;
        menu
    }

    fn item(&self, list: List, Row { id, name, about, progress, is_won, choice }: Row) -> Item {
        let edit = match &choice {
            Choice::Moonlander(moon_level) => {
                Some(self.opener(Choice::Editor(Some(moon_level.clone()))))
            }
            _ => None,
        };
        let (rename, delete): (Option<Rename>, Option<Delete>) = match choice.clone() {
            Choice::Moonlander(MoonLevel::Own(path)) => {
                let renamed = path.clone();
                (
                    Some(Box::new(move |name| own_levels::rename(&renamed, name))),
                    Some(Box::new(move || own_levels::delete(&path))),
                )
            }
            Choice::Saved(stored) if list == List::Saves => {
                (None, Some(Box::new(move || stored.delete())))
            }
            _ => (None, None),
        };
        let open = self.opener(choice);
        Item { id, name, about, progress, is_won, open, edit, rename, delete }
    }
}

fn lists_before(choice: &Choice) -> Vec<List> {
    let game = match choice {
        Choice::List(List::Games) => return Vec::new(),
        Choice::List(_) => return vec![List::Games],
        Choice::Rover(_) | Choice::NewPlanet => GameId::Rover,
        Choice::RobotsLevel(_) | Choice::RobotsFile(_) => GameId::Robots,
        _ => GameId::Moonlander,
    };
    let mut lists = vec![List::Games, List::Levels(game)];
    if let Choice::Moonlander(MoonLevel::Source(Source::BuiltIn(level))) = choice {
        if let Some(place) = Place::of(level.name) {
            lists.push(List::Chapter(place.chapter));
        }
    }
    lists
}
