//! The user's data folder: shelves of named texts. Nothing that goes wrong here stops a game.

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

#[derive(Default)]
pub struct Home {
    /// With none, nothing is kept.
    folder: Option<PathBuf>,
    slots: RefCell<HashMap<PathBuf, Slot>>,
    news: RefCell<Vec<String>>,
    has_complained: Cell<bool>,
}

impl Home {
    pub fn from_environment() -> Home {
        let chosen = env::var_os("MOONLANDER_HOME").filter(|it| !it.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(sys::data_folder()?.join("moonlander")));
        let home = Home { folder, ..Home::default() };
        if home.folder.is_none() {
            home.complain("there is no home folder");
        }
        home
    }

    pub fn path(&self, shelf: &str, name: &str) -> Option<PathBuf> {
        let safe = name.replace(|sign: char| !sign.is_alphanumeric() && !"-_ ".contains(sign), "_");
        Some(self.folder.as_ref()?.join(shelf).join(format!("{safe:.80}.{EXTENSION}")))
    }

    /// With when each was saved, the newest first.
    pub fn names(&self, shelf: &str) -> Vec<(String, SystemTime)> {
        let entries =
            self.folder.iter().flat_map(|folder| fs::read_dir(folder.join(shelf))).flatten();
        let named = |entry: fs::DirEntry| {
            let name =
                entry.file_name().to_str()?.strip_suffix(EXTENSION)?.strip_suffix('.')?.to_owned();
            let is_ours = self.path(shelf, &name) == Some(entry.path());
            Some((name, entry.metadata().ok()?.modified().ok()?)).filter(|_| is_ours)
        };
        let mut names: Vec<_> = entries.flatten().filter_map(named).collect();
        names.sort_by_key(|(name, time)| (Reverse(*time), name.clone()));
        names
    }

    /// `None` if it is not there. If it does not `parse`, it is set aside, and that is news.
    pub fn load<T>(
        &self,
        shelf: &str,
        name: &str,
        parse: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Option<T> {
        let path = self.path(shelf, name).filter(|path| path.is_file())?;
        let raw = fs::read(&path).ok()?;
        match read_file(&path, MOST_LEVEL_BYTES).and_then(|text| parse(&text)) {
            Ok(value) => {
                self.slots.borrow_mut().insert(path.clone(), Slot::holding(&path, raw));
                Some(value)
            }
            Err(_) => {
                self.set_aside(&path, shelf);
                None
            }
        }
    }

    fn set_aside(&self, path: &Path, shelf: &str) {
        let damaged = path.with_extension("damaged");
        let free = files::numbered(&damaged).find(|it| !it.exists());
        let moved = free.filter(|free| fs::rename(path, free).is_ok());
        let name =
            moved.as_deref().unwrap_or(path).file_name().unwrap_or_default().to_string_lossy();
        self.news.borrow_mut().push(format!("A damaged file is set aside: {shelf}/{name}"));
    }

    /// Replaces only what we loaded or saved. Anything else of that name stays, and this gets a
    /// number. Says whether it is kept.
    pub fn save(&self, shelf: &str, name: &str, text: &str) -> bool {
        let Some(path) = self.path(shelf, name) else { return false };
        let mut slots = self.slots.borrow_mut();
        let slot = slots.entry(path.clone()).or_insert_with(|| Slot::new(&path));
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| slot.save(text))
            .inspect_err(|error| self.complain(&error.to_string()))
            .is_ok()
    }

    /// Removes only what we loaded or saved.
    pub fn remove(&self, shelf: &str, name: &str) {
        let slot = self.path(shelf, name).and_then(|path| self.slots.borrow_mut().remove(&path));
        if let Some(path) = slot.as_ref().and_then(Slot::intact) {
            fs::remove_file(path).ok();
        }
    }

    fn complain(&self, cause: &str) {
        if !self.has_complained.replace(true) {
            self.news.borrow_mut().push(format!("Progress cannot be saved: {cause}"));
        }
    }

    /// What the player has not been told yet.
    pub fn take_news(&self) -> Vec<String> {
        self.news.take()
    }
}
