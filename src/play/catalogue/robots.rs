//! Opens a game of Robots. A level or a map always begins a new game, with a seed of its own.

use std::path::Path;

use super::{Catalogue, Opened};
use crate::levels::{Kind, MOST_LEVEL_BYTES};
use crate::play::choice;
use crate::play::games::robots;
use crate::play::games::robots::script::{self, FirstField, GameOptions};
use crate::play::saving::store::Stored;
use crate::random::fresh_seed;
use crate::robots::game::LAST_LEVEL;
use crate::text::read_file;

impl Catalogue {
    pub(super) fn robots_level(&self, level: u16) -> Opened {
        self.new_robots(FirstField::Level(level), &format!("level-{level}"))
    }

    fn new_robots(&self, start: FirstField, name: &str) -> Opened {
        let options = GameOptions { seed: self.seed.unwrap_or_else(fresh_seed), start };
        self.game(robots::open(options, "")?, name, None)
    }

    /// A map, or a recording.
    pub(super) fn robots_file(&self, path: &Path) -> Opened {
        let text = read_file(path, MOST_LEVEL_BYTES)?;
        if !Kind::RobotsRecording.fits(&text) {
            return self.new_robots(FirstField::Map(path.to_owned()), &choice::save_name(path));
        }
        let session = script::read(&path.display().to_string(), &text, self.seed, self.first_level)
            .and_then(|(options, keys)| robots::open(options, &keys))
            .map_err(Kind::RobotsRecording.or_redirect(path))?;
        self.game(session, &choice::save_name(path), None)
    }

    pub(super) fn saved_robots(&self, stored: Stored) -> Opened {
        let (path, text) = stored.level()?;
        let (seed, _) = script::read_moves(&stored.save.moves)?;
        let level = (1..=LAST_LEVEL).find(|&level| robots::level_text(level) == text);
        let options =
            GameOptions { seed, start: level.map_or(FirstField::Map(path), FirstField::Level) };
        self.game(robots::open(options, "")?, &stored.save.name.clone(), Some(stored))
    }
}
