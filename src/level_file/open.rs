//! Opens a level that was given by its name or its path.

use super::{Level, LevelFile};
use crate::error::Result;
use crate::levels::{Kind, MOST_LEVEL_BYTES, Source};
use crate::text::read_file;

/// Its set-up may be unfinished. Another game's file is refused, with the command that takes it.
pub fn open_file(source: &Source) -> Result<LevelFile> {
    let text = match source {
        Source::File(path) => {
            read_file(path, MOST_LEVEL_BYTES).map_err(Kind::Moonlander.or_redirect(path))?
        }
        Source::BuiltIn(level) => level.text.into(),
    };
    let file = LevelFile::read(&source.name(), &text);
    if file.start.is_some() {
        return Ok(file);
    }
    match Kind::of(&text) {
        None | Some(Kind::Moonlander) => Ok(file),
        Some(other) => Err(other.redirection(&source.name())),
    }
}

/// Its set-up must be whole.
pub fn open(source: &Source) -> Result<Level> {
    Level::from_file(open_file(source)?)
}
