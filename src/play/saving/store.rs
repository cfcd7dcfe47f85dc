//! Where saves are kept. Each level has a folder, with a copy of the level and its saved games.
//!
//! The folder and the saves are named by a hash of their contents, and a save is never changed:
//! the next turn adds a new file, and then removes the one that it went on from. So two copies of
//! the program cannot overwrite each other's games, and they need no lock.

use std::cmp::Reverse;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::files;
use super::home::Home;
use super::save::Save;
use crate::data_folder::{EXTENSION, OWN_LEVELS, SAVES};
use crate::error::{Error, Result};
use crate::levels::MOST_LEVEL_BYTES;
use crate::text::read_file;

const LEVEL_COPY: &str = "level.txt";

/// A save, and its file.
#[derive(Clone)]
pub struct Stored {
    pub path: PathBuf,
    pub save: Save,
}

impl Stored {
    /// The file that holds its level, and that file's text.
    pub fn level(&self) -> Result<(PathBuf, Vec<u8>)> {
        let path = self.path.with_file_name(LEVEL_COPY);
        match read_file(&path, usize::MAX) {
            Ok(text) if path.ends_with(Path::new(&hash(&text)).join(LEVEL_COPY)) => {
                Ok((path, text))
            }
            _ => Err(Error::at(&self.save.name, "the copy of this level is missing or damaged")),
        }
    }
}

/// One level's folder.
#[derive(Clone)]
pub struct LevelFolder {
    path: PathBuf,
    level: Rc<[u8]>,
}

impl LevelFolder {
    /// `None` if there is no data folder.
    pub fn of(home: &Home, level: &[u8]) -> Option<LevelFolder> {
        Some(LevelFolder { path: home.subfolder(SAVES)?.join(hash(level)), level: level.into() })
    }

    /// Writes the text of a save, after the copy of its level if that is not there yet.
    pub fn add(&self, text: &str) -> io::Result<()> {
        files::check_length(text)?;
        let copy = self.path.join(LEVEL_COPY);
        if !copy.metadata().is_ok_and(|copy| copy.len() == self.level.len() as u64) {
            files::publish(&copy, &self.level)?;
        }
        files::publish(&self.path_of(text), text.as_bytes())
    }

    pub fn path_of(&self, text: &str) -> PathBuf {
        self.path.join(hash(text.as_bytes())).with_extension(EXTENSION)
    }
}

fn level_folders(home: &Home) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = home.subfolder(SAVES).into_iter().flat_map(fs::read_dir).flatten().flatten();
    entries.map(|entry| entry.path())
}

pub fn remove_stale_temporaries(home: &Home) {
    for folder in level_folders(home).chain(home.subfolder(OWN_LEVELS)) {
        files::remove_stale_temporaries(&folder);
    }
}

/// The saves of each level that has any. The levels and their saves are the newest first.
pub fn by_level(home: &Home) -> Vec<Vec<Stored>> {
    let levels = level_folders(home).map(|folder| in_folder(home, &folder));
    let mut levels = Vec::from_iter(levels.filter(|saves| !saves.is_empty()));
    levels.sort_by_key(|saves| Reverse(saves[0].save.time));
    levels
}

/// The saves of the level that has this text, the newest first.
pub fn of_level(home: &Home, level: &[u8]) -> Vec<Stored> {
    LevelFolder::of(home, level).map(|folder| in_folder(home, &folder.path)).unwrap_or_default()
}

/// The saves in one level's folder, the newest first.
pub fn in_folder(home: &Home, folder: &Path) -> Vec<Stored> {
    let read = |path: PathBuf| {
        let text = read_file(&path, MOST_LEVEL_BYTES);
        // An empty file is one that is about to be filled.
        if text.as_ref().is_ok_and(Vec::is_empty) {
            return None;
        }
        let save = text.ok().and_then(|text| Save::parse(&String::from_utf8_lossy(&text)));
        if save.is_none() {
            home.set_aside(&path);
        }
        Some(Stored { path, save: save? })
    };
    let paths = files::texts_in(folder).filter(|path| !path.ends_with(LEVEL_COPY));
    let mut saves = Vec::from_iter(paths.filter_map(read));
    saves.sort_by_key(|stored| Reverse(stored.save.time));
    saves
}

/// 64-bit FNV-1a. The standard library's hash would not do, as it may change with Rust's version.
fn hash(bytes: &[u8]) -> String {
    let mix = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_hash_is_the_published_one() {
        assert_eq!(super::hash(b"foobar"), "85944171f73967e8");
    }
}
