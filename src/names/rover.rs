//! The names of Rover256's planets.

use std::ffi::OsStr;

use super::{Named, not_found, resolve};
use crate::error::{Error, Result};
use crate::levels::{Kind, MOST_LEVEL_BYTES, ROVER, Source};
use crate::rover::generate;
use crate::rover::level::{self, Axes};
use crate::rover::planet::{Planet, Size};
use crate::text::{Reader, read_file};

/// The size of a planet such as `planet-4821`, and of what `rover generate` prints by default.
pub const PLANET_WIDTH: usize = 32;
pub const PLANET_HEIGHT: usize = 20;

const GENERATED_PREFIX: &str = "planet-";

/// A planet of Rover256.
#[derive(Clone)]
pub enum RoverLevel {
    Source(Source),
    /// By its seed.
    Generated(u64),
}

impl RoverLevel {
    pub fn named(word: &OsStr) -> Result<RoverLevel> {
        match resolve(word) {
            Some(Named::File(path)) => Ok(RoverLevel::Source(Source::File(path))),
            Some(Named::Rover(level)) => Ok(level),
            Some(Named::Moonlander(_)) => {
                Err(Kind::Moonlander.redirection(&word.to_string_lossy()))
            }
            None => Err(not_found(word, ROVER)),
        }
    }

    /// Such as `vesta` or `planet-4821`.
    pub fn parse(name: &str) -> Option<RoverLevel> {
        match ROVER.iter().find(|level| level.name == name) {
            Some(level) => Some(RoverLevel::Source(Source::BuiltIn(level))),
            None => name.strip_prefix(GENERATED_PREFIX)?.parse().ok().map(RoverLevel::Generated),
        }
    }

    pub fn name(&self) -> String {
        match self {
            RoverLevel::Source(source) => source.name(),
            RoverLevel::Generated(seed) => format!("{GENERATED_PREFIX}{seed}"),
        }
    }

    /// `axes` matters only for a file: `--column-first` is for other people's planets.
    pub fn load(&self, axes: Axes) -> Result<Planet> {
        match self {
            RoverLevel::Source(Source::File(path)) => {
                level::read(Reader::open(path)?, axes).map_err(Kind::Planet.or_redirect(path))
            }
            RoverLevel::Source(Source::BuiltIn(level)) => {
                level::read(Reader::from_bytes(level.name, level.text), Axes::RowFirst)
            }
            &RoverLevel::Generated(seed) => {
                let size = Size::new(PLANET_WIDTH, PLANET_HEIGHT).map_err(Error::Failed)?;
                Ok(generate::planet(format!("Planet {seed}"), size, seed))
            }
        }
    }

    /// The text of its level file.
    pub fn text(&self) -> Result<Vec<u8>> {
        match self {
            RoverLevel::Source(Source::File(path)) => read_file(path, MOST_LEVEL_BYTES),
            RoverLevel::Source(Source::BuiltIn(level)) => Ok(level.text.into()),
            RoverLevel::Generated(_) => Ok(level::text(&self.load(Axes::RowFirst)?)),
        }
    }
}
