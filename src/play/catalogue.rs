//! Turns a `Choice` into a screen: a menu, a game or the editor. It also holds the settings and
//! the data folder, which all the screens share.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::{env, fs};

use super::choice::{Choice, GameId, List, MoonLevel, Puzzle};
use super::games::moonlander::{self, Editor, Finale, OWN_LEVELS, Origin, Place};
use super::games::{robots, rover};
use super::lists::{self, Row};
use super::memory::{self, unfinished_folder};
use super::shell::home::Home;
use super::shell::menu::{Cursor, Item, Menu};
use super::shell::screen::{Opened, Opener};
use super::shell::session::{Session, View};
use super::shell::stack::{Stack, Warnings};
use crate::error::{Error, Result, at};
use crate::levels::{CHAPTERS, Kind, MOST_LEVEL_BYTES, ROVER, Source};
use crate::moonlander::level::Level;
use crate::moonlander::level::Warning;
use crate::random::fresh_seed;
use crate::rover::{generate, level, planet::Size};
use crate::solve::generate::puzzle;
use crate::text::read_file;

/// The subfolder of the data folder for generated planets.
const PLANETS: &str = "planets";
/// Random seeds stay below this, so that a name such as `hard-4821` is easy to tell a friend.
const SHORT_SEEDS: u64 = 10_000;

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

impl Catalogue {
    /// Opens the choice on top of the menus that lead to it, so that leaving it goes back to them.
    pub fn stack(&self, choice: Choice) -> Result<Stack> {
        let lists = lists_before(&choice).into_iter().map(|list| self.open(Choice::List(list)));
        let mut screens = lists.collect::<Result<Vec<_>>>()?;
        screens.push(self.open(choice)?);
        Ok(Stack::new(screens, self.home.clone(), self.warnings.clone(), memory::remember))
    }

    fn open(&self, choice: Choice) -> Opened {
        match choice {
            Choice::List(list) => Ok(Box::new(self.menu(list))),
            Choice::Moonlander(moon_level) => self.moonlander(&moon_level),
            Choice::NewPuzzle(difficulty) => self.moonlander(&MoonLevel::Puzzle(Puzzle {
                difficulty,
                seed: fresh_seed() % SHORT_SEEDS,
            })),
            Choice::Editor(None) => Ok(Box::new(Editor::new(self.home.clone()))),
            Choice::Editor(Some(moon_level)) => {
                let origin = match &moon_level {
                    MoonLevel::Source(Source::File(path)) => Origin::File(path.clone()),
                    MoonLevel::Own(_) => Origin::Own,
                    _ => Origin::BuiltIn,
                };
                Ok(Box::new(Editor::open(
                    self.home.clone(),
                    &stem(&moon_level.title()),
                    &self.read(&moon_level)?,
                    origin,
                )))
            }
            Choice::Finale(next) => {
                let best_win = |level: &_| lists::best_turns(&self.home, level);
                Ok(Box::new(Finale::new(best_win, self.opener(*next))))
            }
            Choice::Rover(source) => self.rover(&source),
            Choice::Planet(seed) => self.planet(seed.unwrap_or(fresh_seed() % SHORT_SEEDS)),
            Choice::RobotsLevel(level) => {
                let seed = self.seed.unwrap_or_else(fresh_seed);
                self.game(
                    robots::open_level(level, seed),
                    &format!("level-{level}-seed-{seed}"),
                    None,
                )
            }
            Choice::RobotsFile(path) => {
                let name = path.display().to_string();
                let text = read_file(&path, MOST_LEVEL_BYTES)?;
                let session = if Kind::RobotsRecording.fits(&text) {
                    robots::resume(&name, &text, self.seed, self.first_level)
                        .map_err(Kind::RobotsRecording.or_redirect(&path))?
                } else {
                    robots::open_map(&path, self.seed.unwrap_or_else(fresh_seed))?
                };
                self.game(session, &file_key(&path), None)
            }
            Choice::Unfinished(game, name) => self.unfinished(game, &name),
        }
    }

