//! The user's data folder. It holds subfolders of text files, such as `levels/my-level.txt`.
//! A failure here never stops a game: it becomes a notice for the player.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use super::files::{self, Slot};
use super::store::Pending;
use crate::data_folder::{self, EXTENSION};
use crate::error::Result;
use crate::levels::MOST_LEVEL_BYTES;
use crate::text::read_file;

/// In characters. It leaves room for a number within the longest file name that systems allow.
const LONGEST_NAME: usize = 80;

#[derive(Default)]
pub struct Home {
    /// With none, nothing is kept.
    folder: Option<PathBuf>,
    /// Saves that could not be written. They are tried again with the next, and on quitting.
    pub(super) pending: RefCell<Vec<Pending>>,
    notices: RefCell<Vec<String>>,
    /// Lines that are too long for the screen. They are printed when the player quits.
    exit_notices: RefCell<Vec<String>>,
    has_reported_failure: Cell<bool>,
}

impl Home {
    pub fn from_environment() -> Home {
        let home = Home { folder: data_folder::path(), ..Home::default() };
        if home.folder.is_none() {
            home.report_failure("there is no home folder");
        }
        home
    }

    #[cfg(test)]
    pub fn at(folder: &Path) -> Home {
        Home { folder: Some(folder.to_owned()), ..Home::default() }
    }

    pub fn subfolder(&self, subfolder: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(subfolder))
    }

    pub fn path(&self, subfolder: &str, name: &str) -> Option<PathBuf> {
        Some(self.subfolder(subfolder)?.join(format!("{}.{EXTENSION}", safe_name(name))))
    }

    /// The files that are saved in a subfolder, the newest first.
    pub fn files(&self, subfolder: &str) -> Vec<PathBuf> {
        let Some(folder) = self.subfolder(subfolder) else { return Vec::new() };
        let mut paths = Vec::from_iter(files::texts_in(&folder));
        let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        paths.sort_by_cached_key(|path| (Reverse(modified(path)), path.clone()));
        paths
    }

    /// Gives the file's meaning, and a slot that may overwrite it. Gives `None` if the file is
    /// missing or damaged. A damaged one is renamed, and the player is told.
    pub fn load<T>(
        &self,
        path: &Path,
        parse: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Option<(T, Slot)> {
        if !path.is_file() {
            return None;
        }
        let raw = fs::read(path).ok()?;
        match read_file(path, MOST_LEVEL_BYTES).and_then(|text| parse(&text)) {
            Ok(value) => Some((value, Slot::holding(path, raw))),
            Err(_) => {
                self.set_aside(path);
                None
            }
        }
    }

    /// Renames a damaged file, and tells the player.
    pub fn set_aside(&self, path: &Path) {
        // A file that has gone was not damaged: another copy of the program has replaced it.
        if !path.exists() {
            return;
        }
        let damaged = path.with_extension("damaged");
        let free = files::numbered(&damaged).find(|candidate| !candidate.exists());
        let moved = free.filter(|free| fs::rename(path, free).is_ok());
        let path = moved.as_deref().unwrap_or(path);
        self.notify(format!("A damaged file is set aside: {}", self.shown(path)));
    }

    /// A path from the data folder on, which is short enough for a notice.
    fn shown(&self, path: &Path) -> String {
        let inside = self.folder.as_ref().and_then(|folder| path.strip_prefix(folder).ok());
        inside.unwrap_or(path).display().to_string()
    }

    pub fn notify(&self, notice: String) {
        self.notices.borrow_mut().push(notice);
    }

    pub fn notify_on_exit(&self, line: String) {
        self.exit_notices.borrow_mut().push(line);
    }

    pub fn take_exit_notices(&self) -> Vec<String> {
        self.exit_notices.take()
    }

    /// Only the first failure is reported, as the same one would follow every key.
    pub fn report_failure(&self, cause: &str) {
        if !self.has_reported_failure.replace(true) {
            self.notify(format!("Progress cannot be saved: {cause}"));
        }
    }

    /// What the player has not been told yet.
    pub fn take_notices(&self) -> Vec<String> {
        self.notices.take()
    }
}

/// A name that every system allows for a file.
pub fn safe_name(name: &str) -> String {
    let is_safe = |character: char| character.is_alphanumeric() || "-_ ".contains(character);
    let safe = name.chars().map(|character| if is_safe(character) { character } else { '_' });
    safe.take(LONGEST_NAME).collect()
}
