//! Opens a planet of Rover256.

use std::path::PathBuf;
use std::{env, fs};

use super::{Catalogue, Start};
use crate::error::{Result, at};
use crate::levels::{Kind, MOST_LEVEL_BYTES, ROVER, Source};
use crate::names::RoverLevel;
use crate::play::choice::{self, Choice, GameId, List};
use crate::play::games::rover;
use crate::play::shell::saving::files::Slot;
use crate::play::shell::saving::progress::Save;
use crate::play::shell::screen::Opened;
use crate::random::fresh_seed;
use crate::text::read_file;

/// The subfolder of the data folder for generated planets.
const PLANETS: &str = "planets";

impl Catalogue {
    pub(super) fn rover(&self, source: &Source) -> Opened {
        let name = choice::save_name(source);
        let session = match source {
            Source::BuiltIn(_) => {
                self.cursor(List::Levels(GameId::Rover)).replace(Some(name.clone()));
                rover::open(source)?
            }
            Source::File(path) => match read_file(path, MOST_LEVEL_BYTES) {
                Ok(text) if Kind::RoverRecording.fits(&text) => {
                    rover::resume(&source.name(), &text)
                        .map_err(Kind::RoverRecording.or_redirect(path))?
                }
                _ => rover::open(source)?,
            },
        };
        self.game(session, &name, Start::WhereLeft, planet_after(&name))
    }

    pub(super) fn unfinished_rover(&self, name: &str, save: Save) -> Opened {
        self.game(rover::resume(name, &save.text)?, name, Start::From(save), planet_after(name))
    }

    pub(super) fn generated_planet(&self, seed: u64) -> Opened {
        let planet = RoverLevel::Generated(seed);
        let name = planet.name();
        let text = planet.text()?;
        // A recording names its planet by path, so the planet needs a file.
        let path = match self.keep_planet(&name, &text) {
            Some(path) => path,
            None => temporary_planet(&name, &text)?,
        };
        let session = rover::open(&Source::File(path))?;
        self.game(session, &name, Start::WhereLeft, Some(Choice::Planet(None)))
    }

    /// Gives the planet's file in the data folder, and writes it if it is not there yet.
    fn keep_planet(&self, name: &str, text: &[u8]) -> Option<PathBuf> {
        let path = self.home.path(PLANETS, name)?;
        if self.home.read(&path).as_deref() == Some(text) {
            return Some(path);
        }
        let mut slot = Slot::new(&path);
        if let Err(error) = slot.save_with_folders(&String::from_utf8_lossy(text)) {
            self.home.report_failure(&error.to_string());
        }
        slot.path().map(PathBuf::from)
    }
}

fn temporary_planet(name: &str, text: &[u8]) -> Result<PathBuf> {
    let path = env::temp_dir().join(format!("moonlander-{name}-{:x}.txt", fresh_seed()));
    fs::write(&path, text).map_err(at(path.display()))?;
    Ok(path)
}

fn planet_after(name: &str) -> Option<Choice> {
    ROVER
        .iter()
        .skip_while(|level| level.name != name)
        .nth(1)
        .map(|level| Choice::Rover(Source::BuiltIn(level)))
}
