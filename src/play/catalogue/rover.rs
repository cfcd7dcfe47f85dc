//! Opens a planet of Rover256.

use super::{Catalogue, Opened};
use crate::levels::{Kind, MOST_LEVEL_BYTES, ROVER, Source};
use crate::names::RoverLevel;
use crate::play::choice::{self, Choice, GameId, List};
use crate::play::games::rover;
use crate::play::saving::store::Stored;
use crate::rover::level::{self, Axes};
use crate::text::read_file;

impl Catalogue {
    /// A planet, or a recording.
    pub(super) fn rover(&self, level: &RoverLevel) -> Opened {
        if let RoverLevel::Source(Source::File(path)) = level {
            let text = read_file(path, MOST_LEVEL_BYTES).ok();
            if let Some(text) = text.filter(|text| Kind::RoverRecording.fits(text)) {
                let session = rover::script::read(&level.name(), &text)
                    .and_then(|script| rover::open(&script.planet?, script.commands))
                    .map_err(Kind::RoverRecording.or_redirect(path))?;
                return self.game(session, &choice::save_name(path), None);
            }
        }
        self.planet(level, None)
    }

    fn planet(&self, level: &RoverLevel, chosen: Option<Stored>) -> Opened {
        let name = choice::save_name(level.name());
        let mut session = rover::open(level, Vec::new())?;
        session.next = match level {
            RoverLevel::Source(Source::BuiltIn(_)) => {
                self.move_cursor(List::Levels(GameId::Rover), &name);
                planet_after(&name)
            }
            RoverLevel::Source(Source::File(_)) => None,
            RoverLevel::Generated(_) => Some(Choice::new_planet()),
        };
        self.game(session, &name, chosen)
    }

    /// A planet of ours is opened by its name, so that a recording of it needs no file.
    pub(super) fn saved_rover(&self, stored: Stored) -> Opened {
        let (path, text) = stored.level()?;
        let name = stored.save.name.clone();
        let is_same = |level: &RoverLevel| {
            level.load(Axes::RowFirst).is_ok_and(|planet| level::text(&planet) == text)
        };
        if let Some(level) = RoverLevel::parse(&name).filter(is_same) {
            return self.planet(&level, Some(stored));
        }
        let session = rover::open(&RoverLevel::Source(Source::File(path)), Vec::new())?;
        self.game(session, &name, Some(stored))
    }
}

fn planet_after(name: &str) -> Option<Choice> {
    ROVER
        .iter()
        .skip_while(|level| level.name != name)
        .nth(1)
        .map(|level| Choice::Rover(RoverLevel::Source(Source::BuiltIn(level))))
}
