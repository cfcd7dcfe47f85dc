//! Writes the files that `--record` asks for.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::files::{self, Slot};
use super::recording::Recording;
use crate::error::{Error, Result, at};
use crate::text::shell;

/// Gives each game a file of its own: the one that was named, and then the next free ones.
pub struct Recorder {
    first_path: PathBuf,
    slot: Slot,
    /// The contents of the file that is being resumed. The first call of `keep` takes them.
    resumed: Option<Vec<u8>>,
    /// Nothing has been recorded or resumed yet, so even a game with no turns is written.
    is_first_game: bool,
    latest: Option<Recording>,
    /// Why `latest` is not in the file.
    error: Option<Error>,
    /// Why an earlier game could not be saved.
    earlier_error: Option<Error>,
    exit_message: String,
}

impl Recorder {
    /// An existing file is refused, unless it is the very one that was `opened`.
    pub fn new(path: &Path, opened: Option<&Path>) -> Result<Recorder> {
        let real = |path: &Path| path.canonicalize().ok();
        let resumed = if path.is_file() && opened.and_then(real) == real(path) {
            Some(fs::read(path).map_err(at(path.display()))?)
        } else {
            check_free(path)?;
            None
        };
        Ok(Recorder {
            first_path: path.to_owned(),
            slot: Slot::new(path),
            resumed,
            is_first_game: true,
            latest: None,
            error: None,
            earlier_error: None,
            exit_message: String::new(),
        })
    }

    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    pub fn keep(&mut self, recording: &Recording) {
        let visible_bytes =
            |text: &[u8]| text.iter().copied().filter(u8::is_ascii_graphic).collect::<Vec<_>>();
        match self.resumed.take() {
            // Overwrite the resumed file only if nothing in it, such as a comment, would be lost.
            Some(original)
                if visible_bytes(&original) == visible_bytes(recording.text.as_bytes()) =>
            {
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
        self.error = self.slot.save(text).map_err(at(place)).err();
    }

    /// The next game gets a file of its own, unless this one never had a turn.
    pub fn end_game(&mut self) {
        if !self.is_first_game || self.latest.as_ref().is_some_and(|latest| latest.has_turns) {
            self.close_file();
        }
    }

    /// Saves the game once more if need be, and notes how to replay it or why it was lost.
    fn close_file(&mut self) {
        let Some(latest) = self.latest.take() else { return };
        if self.error.is_some() || self.slot.intact().is_none() {
            self.save(&latest.text);
        }
        match (self.error.take(), self.slot.intact()) {
            (None, Some(path)) => {
                self.exit_message += &format!(
                    "To replay the game: {}\n",
                    shell::with_stdin_file(&latest.replay, path)
                )
            }
            (error, _) => self.earlier_error = error.or(self.earlier_error.take()),
        }
        self.slot = Slot::new(&self.first_path);
        self.is_first_game = false;
    }

    /// What to say on the way out, and whether every game was kept.
    pub fn finish(mut self) -> (String, Result<()>) {
        self.close_file();
        (self.exit_message, self.earlier_error.map_or(Ok(()), Err))
    }
}

/// Finds out, before the game starts, whether the file can be made.
fn check_free(path: &Path) -> Result<()> {
    match files::create(path, "") {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(Error::at(
            path.display(),
            "it exists already; record to another file, or remove it",
        )),
        made => made.and_then(|()| fs::remove_file(path)).map_err(at(path.display())),
    }
}
