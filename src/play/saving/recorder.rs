//! Writes the files that `--record` asks for.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::mem;
use std::path::{Path, PathBuf};

use super::files;
use crate::error::{Error, Result, at};
use crate::guarded_file::{GuardedFile, is_same_file};
use crate::text::shell;

pub struct Recording {
    /// Input for the stdin/stdout game.
    pub text: String,
    /// The shell command that replays `text`.
    pub replay: String,
    pub has_turns: bool,
}

/// Gives each game a file of its own: the one that was named, and then the next free ones.
pub struct Recorder {
    first_path: PathBuf,
    file: GuardedFile,
    /// The first game that is kept was read from `first_path`.
    is_resuming: bool,
    /// No file has a turn in it yet, so even a game with no turns is written.
    is_first_game: bool,
    latest: Option<Recording>,
    /// Why `latest` is not in the file.
    pub error: Option<Error>,
    /// Why an earlier game could not be saved.
    earlier_error: Option<Error>,
    exit_message: String,
}

impl Recorder {
    /// An existing file is refused, unless it is the very one that was `opened`.
    pub fn new(path: &Path, opened: Option<&Path>) -> Result<Recorder> {
        let is_resuming = path.is_file() && opened.is_some_and(|opened| is_same_file(opened, path));
        if !is_resuming {
            check_free(path)?;
        }
        Ok(Recorder {
            first_path: path.to_owned(),
            file: GuardedFile::new(path, None),
            is_resuming,
            is_first_game: !is_resuming,
            latest: None,
            error: None,
            earlier_error: None,
            exit_message: String::new(),
        })
    }

    pub fn keep(&mut self, recording: Recording) {
        if mem::take(&mut self.is_resuming) {
            self.file = files::opened(&self.first_path, recording.text.as_bytes());
            self.latest = self.file.is_unchanged().then_some(recording);
        } else if recording.has_turns || self.is_first_game || self.latest.is_some() {
            self.write(&recording.text);
            self.latest = Some(recording);
        }
    }

    fn write(&mut self, text: &str) {
        let written = files::check_length(text).and_then(|()| {
            files::write_or_move_on(&mut self.file, &self.first_path, text.as_bytes())
        });
        self.error =
            written.map_err(at(format!("cannot record to {}", self.first_path.display()))).err();
    }

    /// The next game gets a file of its own, unless this is the first and it has no turns.
    pub fn end_game(&mut self) {
        if !self.is_first_game || self.latest.as_ref().is_some_and(|latest| latest.has_turns) {
            self.close_file();
        }
    }

    /// Writes the game once more if need be, and notes how to replay it or why it was lost.
    fn close_file(&mut self) {
        let Some(latest) = self.latest.take() else { return };
        if self.error.is_some() || !self.file.is_unchanged() {
            self.write(&latest.text);
        }
        if self.error.is_some() {
            self.earlier_error = self.error.take();
        } else {
            let command = shell::with_stdin_file(&latest.replay, self.file.path());
            self.exit_message += &format!("To replay the game: {command}\n");
        }
        self.file = GuardedFile::new(&self.first_path, None);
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
    match File::create_new(path).map(drop) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(Error::at(
            path.display(),
            "it exists already; record to another file, or remove it",
        )),
        made => made.and_then(|()| fs::remove_file(path)).map_err(at(path.display())),
    }
}
