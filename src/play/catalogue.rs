//! Turns a `Choice` into a screen: a menu, a game or the editor. It also holds the settings and
//! the data folder, which all the screens share.

use std::path::Path;
use std::rc::Rc;

use super::choice::{self, Choice, GameId, List, Purpose};
use super::games::moonlander::{self, BLANK_LEVEL, Document, Editor, Generating, Place};
use super::games::robots::script::{FirstField, GameOptions};
use super::games::{robots, rover};
use super::menu::{Cursors, Menu};
use super::saving::autosave::Autosave;
use super::saving::home::Home;
use super::saving::store::{self, LevelFolder, Stored};
use super::shell::screen::Screen;
use super::shell::session::{Session, View};
use crate::error::{Error, Result};
use crate::level_file::Level;
use crate::levels::{CHAPTERS, Kind, MOST_LEVEL_BYTES, ROVER};
use crate::names::{MoonLevel, Puzzle, RoverLevel};
use crate::random::fresh_seed;
use crate::robots::game::LAST_LEVEL;
use crate::rover::level::Axes;
use crate::text::read_file;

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
        if !matches!(choice, Choice::Text { .. }) {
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
            Choice::Text { title, text, purpose } => {
                self.moonlander_text(&title, text.into(), None, purpose)
            }
            Choice::Editor(None) => {
                self.moonlander_text("level", BLANK_LEVEL.into(), None, Purpose::Edit)
            }
            Choice::Editor(Some(level)) => self.moonlander(level, Purpose::Edit),
            Choice::Rover(level) => self.rover(&level),
            Choice::RobotsLevel(level) => {
                self.new_robots(FirstField::Level(level), &format!("level-{level}"))
            }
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
        let mut stored = match chosen {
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
        if let Some(damaged) = stored.take_if(|stored| !session.resume(&stored.save)) {
            self.home().set_aside(&damaged.path);
        }
        session.save_folder = LevelFolder::of(self.home(), &level);
        session.save_name = name.to_owned();
        session.save_file = stored.map(|stored| stored.path);
        session.autosave = self.autosave.clone();
        if self.watches {
            session.watch();
        }
        Ok(Box::new(session))
    }

    fn saved(&self, stored: Stored) -> Opened {
        let (path, text) = stored.level()?;
        let name = &stored.save.name.clone();
        match GameId::parse(stored.save.game.as_ref()) {
            Some(GameId::Moonlander) => {
                self.moonlander_game(name, Level::read(name, &text)?, Some(stored))
            }
            Some(GameId::Rover) => {
                // A planet of ours is opened by its name, so that a recording of it needs no file.
                let ours = RoverLevel::parse(name).filter(|level| {
                    level.load(Axes::RowFirst).is_ok_and(|ours| ours.to_string().as_bytes() == text)
                });
                self.planet(&ours.unwrap_or(RoverLevel::File(path)), name, Some(stored))
            }
            Some(GameId::Robots) => {
                let (seed, _) = robots::script::read_moves(&stored.save.moves)?;
                let level = (1..=LAST_LEVEL).find(|&level| robots::level_text(level) == text);
                let start = level.map_or(FirstField::Map(path), FirstField::Level);
                self.game(robots::open(GameOptions { seed, start }, "")?, name, Some(stored))
            }
            None => Err(Error::at(&stored.save.game, "there is no such game")),
        }
    }

    fn move_cursor(&self, list: List, row: &str) {
        self.cursors.borrow_mut().insert(list, row.to_owned());
    }

    fn moonlander(&self, id: MoonLevel, purpose: Purpose) -> Opened {
        let title = id.title();
        if let Some(puzzle) = puzzle_of(&id) {
            return Ok(Box::new(Generating::new(title, puzzle, purpose)));
        }
        self.moonlander_text(&title, id.text()?, Some(id), purpose)
    }

    fn moonlander_text(
        &self,
        title: &str,
        text: Vec<u8>,
        source: Option<MoonLevel>,
        purpose: Purpose,
    ) -> Opened {
        let level = Level::read(title, &text)?;
        for warning in &level.warnings {
            self.home().notify(warning.clone());
        }
        match purpose {
            Purpose::Play => self.moonlander_game(title, level, None),
            Purpose::Try => {
                let mut session = moonlander::open(title, level, None);
                session.autosave = self.autosave.clone();
                Ok(Box::new(session))
            }
            Purpose::Edit => {
                let document = Document::new(title, text, level, source);
                Ok(Box::new(Editor::new(self.home().clone(), document)))
            }
        }
    }

    /// A built-in level also gets its par and its next level, and the menus' cursors move to it.
    fn moonlander_game(&self, title: &str, level: Level, chosen: Option<Stored>) -> Opened {
        let place = Place::of(title).filter(|place| {
            let built_in = Level::read(title, place.level.text.as_bytes());
            built_in.is_ok_and(|built_in| built_in.set_up == level.set_up)
        });
        let mut session = moonlander::open(title, level, place);
        if let Some(place) = place {
            self.move_cursor(List::Levels(GameId::Moonlander), CHAPTERS[place.chapter].name);
            self.move_cursor(List::Chapter(place.chapter), title);
            session.closing_line = place.closing_line();
            let next = place.next().map(|next| MoonLevel::BuiltIn(next.level));
            session.next = next.map(Choice::Moonlander);
        } else if let Some(puzzle) = MoonLevel::parse(title).as_ref().and_then(puzzle_of) {
            session.next = Some(Choice::new_puzzle(puzzle.difficulty));
        }
        self.game(session, &choice::save_name(title), chosen)
    }

    /// A planet, or a recording.
    fn rover(&self, level: &RoverLevel) -> Opened {
        if let RoverLevel::File(path) = level {
            let text = read_file(path, MOST_LEVEL_BYTES).ok();
            if let Some(text) = text.filter(|text| Kind::RoverRecording.fits(text)) {
                let session = rover::script::read(&level.name(), &text)
                    .and_then(|script| rover::open(&script.planet?, script.commands))
                    .map_err(Kind::RoverRecording.or_redirect(path))?;
                return self.game(session, &choice::save_name(path), None);
            }
        }
        self.planet(level, &choice::save_name(level.name()), None)
    }

    fn planet(&self, level: &RoverLevel, name: &str, chosen: Option<Stored>) -> Opened {
        let mut session = rover::open(level, Vec::new())?;
        session.next = match level {
            RoverLevel::BuiltIn(_) => {
                self.move_cursor(List::Levels(GameId::Rover), name);
                let next = ROVER.iter().skip_while(|level| level.name != name).nth(1);
                next.map(|level| Choice::Rover(RoverLevel::BuiltIn(level)))
            }
            RoverLevel::File(_) => None,
            RoverLevel::Generated(_) => Some(Choice::new_planet()),
        };
        self.game(session, name, chosen)
    }

    fn new_robots(&self, start: FirstField, name: &str) -> Opened {
        let options = GameOptions { seed: self.seed.unwrap_or_else(fresh_seed), start };
        self.game(robots::open(options, "")?, name, None)
    }

    /// A map, or a recording.
    fn robots_file(&self, path: &Path) -> Opened {
        let text = read_file(path, MOST_LEVEL_BYTES)?;
        if !Kind::RobotsRecording.fits(&text) {
            return self.new_robots(FirstField::Map(path.to_owned()), &choice::save_name(path));
        }
        let session =
            robots::script::read(&path.display().to_string(), &text, self.seed, self.first_level)
                .and_then(|(options, keys)| robots::open(options, &keys))
                .map_err(Kind::RobotsRecording.or_redirect(path))?;
        self.game(session, &choice::save_name(path), None)
    }
}

fn puzzle_of(level: &MoonLevel) -> Option<Puzzle> {
    match *level {
        MoonLevel::Puzzle(puzzle) => Some(puzzle),
        MoonLevel::Daily(date) => Some(Puzzle::of_day(date)),
        MoonLevel::File(_) | MoonLevel::BuiltIn(_) | MoonLevel::Own(_) => None,
    }
}
