//! Turns a `Choice` into a screen: a menu, a game or the editor. It also holds the settings and
//! the data folder, which all the screens share. Each game's levels are opened in its own file.

mod moonlander;
mod robots;
mod rover;

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use super::choice::{Choice, GameId, List, SHORT_SEEDS};
use super::games::moonlander::{Editor, Finale, Place};
use super::lists::{self, Row};
use super::own_levels;
use super::shell::menu::{Cursor, Delete, Item, Menu, Rename};
use super::shell::saving::home::Home;
use super::shell::saving::progress::{self, Save};
use super::shell::saving::recording::SetUp;
use super::shell::screen::{Opened, Opener, Screen};
use super::shell::session::{Session, View};
use super::shell::stack::{Stack, Warnings};
use crate::error::{Error, Result};
use crate::levels::Source;
use crate::names::{MoonLevel, Puzzle};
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
    From(Save),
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
            Choice::Rover(source) => self.rover(&source),
            Choice::Planet(seed) => self.generated_planet(seed.unwrap_or_else(short_seed)),
            Choice::RobotsLevel(level) => self.robots_level(level),
            Choice::RobotsFile(path) => self.robots_file(&path),
            Choice::Unfinished(game, path) => self.unfinished(game, &path),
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
        let level = session.level_id(name)?;
        let recorded = session.recording().filter(|recording| recording.has_turns);
        let save = match (start, recorded) {
            (Start::From(save), _) => Some(save),
            // A recorded game goes on from its own turns, and must not be saved twice.
            (_, Some(recording)) => progress::unfinished_copy(&self.home, &level, &recording),
            (Start::WhereLeft, None) if !self.starts_afresh => {
                progress::unfinished(&self.home, &level)
            }
            (Start::WhereLeft | Start::New, None) => None,
        };
        match save {
            Some(save) => session.resume(self.home.clone(), level, save)?,
            None => session.save_as(self.home.clone(), level),
        }
        if self.watches {
            session.watch();
        }
        Ok(Box::new(session))
    }

    fn unfinished(&self, game: GameId, path: &Path) -> Opened {
        let name = progress::level_name(path);
        let save = progress::load(&self.home, lists::format(game), path)
            .ok_or_else(|| Error::at(&name, "that game cannot be opened any more"))?;
        if let SetUp::File(file) = &save.set_up {
            check_present(file)?;
        }
        match game {
            GameId::Moonlander => self.unfinished_moonlander(&name, save),
            GameId::Rover => self.unfinished_rover(&name, save),
            GameId::Robots => self.unfinished_robots(&name, save),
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
            lists::rows(list, &catalogue.home).into_iter().map(|row| catalogue.item(row)).collect()
        };
        let mut menu = Menu::new(lists::heading(list), self.cursor(list), Box::new(items));
        menu.is_first = list == List::Games;
        menu
    }

    fn item(&self, Row { name, about, progress, is_won, choice }: Row) -> Item {
        let edit = match &choice {
            Choice::Moonlander(moon_level) => {
                Some(self.opener(Choice::Editor(Some(moon_level.clone()))))
            }
            _ => None,
        };
        let own_level = match &choice {
            Choice::Moonlander(MoonLevel::Own(path)) => Some(path.clone()),
            _ => None,
        };
        let rename = own_level
            .clone()
            .map(|path| -> Rename { Box::new(move |name| own_levels::rename(&path, name)) });
        let delete =
            own_level.map(|path| -> Delete { Box::new(move || own_levels::delete(&path)) });
        let open = self.opener(choice);
        Item { id: name.clone(), name, about, progress, is_won, open, edit, rename, delete }
    }
}

fn lists_before(choice: &Choice) -> Vec<List> {
    let game = match choice {
        Choice::List(List::Games) => return Vec::new(),
        Choice::List(_) => return vec![List::Games],
        Choice::Rover(_) | Choice::Planet(_) => GameId::Rover,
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

/// The file's name comes first, because the screen has room for only the start of a long message.
fn check_present(file: &Path) -> Result<()> {
    if file.exists() {
        return Ok(());
    }
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let folder = file.parent().unwrap_or(file).display();
    Err(Error::Failed(format!("{name} is missing. To continue, put it back in {folder}")))
}
