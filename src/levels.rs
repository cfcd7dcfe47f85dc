//! The levels that are built into the binary.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::moonlander;
use crate::text::{Reader, quote, read_file};

/// Far more than any level or recorded game, and little enough to refuse an endless file at once.
pub const MOST_LEVEL_BYTES: usize = 16 << 20;

pub struct Level {
    pub name: &'static str,
    pub about: &'static str,
    pub text: &'static str,
}

macro_rules! level {
    ($game:literal, $name:literal, $about:literal) => {
        Level {
            name: $name,
            about: $about,
            text: include_str!(concat!("../levels/", $game, "/", $name, ".txt")),
        }
    };
}

pub const MOONLANDER: &[Level] = &[
    level!("moonlander", "first-steps", "Fetch one cheese and bring it home"),
    level!("moonlander", "picnic", "Three cheeses, and too little air for one trip"),
    level!("moonlander", "boulder-maze", "Find the short way through the rocks"),
    level!("moonlander", "last-breath", "On foot, there is not a step to spare"),
    level!("moonlander", "cellar", "Half of the cheese is underground: dig"),
    level!("moonlander", "vault", "The cheese is walled in: open portals"),
    level!("moonlander", "islands", "Four sealed corners, and eight pairs of portals"),
    level!("moonlander", "deep-mine", "One cheese a layer, and ten to find"),
    level!("moonlander", "thin-air", "Eight far cheeses, and air for three steps"),
];

pub const ROVER: &[Level] = &[
    level!("rover", "vesta", "A small world, with one hill to climb"),
    level!("rover", "rift", "The way past the ridge is round the back of the planet"),
    level!("rover", "olympus", "Four terraces, each with one way up"),
    level!("rover", "eclipse", "Nearly all shade: plan from one sunny spot to the next"),
];

const SHELVES: [(&str, &[Level]); 2] = [
    ("Moonlander (moonlander --level NAME)", MOONLANDER),
    ("Rover256 (moonlander rover, then START NAME)", ROVER),
];

#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    BuiltIn(&'static Level),
}

impl Source {
    pub fn name(&self) -> String {
        match self {
            Source::File(path) => path.display().to_string(),
            Source::BuiltIn(level) => level.name.to_owned(),
        }
    }
}

pub fn listing() -> String {
    let row = |level: &Level| format!("  {:<14}{}\n", level.name, level.about);
    SHELVES
        .map(|(heading, levels)| {
            format!("{heading}\n{}", String::from_iter(levels.iter().map(row)))
        })
        .join("\n")
}

/// A level of any game.
pub fn text_of(name: &OsStr) -> Result<&'static str> {
    let level = named(SHELVES.iter().flat_map(|(_, levels)| *levels), name);
    let unknown =
        |known| Error::at(quote(name.as_encoded_bytes()), format!("no such level; try {known}"));
    Ok(level.map_err(unknown)?.text)
}

/// A file if there is one, or else a level from the shelf.
pub fn find(shelf: &'static [Level], name: &OsStr) -> Result<Source> {
    let path = Path::new(name);
    // Behind a locked folder there may be a file, and opening it will say what is wrong.
    let may_exist = match path.metadata() {
        Ok(_) => true,
        Err(error) => error.kind() == ErrorKind::PermissionDenied,
    };
    match named(shelf, name) {
        Ok(level) if !path.is_file() => Ok(Source::BuiltIn(level)),
        Err(known) if !may_exist => {
            Err(Error::at(path.display(), format!("no such file or level; try {known}")))
        }
        _ => Ok(Source::File(path.to_owned())),
    }
}

fn moonlander_text(source: &Source) -> Result<Vec<u8>> {
    let mut text = match source {
        Source::File(path) => read_file(path, MOST_LEVEL_BYTES)?,
        Source::BuiltIn(level) => level.text.into(),
    };
    // Or else the level's last number would run into whatever is typed next.
    text.push(b'\n');
    Ok(text)
}

pub fn open_moonlander(source: &Source) -> Result<Reader> {
    Ok(Reader::from_bytes(&source.name(), moonlander_text(source)?))
}

pub fn read_moonlander(source: &Source) -> Result<moonlander::level::Level> {
    moonlander::level::Level::read(&source.name(), &moonlander_text(source)?)
}

/// The level, or else the names that there are.
fn named(
    levels: impl IntoIterator<Item = &'static Level>,
    name: &OsStr,
) -> std::result::Result<&'static Level, String> {
    let mut known = Vec::new();
    for level in levels {
        if name == level.name {
            return Ok(level);
        }
        known.push(level.name);
    }
    Err(known.join(", "))
}
