//! Opens a level of Moonlander, to play or to edit.

use std::path::Path;

use super::{Catalogue, Opened};
use crate::error::at;
use crate::guarded_file::GuardedFile;
use crate::level_file::{Level, LevelFile};
use crate::levels::{CHAPTERS, Source};
use crate::names::{MoonLevel, Puzzle};
use crate::play::choice::{self, Choice, GameId, List, Purpose};
use crate::play::games::moonlander::{self, Document, Editor, Generating, Origin, Place};
use crate::play::saving::store::Stored;

impl Catalogue {
    pub(super) fn moonlander(&self, id: MoonLevel, purpose: Purpose) -> Opened {
        let title = id.title();
        if let Some(puzzle) = puzzle_of(&id) {
            return Ok(Box::new(Generating::new(title, puzzle, purpose)));
        }
        let origin = match &id {
            MoonLevel::Source(Source::File(path)) => Origin::File(path.clone()),
            MoonLevel::Own(path) => Origin::Own(GuardedFile::read(path).map_err(at(&title))?),
            _ => Origin::BuiltIn,
        };
        self.play_or_edit(&title, id.text()?, origin, purpose)
    }

    pub(super) fn play_or_edit(
        &self,
        title: &str,
        text: Vec<u8>,
        origin: Origin,
        purpose: Purpose,
    ) -> Opened {
        let level = Level::from_file(LevelFile::read_or_redirect(title, text)?)?;
        for warning in &level.warnings {
            self.home().notify(warning.without_file());
        }
        match purpose {
            Purpose::Play => self.moonlander_game(title, level, None),
            Purpose::Edit => {
                let document = Document::new(&choice::stem(Path::new(title)), level, origin);
                Ok(Box::new(Editor::new(self.home().clone(), document)))
            }
        }
    }

    /// A game of the level in the editor is recorded, but not saved.
    pub(super) fn draft(&self, text: &str) -> Opened {
        let mut session =
            moonlander::open("your level", Level::read("your level", text.as_bytes())?, None);
        session.autosave = self.autosave.clone();
        Ok(Box::new(session))
    }

    pub(super) fn saved_moonlander(&self, stored: Stored) -> Opened {
        let name = stored.save.name.clone();
        let (_, text) = stored.level()?;
        self.moonlander_game(&name, Level::read(&name, &text)?, Some(stored))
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
            let next = place.next().map(|next| MoonLevel::Source(Source::BuiltIn(next.level)));
            session.next = next.map(Choice::Moonlander);
        } else if let Some(puzzle) = MoonLevel::parse(title).as_ref().and_then(puzzle_of) {
            session.next = Some(Choice::new_puzzle(puzzle.difficulty));
        }
        self.game(session, &choice::save_name(title), chosen)
    }
}

fn puzzle_of(level: &MoonLevel) -> Option<Puzzle> {
    match *level {
        MoonLevel::Puzzle(puzzle) => Some(puzzle),
        MoonLevel::Daily(date) => Some(Puzzle::of_day(date)),
        MoonLevel::Source(_) | MoonLevel::Own(_) => None,
    }
}