    /// Makes a screen of a game. It is saved under `name`, and `next` is the level that follows.
    fn game<V: View + 'static>(
        &self,
        session: Session<V>,
        name: &str,
        next: Option<Choice>,
    ) -> Opened {
        let mut session = session.kept_as(name).followed_by(next.map(|next| self.opener(next)));
        if self.watches {
            session.watch();
        }
        Ok(Box::new(session))
    }

    fn load_unfinished<T>(
        &self,
        game: GameId,
        name: &str,
        read: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Option<T> {
        self.home.load(&unfinished_folder(game.word()), name, read)
    }

    fn unfinished(&self, game: GameId, name: &str) -> Opened {
        let opened = match game {
            GameId::Moonlander => {
                let level = self.load_unfinished(game, name, |text| Level::read(name, text));
                level.map(|level| self.moonlander_game(name, name, level))
            }
            GameId::Rover => {
                let session = self.load_unfinished(game, name, |text| rover::resume(name, text));
                session.map(|session| self.game(session, name, planet_after(name)))
            }
            GameId::Robots => {
                let session =
                    self.load_unfinished(game, name, |text| robots::resume(name, text, None, None));
                session.map(|session| self.game(session, name, None))
            }
        };
        opened.unwrap_or_else(|| Err(Error::at(name, "that game cannot be opened any more")))
    }

    fn read(&self, moon_level: &MoonLevel) -> Result<Level> {
        let name = moon_level.title();
        let level = match moon_level {
            MoonLevel::Source(source) => crate::moonlander::level::open(source),
            &MoonLevel::Puzzle(Puzzle { difficulty, seed }) => {
                Level::read(&name, puzzle(difficulty, seed).as_bytes())
            }
            MoonLevel::Own(_) => {
                let level = self.home.load(OWN_LEVELS, &name, |text| Level::read(&name, text));
                level.ok_or(Error::at(&name, "that level cannot be opened any more"))
            }
        }?;
        self.warnings.borrow_mut().extend(level.warnings.iter().map(Warning::without_file));
        Ok(level)
    }

    fn moonlander(&self, moon_level: &MoonLevel) -> Opened {
        let title = moon_level.title();
        let mut level = self.read(moon_level)?;
        let name = if let MoonLevel::Source(Source::File(path)) = moon_level {
            file_key(path)
        } else {
            title.clone()
        };
        if !self.starts_afresh && level.commands.is_empty() {
            let saved =
                self.load_unfinished(GameId::Moonlander, &name, |text| Level::read(&name, text));
            if let Some(saved) = saved.filter(|saved| saved.set_up == level.set_up) {
                level = saved;
            }
        }
        self.moonlander_game(&title, &name, level)
    }

    /// A built-in level also gets its par and its next level, and the menus' cursors move to it.
    fn moonlander_game(&self, title: &str, name: &str, level: Level) -> Opened {
        let place = Place::of(name);
        let next = match place {
            Some(place) => {
                self.point_menus_at(place);
                self.after(place)
            }
            None => Puzzle::parse(name).map(|puzzle| Choice::NewPuzzle(puzzle.difficulty)),
        };
        self.game(moonlander::open(title, level, place), name, next)
    }

    fn point_menus_at(&self, place: Place) {
        self.cursor(List::Levels(GameId::Moonlander))
            .replace(Some(CHAPTERS[place.chapter].name.to_owned()));
        self.cursor(List::Chapter(place.chapter)).replace(Some(place.level().name.to_owned()));
    }

    fn after(&self, place: Place) -> Option<Choice> {
        let next = Choice::Moonlander(MoonLevel::Source(Source::BuiltIn(place.next()?.level())));
        Some(if place.ends_campaign() { Choice::Finale(Box::new(next)) } else { next })
    }

    fn rover(&self, source: &Source) -> Opened {
        let name = match source {
            Source::File(path) => file_key(path),
            Source::BuiltIn(level) => level.name.to_owned(),
        };
        if let Source::File(path) = source {
            let session = match read_file(path, MOST_LEVEL_BYTES) {
                Ok(text) if Kind::RoverRecording.fits(&text) => {
                    rover::resume(&source.name(), &text)
                        .map_err(Kind::RoverRecording.or_redirect(path))?
                }
                _ => rover::open(source)?,
            };
            return self.game(session, &name, None);
        }
        self.cursor(List::Levels(GameId::Rover)).replace(Some(name.clone()));
        let saved = if self.starts_afresh {
            None
        } else {
            self.load_unfinished(GameId::Rover, &name, |text| rover::resume(&name, text))
        };
        let session = match saved {
            Some(session) => session,
            None => rover::open(source)?,
        };
        self.game(session, &name, planet_after(&name))
    }

    /// Generates a planet and writes it to a file, because a recording names its planet by path.
    fn planet(&self, seed: u64) -> Opened {
        let name = format!("planet-{seed}");
        let mut text = Vec::new();
        let planet = generate::planet(
            format!("Planet {seed}"),
            Size::new(32, 20).map_err(Error::Failed)?,
            seed,
        );
        level::write(&planet, &mut text).map_err(at(&name))?;
        let is_kept = self.home.load(PLANETS, &name, |kept| Ok(kept == text)) == Some(true)
            || self.home.save(PLANETS, &name, &String::from_utf8_lossy(&text));
        let path = match self.home.path(PLANETS, &name).filter(|_| is_kept) {
            Some(path) => path,
            None => {
                let path =
                    env::temp_dir().join(format!("moonlander-{name}-{:x}.txt", fresh_seed()));
                fs::write(&path, text).map_err(at(path.display()))?;
                path
            }
        };
        self.game(rover::open(&Source::File(path))?, &name, Some(Choice::Planet(None)))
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
        Item { name, about, progress, is_won, open: self.opener(choice), edit }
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

fn planet_after(name: &str) -> Option<Choice> {
    ROVER
        .iter()
        .skip_while(|level| level.name != name)
        .nth(1)
        .map(|level| Choice::Rover(Source::BuiltIn(level)))
}

fn stem(path: &str) -> String {
    Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The name to save a file's game under. The prefix keeps it from clashing with a built-in level.
fn file_key(path: &Path) -> String {
    format!("file-{}", stem(&path.to_string_lossy()))
}
