//! Unfinished games and best results, and which level each of them belongs to.
//!
//! A save belongs to the level that has its name and its set-up. So `a/level.txt` and a different
//! `b/level.txt` keep separate saves, in `file-level.txt` and `file-level.2.txt`.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::files::{self, Slot};
use super::home::{Home, SavedFile, safe_name};
use super::recording::{Format, Recording, SetUp};
use crate::play::shell::history::Ending;

const UNFINISHED: &str = "unfinished";
/// For an unfinished game in which turns were undone, a file of the same name here has them all.
const UNDONE: &str = "undone";
const BEST: &str = "best";
/// Comes before a file's number. No name has one, as `safe_name` takes them out.
const NUMBER_SEPARATOR: char = '.';

/// The level that a save belongs to.
pub struct LevelId {
    pub format: &'static Format,
    pub name: String,
    pub set_up: SetUp,
}

/// A recording in the data folder.
pub struct Save {
    pub set_up: SetUp,
    pub text: Vec<u8>,
    slot: Slot,
}

impl Save {
    /// A level's file that was written after the save may now hold another level.
    fn is_older_than_its_level(&self) -> bool {
        let SetUp::File(level) = &self.set_up else { return false };
        let modified = |path: &Path| path.metadata().ok()?.modified().ok();
        self.slot.path().and_then(modified) < modified(level)
    }
}

/// Saves one game that is being played.
pub struct Progress {
    home: Rc<Home>,
    level: LevelId,
    unfinished: Option<Slot>,
}

impl Progress {
    /// For a new game. It leaves any earlier unfinished game of the level as it is.
    pub fn new(home: Rc<Home>, level: LevelId) -> Progress {
        let unfinished = new_slot(&home, UNFINISHED, &level);
        Progress { home, level, unfinished }
    }

    /// For a game that goes on from this save, and so replaces it.
    pub fn resuming(home: Rc<Home>, level: LevelId, save: Save) -> Progress {
        Progress { home, level, unfinished: Some(save.slot) }
    }

    /// The saved game with its undone turns redone, if it has any.
    pub fn with_undone(&self) -> Option<Vec<u8>> {
        self.home.read(&self.undone_path()?)
    }

    /// Saves a game that can go on, removes one that is over, and keeps any new best result.
    pub fn save(&mut self, recording: &Recording) {
        // Turn 0 is worth saving only in place of the turns that were undone to get there.
        let has_file = self.unfinished.as_ref().is_some_and(|slot| slot.path().is_some());
        if !recording.has_turns && !has_file {
            return;
        }
        if let Err(error) = self.try_to_save(recording) {
            self.home.report_failure(&error.to_string());
        }
    }

    fn try_to_save(&mut self, recording: &Recording) -> io::Result<()> {
        if recording.ending.is_some() {
            self.save_if_best(&recording.text)?;
        }
        match recording.ending {
            None | Some(Ending::Cleared) => self.save_unfinished(recording),
            Some(Ending::Won | Ending::Lost | Ending::Finished) => {
                self.remove_undone();
                if let Some(slot) = &mut self.unfinished {
                    slot.remove();
                }
                Ok(())
            }
        }
    }

    fn save_if_best(&self, text: &str) -> io::Result<()> {
        let best = find(&self.home, BEST, &self.level);
        let best_text = best.as_ref().map(|best| best.text.as_slice());
        if !(self.level.format.is_new_best)(text.as_bytes(), best_text) {
            return Ok(());
        }
        let slot = best.map(|best| best.slot).or_else(|| new_slot(&self.home, BEST, &self.level));
        slot.map_or(Ok(()), |mut slot| slot.save_with_folders(text))
    }

    fn save_unfinished(&mut self, recording: &Recording) -> io::Result<()> {
        let Some(with_undone) = &recording.with_undone else {
            self.remove_undone();
            return self.write_unfinished(&recording.text);
        };
        // In this order, a full disk or a kill leaves the undone turns in one file or the other.
        if self.undone_path().is_none() {
            self.write_unfinished(with_undone)?;
        }
        if let Some(path) = self.undone_path() {
            files::overwrite(&path, with_undone)?;
        }
        self.write_unfinished(&recording.text)
    }

    fn write_unfinished(&mut self, text: &str) -> io::Result<()> {
        self.unfinished.as_mut().map_or(Ok(()), |slot| slot.save_with_folders(text))
    }

    /// `None` until the unfinished game has a file of its own.
    fn undone_path(&self) -> Option<PathBuf> {
        let file_name = self.unfinished.as_ref()?.intact()?.file_name()?;
        Some(self.home.subfolder(&subfolder(UNDONE, self.level.format))?.join(file_name))
    }

    fn remove_undone(&self) {
        if let Some(path) = self.undone_path() {
            fs::remove_file(path).ok();
        }
    }
}

/// The level's unfinished game. If it has several, this is the one that was played last.
pub fn unfinished(home: &Home, level: &LevelId) -> Option<Save> {
    find(home, UNFINISHED, level).filter(|save| !save.is_older_than_its_level())
}

/// The unfinished game that is this very recording.
pub fn unfinished_copy(home: &Home, level: &LevelId, recording: &Recording) -> Option<Save> {
    let saves = saves_named(home, UNFINISHED, level.format, &level.name);
    saves.into_iter().find(|save| save.text == recording.text.as_bytes())
}

pub fn best(home: &Home, level: &LevelId) -> Option<Save> {
    find(home, BEST, level)
}

/// The best result under this name, for a level that its name alone decides.
pub fn best_by_name(home: &Home, format: &Format, name: &str) -> Option<Save> {
    saves_named(home, BEST, format, name).into_iter().next()
}

/// The files of a game's unfinished games, the one that was played last first.
pub fn unfinished_files(home: &Home, format: &Format) -> Vec<SavedFile> {
    home.files(&subfolder(UNFINISHED, format))
}

/// `None` if the file is missing or damaged.
pub fn load(home: &Home, format: &Format, path: &Path) -> Option<Save> {
    let (save, slot) = home.load(path, |text| Ok(((format.set_up)(text)?, text.to_vec())))?;
    let (set_up, text) = save;
    Some(Save { set_up, text, slot: slot.numbered_with(NUMBER_SEPARATOR) })
}

/// The name of the level that a file was saved for.
pub fn level_name(path: &Path) -> String {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    file_name.split(NUMBER_SEPARATOR).next().unwrap_or_default().to_owned()
}

fn find(home: &Home, kind: &str, level: &LevelId) -> Option<Save> {
    let saves = saves_named(home, kind, level.format, &level.name);
    saves.into_iter().find(|save| save.set_up == level.set_up)
}

/// The newest first.
fn saves_named(home: &Home, kind: &str, format: &Format, name: &str) -> Vec<Save> {
    let name = safe_name(name);
    let files = home.files(&subfolder(kind, format));
    let named = files.iter().filter(|file| level_name(&file.path) == name);
    named.filter_map(|file| load(home, format, &file.path)).collect()
}

fn new_slot(home: &Home, kind: &str, level: &LevelId) -> Option<Slot> {
    let path = home.path(&subfolder(kind, level.format), &level.name)?;
    Some(Slot::new(&path).numbered_with(NUMBER_SEPARATOR))
}

fn subfolder(kind: &str, format: &Format) -> String {
    format!("{kind}/{}", format.game)
}
