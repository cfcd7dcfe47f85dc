//! Opens a game of Robots. Each is a new game, as it has a seed of its own.

use std::path::Path;

use super::{Catalogue, Start};
use crate::levels::{Kind, MOST_LEVEL_BYTES, Source};
use crate::play::choice;
use crate::play::games::robots;
use crate::play::shell::saving::progress::Save;
use crate::play::shell::screen::Opened;
use crate::random::fresh_seed;
use crate::text::read_file;

impl Catalogue {
    pub(super) fn robots_level(&self, level: u16) -> Opened {
        let session = robots::open_level(level, self.seed.unwrap_or_else(fresh_seed));
        self.game(session, &choice::robots_save_name(level), Start::New, None)
    }

    pub(super) fn robots_file(&self, path: &Path) -> Opened {
        let text = read_file(path, MOST_LEVEL_BYTES)?;
        let session = if Kind::RobotsRecording.fits(&text) {
            robots::resume(&path.display().to_string(), &text, self.seed, self.first_level)
                .map_err(Kind::RobotsRecording.or_redirect(path))?
        } else {
            robots::open_map(path, self.seed.unwrap_or_else(fresh_seed))?
        };
        self.game(session, &choice::save_name(&Source::File(path.to_owned())), Start::New, None)
    }

    pub(super) fn unfinished_robots(&self, name: &str, save: Save) -> Opened {
        let session = robots::resume(name, &save.text, None, None)?;
        // Older data folders have names such as `level-3-seed-7`. The high score is `level-3`'s.
        let name = match name.split_once("-seed-") {
            Some((level, _)) if level.starts_with("level-") => level,
            _ => name,
        };
        self.game(session, name, Start::From(save), None)
    }
}
