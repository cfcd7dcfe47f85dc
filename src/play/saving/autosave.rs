//! Writes the game that is being played, to the data folder and to the `--record` file. It outlives
//! each game, so that a save that failed can be tried again later.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::{fs, io};

use super::home::Home;
use super::recorder::Recorder;
use super::save::Save;
use super::store::LevelFolder;

#[derive(Default)]
pub struct Autosave {
    pub home: Rc<Home>,
    pub recorder: RefCell<Option<Recorder>>,
    /// Saves that have not reached the disk yet, the oldest first.
    pending: RefCell<Vec<Pending>>,
}

struct Pending {
    folder: LevelFolder,
    path: PathBuf,
    text: String,
    /// An earlier save of the same run.
    replaces: Option<PathBuf>,
}

impl Autosave {
    pub fn new(home: Home) -> Autosave {
        Autosave { home: Rc::new(home), ..Autosave::default() }
    }

    /// Saves a run in place of its earlier save, and gives the new file's path.
    pub fn put(&self, folder: LevelFolder, save: Save, earlier: Option<PathBuf>) -> PathBuf {
        let text = save.to_string();
        let path = folder.path_of(&text);
        let mut pending = self.pending.take();
        // If the earlier save was never written, the file to replace is the one before that.
        let replaces = match pending.iter().position(|other| Some(&other.path) == earlier.as_ref())
        {
            Some(index) => pending.remove(index).replaces,
            None => earlier,
        };
        pending.push(Pending { folder, path: path.clone(), text, replaces });
        self.pending.replace(pending);
        if let Err(error) = self.write_pending() {
            self.home.report_failure(&error.to_string());
        }
        path
    }

    /// Those that fail stay pending. Nothing else removes a save, unless the player deletes it.
    pub fn write_pending(&self) -> io::Result<()> {
        let mut result = Ok(());
        for pending in self.pending.take() {
            if let Err(error) = pending.folder.add(&pending.text) {
                result = Err(error);
                self.pending.borrow_mut().push(pending);
            } else if let Some(earlier) = pending.replaces.filter(|path| *path != pending.path) {
                fs::remove_file(earlier).ok();
            }
        }
        result
    }
}
