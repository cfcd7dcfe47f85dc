//! Opens a level of Moonlander, to play or to edit.

use std::path::Path;

use super::{Catalogue, Start};
use crate::error::{Error, Result};
use crate::level_file::{Level, LevelFile, Warning};
use crate::levels::{CHAPTERS, Source};
use crate::names::{MoonLevel, Puzzle};
use crate::play::choice::{self, Choice, GameId, List};
use crate::play::games::moonlander::{self, Editor, Generating, Origin, Place};
use crate::play::shell::saving::store::Stored;
use crate::play::shell::screen::Opened;

/// A level that has been read or generated.
pub(super) struct Loaded {
    id: MoonLevel,
    level: Level,
    origin: Origin,
}

type Open = fn(&Catalogue, Loaded) -> Opened;

impl Catalogue {
    /// Reads the level and passes it to `open`.
    pub(super) fn read_then(&self, id: MoonLevel, open: Open) -> Opened {
        let (level, origin) = match &id {
            &MoonLevel::Puzzle(puzzle) => return self.generate_then(id, puzzle, open),
            &MoonLevel::Daily(date) => return self.generate_then(id, Puzzle::of_day(date), open),
            MoonLevel::Source(Source::BuiltIn(_)) => (read(&id)?, Origin::BuiltIn),
            MoonLevel::Source(Source::File(path)) => (read(&id)?, Origin::File(path.clone())),
            MoonLevel::Own(path) => {
                let name = id.title();
                let loaded = self.home.load(path, |text| Level::read(&name, text));
                let (level, slot) =
                    loaded.ok_or(Error::at(&name, "that level cannot be opened any more"))?;
                (level, Origin::Own(slot))
            }
        };
        self.warnings.borrow_mut().extend(level.warnings.iter().map(Warning::without_file));
        open(self, Loaded { id, level, origin })
    }

    /// Shows a waiting screen, which the player can leave.
    fn generate_then(&self, id: MoonLevel, puzzle: Puzzle, open: Open) -> Opened {
        let catalogue = self.clone();
        let title = id.title();
        let open_text = move |text: &str| {
            let level = Level::read(&id.title(), text.as_bytes())?;
            open(&catalogue, Loaded { id: id.clone(), level, origin: Origin::BuiltIn })
        };
        let Puzzle { difficulty, seed } = puzzle;
        Ok(Box::new(Generating::new(title, difficulty, seed, Box::new(open_text))))
    }

    pub(super) fn editor(&self, Loaded { id, level, origin }: Loaded) -> Opened {
        let name = choice::stem(Path::new(&id.title()));
        Ok(Box::new(Editor::open(self.home.clone(), &name, &level, origin)))
    }

    pub(super) fn moonlander(&self, Loaded { id, level, .. }: Loaded) -> Opened {
        self.moonlander_game(&id.title(), level, Start::WhereLeft)
    }

    pub(super) fn saved_moonlander(&self, stored: Stored) -> Opened {
        let name = stored.save.name.clone();
        let (_, text) = stored.level()?;
        self.moonlander_game(&name, Level::read(&name, &text)?, Start::From(stored))
    }

    /// A built-in level also gets its par and its next level, and the menus' cursors move to it.
    fn moonlander_game(&self, title: &str, level: Level, start: Start) -> Opened {
        let place = Place::of(title).filter(|place| {
            let built_in = Level::read(title, place.level().text.as_bytes());
            built_in.is_ok_and(|built_in| built_in.set_up == level.set_up)
        });
        let next = match (place, MoonLevel::parse(title)) {
            (Some(place), _) => {
                self.point_menus_at(place);
                after(place)
            }
            (_, Some(MoonLevel::Puzzle(puzzle))) => Some(Choice::NewPuzzle(puzzle.difficulty)),
            (_, Some(MoonLevel::Daily(date))) => {
                Some(Choice::NewPuzzle(Puzzle::of_day(date).difficulty))
            }
            _ => None,
        };
        self.game(moonlander::open(title, level, place), &choice::save_name(title), start, next)
    }

    fn point_menus_at(&self, place: Place) {
        self.cursor(List::Levels(GameId::Moonlander))
            .replace(Some(CHAPTERS[place.chapter].name.to_owned()));
        self.cursor(List::Chapter(place.chapter)).replace(Some(place.level().name.to_owned()));
    }
}

fn read(id: &MoonLevel) -> Result<Level> {
    Level::from_file(LevelFile::read_or_redirect(&id.title(), id.text()?)?)
}

fn after(place: Place) -> Option<Choice> {
    let next = Choice::Moonlander(MoonLevel::Source(Source::BuiltIn(place.next()?.level())));
    Some(if place.ends_campaign() { Choice::Finale(Box::new(next)) } else { next })
}
