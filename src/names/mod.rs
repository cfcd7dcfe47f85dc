//! What a word such as `picnic`, `hard-4821` or `mine.txt` means. Every command asks `resolve`,
//! so a word means the same level in all of them.
//!
//! `moonlander.rs` and `rover.rs` hold each game's names, and open the levels behind them.

mod date;
mod moonlander;
mod rover;

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::levels::{Level, MOONLANDER};
use crate::rover::level::Axes;
pub use date::Date;
pub use moonlander::{MoonLevel, Puzzle};
pub use rover::{PLANET_HEIGHT, PLANET_WIDTH, RoverLevel};

/// How many names an error offers: more would not read as one line.
const MOST_NAMES_OFFERED: usize = 4;

pub enum Named {
    /// Only its contents can tell which game it is for.
    File(PathBuf),
    Moonlander(MoonLevel),
    Rover(RoverLevel),
}

/// A file if there is one, or else the level of that name.
pub fn resolve(word: &OsStr) -> Option<Named> {
    let path = Path::new(word);
    if path.is_file() {
        return Some(Named::File(path.to_owned()));
    }
    level(word).or_else(|| may_exist(path).then(|| Named::File(path.to_owned())))
}

/// The level of that name as a file would hold it. No file of that name is looked for, because in
/// `moonlander levels picnic > picnic` the shell has already made an empty one.
pub fn text_of(name: &OsStr) -> Result<Vec<u8>> {
    match level(name) {
        Some(Named::Moonlander(level)) => level.text(),
        Some(Named::Rover(RoverLevel::BuiltIn(level))) => Ok(level.text.into()),
        Some(Named::Rover(level)) => Ok(level.load(Axes::RowFirst)?.to_string().into()),
        Some(Named::File(_)) | None => Err(not_found(name, "level", MOONLANDER)),
    }
}

/// The player's own levels come last, so that ours have the same names for everyone.
fn level(name: &OsStr) -> Option<Named> {
    let name = name.to_str()?;
    let ours = MoonLevel::parse(name).map(Named::Moonlander);
    ours.or_else(|| RoverLevel::parse(name).map(Named::Rover))
        .or_else(|| MoonLevel::own(name).map(Named::Moonlander))
}

/// It may be a pipe, a folder, or a file behind a locked folder. Opening it will tell.
fn may_exist(path: &Path) -> bool {
    path.metadata().err().is_none_or(|error| error.kind() == ErrorKind::PermissionDenied)
}

/// `sought` is what the word could have named.
fn not_found(word: &OsStr, sought: &str, built_in: &[Level]) -> Error {
    let names = Vec::from_iter(built_in.iter().take(MOST_NAMES_OFFERED).map(|level| level.name));
    let cause = format!("no such {sought}; try {}, or see 'moonlander levels'", names.join(", "));
    Error::at(Path::new(word).display(), cause)
}
