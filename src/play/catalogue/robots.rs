//! Opens a game of Robots. A level or a map always begins a new game, with a seed of its own.

use std::path::Path;

use super::{Catalogue, Opened, Start};
use crate::levels::{Kind, MOST_LEVEL_BYTES};
use crate::play::choice;
use crate::play::games::robots;
use crate::play::saving::store::Stored;
use crate::random::fresh_seed;
use crate::robots::game::LAST_LEVEL;
use crate::text::read_file;

impl Catalogue {
    pub(super) fn robots_level(&self, level: u16) -> Opened {
        let session = robots::open_level(level, self.seed.unwrap_or_else(fresh_seed));
        self.game(session, &format!("level-{level}"), Start::New)
    }

    pub(super) fn robots_file(&self, path: &Path) -> Opened {
        let text = read_file(path, MOST_LEVEL_BYTES)?;
        let session = if Kind::RobotsRecording.fits(&text) {
            robots::resume(&path.display().to_string(), &text, self.seed, self.first_level)
                .map_err(Kind::RobotsRecording.or_redirect(path))?
        } else {
            robots::open_map(path, self.seed.unwrap_or_else(fresh_seed))?
        };
        self.game(session, &choice::save_name(path), Start::New)
    }

    pub(super) fn saved_robots(&self, stored: Stored) -> Opened {
        let (path, text) = stored.level()?;
        let (seed, _) = robots::read_moves(&stored.save.moves)?;
        let session = match (1..=LAST_LEVEL).find(|&level| robots::level_text(level) == text) {
            Some(level) => robots::open_level(level, seed),
            None => robots::open_map(&path, seed)?,
        };
        self.game(session, &stored.save.name.clone(), Start::From(stored))
    }
}
