//! Names and renames the levels that the player drew.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;

use crate::data_folder::EXTENSION;
use crate::error::{Error, Result};

/// Begins the name of each own level, so that none can be taken for a built-in level or a puzzle.
pub const PREFIX: &str = "my-";
/// In characters. It leaves room for a number within the longest file name that systems allow.
const LONGEST_NAME: usize = 80;

/// A name that every system allows for a file.
pub fn safe_name(name: &str) -> String {
    let is_safe = |character: char| character.is_alphanumeric() || "-_ ".contains(character);
    let safe = name.chars().map(|character| if is_safe(character) { character } else { '_' });
    safe.take(LONGEST_NAME).collect()
}

/// Gives the new name. It never replaces another level.
pub fn rename(path: &Path, typed: &str) -> Result<String> {
    let typed = typed.trim();
    let ending = typed.strip_prefix(PREFIX).unwrap_or(typed);
    let name = format!("{PREFIX}{ending}");
    if ending.is_empty() || safe_name(&name) != name {
        return Err(Error::at("Not renamed", "use up to 80 letters, digits, spaces, - and _"));
    }
    let new_path = path.with_file_name(format!("{name}.{EXTENSION}"));
    if new_path == path {
        return Ok(name);
    }
    // Renaming replaces whatever is there, so first claim the name with an empty file.
    File::create_new(&new_path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Error::at("Not renamed", format!("you already have {name}")),
        _ => Error::at("Not renamed", error),
    })?;
    if let Err(error) = fs::rename(path, &new_path) {
        fs::remove_file(&new_path).ok();
        return Err(Error::at("Not renamed", error));
    }
    Ok(name)
}
