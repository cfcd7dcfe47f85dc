//! The user's data folder, and the notices that wait to be shown to them. A failure in that folder
//! never stops a game: it becomes a notice.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use super::files;
use crate::data_folder::OWN_LEVELS;

#[derive(Default)]
pub struct Home {
    /// With none, nothing is kept.
    folder: Option<PathBuf>,
    /// The screen shows the first, and each key dismisses one.
    notices: RefCell<VecDeque<String>>,
    /// Lines to print when the player quits.
    exit_notices: RefCell<Vec<String>>,
    has_reported_failure: Cell<bool>,
}

impl Home {
    pub fn new(folder: Option<PathBuf>) -> Home {
        let home = Home { folder, ..Home::default() };
        if home.folder.is_none() {
            home.report_failure("there is no home folder");
        }
        home
    }

    pub fn subfolder(&self, subfolder: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(subfolder))
    }

    /// The levels that the player drew, the newest first.
    pub fn own_levels(&self) -> Vec<PathBuf> {
        let Some(folder) = self.subfolder(OWN_LEVELS) else { return Vec::new() };
        let mut paths = Vec::from_iter(files::texts_in(&folder).filter(|path| path.is_file()));
        let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        paths.sort_by_cached_key(|path| (Reverse(modified(path)), path.clone()));
        paths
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
        // The whole path would be too long for a notice.
        let inside = self.folder.as_ref().and_then(|folder| path.strip_prefix(folder).ok());
        self.notify(format!("A damaged file is set aside: {}", inside.unwrap_or(path).display()));
    }

    pub fn notify(&self, notice: String) {
        self.notices.borrow_mut().push_back(notice);
    }

    pub fn notify_on_exit(&self, line: String) {
        self.exit_notices.borrow_mut().push(line);
    }

    pub fn first_notice(&self) -> Option<String> {
        self.notices.borrow().front().cloned()
    }

    pub fn dismiss_notice(&self) -> Option<String> {
        self.notices.borrow_mut().pop_front()
    }

    /// Only the first failure is reported, as the same one would follow every key.
    pub fn report_failure(&self, cause: &str) {
        if !self.has_reported_failure.replace(true) {
            self.notify(format!("Progress cannot be saved: {cause}"));
        }
    }

    /// What the player has not been told yet, to print when they quit.
    pub fn take_notices(&self) -> Vec<String> {
        self.notices.take().into_iter().chain(self.exit_notices.take()).collect()
    }
}
