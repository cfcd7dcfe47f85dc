//! The levels that are built into the binary.

use std::ffi::OsStr;
use std::path::Path;

use crate::error::{Error, Result};
use crate::text::{Reader, quote, read_file};

/// Far more than any level or recorded game, and little enough to refuse an endless file at once.
const MOST_LEVEL_BYTES: usize = 16 << 20;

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

const SHELVES: &[(&str, &[Level])] = &[("Moonlander (moonlander --level NAME)", MOONLANDER)];

pub fn listing() -> String {
    let mut shelves: Vec<String> = Vec::new();
    for (heading, levels) in SHELVES {
        let mut shelf: String = format!("{heading}\n");
        for level in *levels {
            shelf += &format!("  {:<14}{}\n", level.name, level.about);
        }
        shelves.push(shelf);
    }
    shelves.join("\n")
}

/// A level of any game.
pub fn text_of(name: &OsStr) -> Result<&'static str> {
    let mut all: Vec<&Level> = Vec::new();
    for (_, levels) in SHELVES {
        all.extend(*levels);
    }
    find(all, name).map_err(|known: String| -> Error {
        Error::at(quote(name.as_encoded_bytes()), format!("no such level; try {known}"))
    })
}

/// A file if there is one, or else a built-in level.
pub fn open_moonlander(name: &OsStr) -> Result<Reader> {
    let path: &Path = Path::new(name);
    let mut text: Vec<u8> = match find(MOONLANDER, name) {
        Ok(text) if !path.is_file() => text.into(),
        Err(known) if !path.try_exists().unwrap_or(true) => {
            return Err(Error::at(path.display(), format!("no such file or level; try {known}")));
        }
        _ => read_file(path, MOST_LEVEL_BYTES)?,
    };
    // Or else the level's last number would run into whatever is typed next.
    text.push(b'\n');
    Ok(Reader::from_bytes(&path.to_string_lossy(), text))
}

/// The level's text, or else the names that there are.
fn find<'a>(
    levels: impl IntoIterator<Item = &'a Level>,
    name: &OsStr,
) -> std::result::Result<&'static str, String> {
    let mut known: Vec<&str> = Vec::new();
    for level in levels {
        if name == level.name {
            return Ok(level.text);
        }
        known.push(level.name);
    }
    Err(known.join(", "))
}
