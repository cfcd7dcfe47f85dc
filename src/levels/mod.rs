//! The built-in levels, as data. Nothing here knows the rules of a game.
//!
//! Start at `table.rs`, which lists the levels. This file finds one by its name, or else a file by
//! its path. `kind.rs` tells which game a file is for.

mod kind;
mod table;

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::text::quote;
pub use kind::Kind;
pub use table::{CHAPTERS, Chapter, Level, MOONLANDER, ROVER};

/// Far more than any level or recorded game, and little enough to refuse an endless file at once.
pub const MOST_LEVEL_BYTES: usize = 16 << 20;

/// How many names an error offers: more would not read as one line.
const MOST_NAMES_OFFERED: usize = 4;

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

/// The campaign comes last, so that scripts find the other lines where they have always been.
pub fn listing() -> String {
    let row = |level: &Level| format!("  {:<14}{}\n", level.name, level.about);
    let section = |heading: &str, levels: &[Level]| {
        format!("{heading}\n{}", String::from_iter(levels.iter().map(row)))
    };
    let [campaign @ .., no_limits] = CHAPTERS else { return String::new() };
    let mut sections = vec![
        section("Moonlander (moonlander --level NAME)", no_limits.levels),
        section("Rover256 (moonlander rover, then START NAME)", ROVER),
    ];
    for (number, Chapter { name, about, levels }) in (1..).zip(campaign) {
        sections.push(section(&format!("Moonlander, chapter {number}: {name}. {about}"), levels));
    }
    sections.join("\n")
}

/// A level of any game.
pub fn text_of(name: &OsStr) -> Result<&'static str> {
    let level = named(MOONLANDER.iter().chain(ROVER), name);
    let unknown =
        |known| Error::at(quote(name.as_encoded_bytes()), format!("no such level; try {known}"));
    Ok(level.map_err(unknown)?.text)
}

/// A file if there is one, or else a level of that name from `built_in`.
pub fn find(built_in: &'static [Level], name: &OsStr) -> Result<Source> {
    let path = Path::new(name);
    // Behind a locked folder there may be a file, and opening it will say what is wrong.
    let may_exist = match path.metadata() {
        Ok(_) => true,
        Err(error) => error.kind() == ErrorKind::PermissionDenied,
    };
    match named(built_in, name) {
        Ok(level) if !path.is_file() => Ok(Source::BuiltIn(level)),
        Err(known) if !may_exist => {
            Err(Error::at(path.display(), format!("no such file or level; try {known}")))
        }
        _ => Ok(Source::File(path.to_owned())),
    }
}

/// The level, or else some names to try.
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
    if known.len() > MOST_NAMES_OFFERED {
        known.truncate(MOST_NAMES_OFFERED);
        known.push("or see 'moonlander levels'");
    }
    Err(known.join(", "))
}
