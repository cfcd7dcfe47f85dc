//! Keeps games as plain input for the stdin/stdout games.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::files;
use crate::error::{Error, Result, at};
use crate::text::shell_word;

#[derive(PartialEq)]
pub struct Recording {
    pub text: String,
    pub has_turns: bool,
    /// The command that reads it.
    pub replay: String,
}

pub struct Recorder {
    first_path: PathBuf,
    /// The file of the game being played, and what we last knew it to hold.
    file: Option<(PathBuf, Vec<u8>)>,
    /// That file is the user's own, and is left as it is until the game changes.
    resumed: bool,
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
        let resumed = path.is_file() && opened.and_then(real) == real(path);
        let mut file = None;
        if resumed {
            file = Some((path.to_owned(), fs::read(path).map_err(at(path.display()))?));
        } else {
            check_free(path)?;
        }
        Ok(Recorder {
            first_path: path.to_owned(),
            file,
            resumed,
            latest: None,
            trouble: None,
            loss: None,
            farewell: String::new(),
        })
    }

    pub fn trouble(&self) -> Option<&Error> {
        self.trouble.as_ref()
    }

    pub fn keep(&mut self, recording: Recording) {
        let is_saved = match &self.latest {
            Some(latest) => *latest == recording && self.trouble.is_none(),
            None => self.resumed,
        };
        if !is_saved {
            let place = format!("cannot record to {}", self.first_path.display());
            self.trouble = self.save(&recording.text).map_err(at(place)).err();
        }
        self.latest = Some(recording);
    }

    /// A file that something else has changed is no longer ours to replace.
    fn save(&mut self, text: &str) -> io::Result<()> {
        let path = match &self.file {
            Some((path, known)) if fs::read(path).ok().as_ref() == Some(known) => {
                files::replace(path, text)?;
                path.clone()
            }
            _ => files::create_numbered(&self.first_path, text)?,
        };
        self.file = Some((path, text.into()));
        Ok(())
    }

    /// The next game gets a file of its own, unless this one never had a turn.
    pub fn end_game(&mut self) {
        if self.resumed || matches!(self.latest, Some(Recording { has_turns: true, .. })) {
            self.put_away();
        }
    }

    fn put_away(&mut self) {
        let Some(latest) = self.latest.take() else { return };
        let trouble = self.trouble.take();
        if trouble.is_some() && self.save(&latest.text).is_err() {
            self.loss = trouble;
        } else if let Some((path, _)) = &self.file {
            self.farewell +=
                &format!("To replay the game: {} < {}\n", latest.replay, shell_word(path));
        }
        (self.file, self.resumed) = (None, false);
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
