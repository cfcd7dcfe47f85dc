//! Keeps games as plain input for the stdin/stdout games.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::files::{self, Slot};
use super::history::Ending;
use crate::error::{Error, Result, at};
use crate::text::shell;

#[derive(Clone, PartialEq)]
pub struct Recording {
    pub text: String,
    /// The command that reads it.
    pub replay: String,
    pub kind: &'static str,
    /// What to keep it under in the data folder, if at all.
    pub name: Option<String>,
    pub has_turns: bool,
    pub ending: Option<Ending>,
}

/// Gives each game a file of its own: the one that was named, and then the next free ones.
pub struct Recorder {
    first_path: PathBuf,
    slot: Slot,
    /// What the named file held, until its game has been seen.
    resumed: Option<Vec<u8>>,
    /// Nothing has been recorded or resumed yet, so even a game with no turns is written.
    is_first_game: bool,
    latest: Option<Recording>,
    /// Why `latest` is not in the file.
    trouble: Option<Error>,
    /// Why an earlier game is not.
    loss: Option<Error>,
    farewell: String,
}

impl Recorder {
    /// An existing file is refused, unless it is the very one that was `opened`.
    pub fn new(path: &Path, opened: Option<&Path>) -> Result<Recorder> {
        let real = |path: &Path| path.canonicalize().ok();
        let resumed = match path.is_file() && opened.and_then(real) == real(path) {
            true => Some(fs::read(path).map_err(at(path.display()))?),
            false => check_free(path).map(|()| None)?,
        };
        let (first_path, slot, farewell) = (path.to_owned(), Slot::new(path), String::new());
        Ok(Recorder {
            first_path,
            slot,
            resumed,
            is_first_game: true,
            latest: None,
            trouble: None,
            loss: None,
            farewell,
        })
    }

    pub fn trouble(&self) -> Option<&Error> {
        self.trouble.as_ref()
    }

    pub fn keep(&mut self, recording: &Recording) {
        let signs =
            |text: &[u8]| text.iter().copied().filter(u8::is_ascii_graphic).collect::<Vec<_>>();
        match self.resumed.take() {
            // It stays ours only if we would write back all that it holds.
            Some(original) if signs(&original) == signs(recording.text.as_bytes()) => {
                self.slot = Slot::holding(&self.first_path, original);
                self.is_first_game = false;
            }
            Some(_) => {
                self.is_first_game = false;
                return;
            }
            None if !recording.has_turns && !self.is_first_game && self.latest.is_none() => return,
            None => self.save(&recording.text),
        }
        self.latest = Some(recording.clone());
    }

    fn save(&mut self, text: &str) {
        let place = format!("cannot record to {}", self.first_path.display());
        self.trouble = self.slot.save(text).map_err(at(place)).err();
    }

    /// The next game gets a file of its own, unless this one never had a turn.
    pub fn end_game(&mut self) {
        if !self.is_first_game || self.latest.as_ref().is_some_and(|it| it.has_turns) {
            self.put_away();
        }
    }

    fn put_away(&mut self) {
        let Some(latest) = self.latest.take() else { return };
        if self.trouble.is_some() || self.slot.intact().is_none() {
            self.save(&latest.text);
        }
        match (self.trouble.take(), self.slot.intact()) {
            (None, Some(path)) => {
                self.farewell +=
                    &format!("To replay the game: {}\n", shell::fed_file(&latest.replay, path))
            }
            (trouble, _) => self.loss = trouble.or(self.loss.take()),
        }
        (self.slot, self.is_first_game) = (Slot::new(&self.first_path), false);
    }

    /// What to say on the way out, and whether every game was kept.
    pub fn finish(mut self) -> (String, Result<()>) {
        self.put_away();
        (self.farewell, self.loss.map_or(Ok(()), Err))
    }
}

/// Finds out, before the screen is taken, whether the file can be made.
fn check_free(path: &Path) -> Result<()> {
    match files::create(path, "") {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(Error::at(
            path.display(),
            "it exists already; record to another file, or remove it",
        )),
        made => made.and_then(|()| fs::remove_file(path)).map_err(at(path.display())),
    }
}
