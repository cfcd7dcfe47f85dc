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
use super::save::{self, Save};
use crate::data_folder::{EXTENSION, SAVES};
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

    pub fn remove_unwanted(&self, home: &Home) {
        let stored = read_folder(home, &self.path);
        let kept = save::worth_keeping(&Vec::from_iter(stored.iter().map(|stored| &stored.save)));
        for unwanted in stored.iter().filter(|stored| !kept.contains(&&stored.save)) {
            fs::remove_file(&unwanted.path).ok();
        }
    }
}

/// Every save, the newest first.
pub fn all(home: &Home) -> Vec<Stored> {
    let folders = home.subfolder(SAVES).into_iter().flat_map(fs::read_dir).flatten().flatten();
    newest_first(folders.flat_map(|folder| read_folder(home, &folder.path())).collect())
}

/// The saves of the level that has this text, the newest first.
pub fn of_level(home: &Home, level: &[u8]) -> Vec<Stored> {
    let folder = LevelFolder::of(home, level);
    newest_first(folder.map(|folder| read_folder(home, &folder.path)).unwrap_or_default())
}

fn newest_first(mut saves: Vec<Stored>) -> Vec<Stored> {
    saves.sort_by_key(|stored| Reverse(stored.save.time));
    saves
}

fn read_folder(home: &Home, folder: &Path) -> Vec<Stored> {
    let read = |path: PathBuf| {
        let text = read_file(&path, MOST_LEVEL_BYTES);
        // An empty file is one that is about to be filled.
        if text.as_ref().is_ok_and(Vec::is_empty) {
            return None;
        }
        match text.and_then(|text| Save::parse(&String::from_utf8_lossy(&text))) {
            Ok(save) => Some(Stored { path, save }),
            Err(_) => {
                home.set_aside(&path);
                None
            }
        }
    };
    files::texts_in(folder).filter(|path| !path.ends_with(LEVEL_COPY)).filter_map(read).collect()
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
