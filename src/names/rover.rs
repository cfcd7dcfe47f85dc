//! The names of Rover256's planets.

use std::ffi::OsStr;
use std::path::PathBuf;

use super::{Named, not_found, resolve};
use crate::error::{Error, Result};
use crate::levels::{Kind, Level, ROVER};
use crate::rover::generate;
use crate::rover::level::{self, Axes};
use crate::rover::planet::{Planet, Size};
use crate::text::Reader;

/// The size of a planet such as `planet-4821`, and of what `rover generate` prints by default.
pub const PLANET_WIDTH: usize = 32;
pub const PLANET_HEIGHT: usize = 20;

const GENERATED_PREFIX: &str = "planet-";

/// A planet of Rover256.
#[derive(Clone)]
pub enum RoverLevel {
    File(PathBuf),
    BuiltIn(&'static Level),
    /// By its seed.
    Generated(u64),
}

impl RoverLevel {
    pub fn named(word: &OsStr) -> Result<RoverLevel> {
        match resolve(word) {
            Some(Named::File(path)) => Ok(RoverLevel::File(path)),
            Some(Named::Rover(level)) => Ok(level),
            Some(Named::Moonlander(_)) => {
                Err(Kind::Moonlander.redirection(&word.to_string_lossy()))
            }
            None => Err(not_found(word, "file or level", ROVER)),
        }
    }

    /// Such as `vesta` or `planet-4821`.
    pub fn parse(name: &str) -> Option<RoverLevel> {
        match ROVER.iter().find(|level| level.name == name) {
            Some(level) => Some(RoverLevel::BuiltIn(level)),
            None => name.strip_prefix(GENERATED_PREFIX)?.parse().ok().map(RoverLevel::Generated),
        }
    }

    pub fn name(&self) -> String {
        match self {
            RoverLevel::File(path) => path.display().to_string(),
            RoverLevel::BuiltIn(level) => level.name.to_owned(),
            RoverLevel::Generated(seed) => format!("{GENERATED_PREFIX}{seed}"),
        }
    }

    /// `axes` matters only for a file: `--column-first` is for other people's planets.
    pub fn load(&self, axes: Axes) -> Result<Planet> {
        match self {
            RoverLevel::File(path) => {
                level::read(Reader::open(path)?, axes).map_err(Kind::Planet.or_redirect(path))
            }
            RoverLevel::BuiltIn(level) => {
                level::read(Reader::from_bytes(level.name, level.text), Axes::RowFirst)
            }
            &RoverLevel::Generated(seed) => {
                let size = Size::new(PLANET_WIDTH, PLANET_HEIGHT).map_err(Error::Failed)?;
                Ok(generate::planet(format!("Planet {seed}"), size, seed))
            }
        }
    }
}
