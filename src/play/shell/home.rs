//! The user's data folder. It holds subfolders of named text files, such as `best/rover/vesta.txt`.
//! A failure here never stops a game: it becomes a notice for the player.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use super::files::{self, Slot};
use crate::error::Result;
use crate::levels::MOST_LEVEL_BYTES;
use crate::sys;
use crate::text::read_file;

const EXTENSION: &str = "txt";

pub struct SavedFile {
    pub name: String,
    pub modified: SystemTime,
}

#[derive(Default)]
pub struct Home {
    /// With none, nothing is kept.
    folder: Option<PathBuf>,
    slots: RefCell<HashMap<PathBuf, Slot>>,
    notices: RefCell<Vec<String>>,
    has_reported_failure: Cell<bool>,
}

impl Home {
    pub fn from_environment() -> Home {
        let chosen =
            env::var_os("MOONLANDER_HOME").filter(|value| !value.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(sys::data_folder()?.join("moonlander")));
        let home = Home { folder, ..Home::default() };
        if home.folder.is_none() {
            home.report_failure("there is no home folder");
        }
        home
    }

    /// Unsafe characters in the name become `_`, and `:.80` cuts it to 80 characters.
    pub fn path(&self, subfolder: &str, name: &str) -> Option<PathBuf> {
        let safe = name.replace(
            |character: char| !character.is_alphanumeric() && !"-_ ".contains(character),
            "_",
        );
        Some(self.folder.as_ref()?.join(subfolder).join(format!("{safe:.80}.{EXTENSION}")))
    }

    /// The files that are saved in a subfolder, the newest first.
    pub fn names(&self, subfolder: &str) -> Vec<SavedFile> {
        let Some(folder) = &self.folder else { return Vec::new() };
        let Ok(entries) = fs::read_dir(folder.join(subfolder)) else { return Vec::new() };
        let mut saved: Vec<_> =
            entries.flatten().filter_map(|entry| self.saved_file(subfolder, &entry)).collect();
        saved.sort_by_key(|file| (Reverse(file.modified), file.name.clone()));
        saved
    }

    /// `None` for a file with a name that `save` would never give.
    fn saved_file(&self, subfolder: &str, entry: &fs::DirEntry) -> Option<SavedFile> {
        let name =
            entry.file_name().to_str()?.strip_suffix(EXTENSION)?.strip_suffix('.')?.to_owned();
        if self.path(subfolder, &name)? != entry.path() {
            return None;
        }
        Some(SavedFile { name, modified: entry.metadata().ok()?.modified().ok()? })
    }

    /// `None` if the file is missing or damaged. A damaged one is renamed, and the player is told.
    pub fn load<T>(
        &self,
        subfolder: &str,
        name: &str,
        parse: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Option<T> {
        let path = self.path(subfolder, name).filter(|path| path.is_file())?;
        let raw = fs::read(&path).ok()?;
        match read_file(&path, MOST_LEVEL_BYTES).and_then(|text| parse(&text)) {
            Ok(value) => {
                self.slots.borrow_mut().insert(path.clone(), Slot::holding(&path, raw));
                Some(value)
            }
            Err(_) => {
                self.set_aside(&path, subfolder);
                None
            }
        }
    }

    fn set_aside(&self, path: &Path, subfolder: &str) {
        let damaged = path.with_extension("damaged");
        let free = files::numbered(&damaged).find(|candidate| !candidate.exists());
        let moved = free.filter(|free| fs::rename(path, free).is_ok());
        let name =
            moved.as_deref().unwrap_or(path).file_name().unwrap_or_default().to_string_lossy();
        self.notices.borrow_mut().push(format!("A damaged file is set aside: {subfolder}/{name}"));
    }

    /// Says whether the text was saved. It overwrites only a file that we loaded or saved: if
    /// another file has the name, the text goes to a numbered name such as `picnic-2.txt`.
    pub fn save(&self, subfolder: &str, name: &str, text: &str) -> bool {
        let Some(path) = self.path(subfolder, name) else { return false };
        let mut slots = self.slots.borrow_mut();
        let slot = slots.entry(path.clone()).or_insert_with(|| Slot::new(&path));
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| slot.save(text))
            .inspect_err(|error| self.report_failure(&error.to_string()))
            .is_ok()
    }

    /// Removes only what we loaded or saved.
    pub fn remove(&self, subfolder: &str, name: &str) {
        let slot =
            self.path(subfolder, name).and_then(|path| self.slots.borrow_mut().remove(&path));
        if let Some(path) = slot.as_ref().and_then(Slot::intact) {
            fs::remove_file(path).ok();
        }
    }

    fn report_failure(&self, cause: &str) {
        if !self.has_reported_failure.replace(true) {
            self.notices.borrow_mut().push(format!("Progress cannot be saved: {cause}"));
        }
    }

    /// What the player has not been told yet.
    pub fn take_notices(&self) -> Vec<String> {
        self.notices.take()
    }
}
