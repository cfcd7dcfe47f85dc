//! Turns a `Choice` into a screen: a menu, a game or the editor. It also holds the settings and
//! the data folder, which all the screens share. Each game's levels are opened in its own file.

mod moonlander;
mod robots;
mod rover;

use std::rc::Rc;

use super::choice::{Choice, GameId, List, Purpose};
use super::games::moonlander::{BLANK_LEVEL, Origin};
use super::menu::{Cursors, Menu};
use super::saving::autosave::Autosave;
use super::saving::home::Home;
use super::saving::store::{self, LevelFolder, Stored};
use super::shell::screen::Screen;
use super::shell::session::{SavePlace, Session, View};
use crate::error::{Error, Result};

type Opened = Result<Box<dyn Screen>>;

#[derive(Default)]
pub struct Catalogue {
    pub autosave: Rc<Autosave>,
    /// Without one, each game of Robots gets a fresh seed.
    pub seed: Option<u64>,
    /// For a recording of Robots that does not give it.
    pub first_level: Option<u16>,
    /// The level that the command line names starts from its beginning, even if an unfinished
    /// game of it was saved.
    pub starts_afresh: bool,
    /// The game that the command line names begins as a replay.
    pub watches: bool,
    pub cursors: Cursors,
}

impl Catalogue {
    pub fn home(&self) -> &Rc<Home> {
        &self.autosave.home
    }

    /// Opens what a screen has asked for.
    pub fn open_next(&mut self, choice: Choice) -> Opened {
        // A generated puzzle may still be the one that the command line named.
        if !matches!(choice, Choice::Generated { .. }) {
            self.starts_afresh = false;
            self.watches = false;
        }
        self.open(choice)
    }

    pub fn open(&self, choice: Choice) -> Opened {
        match choice {
            Choice::List(list) => {
                Ok(Box::new(Menu::new(list, self.home().clone(), self.cursors.clone())))
            }
            Choice::Moonlander(level) => self.moonlander(level, Purpose::Play),
            Choice::Generated { title, text, purpose } => {
                self.play_or_edit(&title, text.into(), Origin::BuiltIn, purpose)
            }
            Choice::Editor(None) => {
                self.play_or_edit("level", BLANK_LEVEL.into(), Origin::BuiltIn, Purpose::Edit)
            }
            Choice::Editor(Some(level)) => self.moonlander(level, Purpose::Edit),
            Choice::Draft(text) => self.draft(&text),
            Choice::Rover(level) => self.rover(&level),
            Choice::RobotsLevel(level) => self.robots_level(level),
            Choice::RobotsFile(path) => self.robots_file(&path),
            Choice::Saved(stored) => self.saved(Stored::clone(&stored)),
        }
    }

    /// Makes a screen of a game, which is saved under `name`. It goes on from the `chosen` save, or
    /// else from the level's unfinished game, if there is one.
    fn game<V: View + 'static>(
        &self,
        mut session: Session<V>,
        name: &str,
        chosen: Option<Stored>,
    ) -> Opened {
        let level = session.level_text();
        let saves = || store::of_level(self.home(), &level).into_iter();
        let stored = match chosen {
            Some(stored) => Some(stored),
            // A recorded game goes on from its own turns, and must not be saved twice.
            None if !session.commands().is_empty() => {
                let moves = session.to_save(name).moves;
                saves().find(|stored| stored.save.moves == moves && stored.save.undone == 0)
            }
            // Each game of Robots has a seed of its own.
            None if self.starts_afresh || V::ID == GameId::Robots => None,
            None => saves().find(|stored| stored.save.is_unfinished()),
        };
        let resumed = stored.filter(|stored| {
            session
                .resume(&stored.save)
                .inspect_err(|_| self.home().set_aside(&stored.path))
                .is_ok()
        });
        let file = resumed.map(|stored| stored.path);
        let folder = LevelFolder::of(self.home(), &level);
        session.save_place = folder.map(|folder| SavePlace { folder, name: name.to_owned(), file });
        session.autosave = self.autosave.clone();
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

    fn move_cursor(&self, list: List, row: &str) {
        self.cursors.borrow_mut().insert(list, row.to_owned());
    }
}
