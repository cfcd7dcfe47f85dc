//! Keeps games as plain input for the stdin/stdout games.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process;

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
    /// The file of the game being played, once there is one, and what it holds.
    current: Option<(PathBuf, Recording)>,
    /// The file that the first game was opened from, if it is the one to record to.
    resuming: bool,
    farewell: String,
}

impl Recorder {
    /// An existing file is refused, unless it is the very one being `resumed`.
    pub fn new(path: &Path, resumed: Option<&Path>) -> Result<Recorder> {
        let real = |path: &Path| -> Option<PathBuf> { path.canonicalize().ok() };
        let resuming: bool = path.is_file() && resumed.and_then(real) == real(path);
        if !resuming {
            // Find out now, before the screen is taken, whether it can be written.
            File::create_new(path).map_err(|error: io::Error| -> Error {
                match error.kind() {
                    ErrorKind::AlreadyExists => Error::at(
                        path.display(),
                        "it exists already; record to another file, or remove it",
                    ),
                    _ => Error::at(path.display(), error),
                }
            })?;
            fs::remove_file(path).map_err(at(path.display()))?;
        }
        Ok(Recorder {
            first_path: path.to_owned(),
            current: None,
            resuming,
            farewell: String::new(),
        })
    }

    /// `None` is from a screen that is no game.
    pub fn keep(&mut self, recording: Option<Recording>) -> Result<()> {
        let Some(recording): Option<Recording> = recording else { return Ok(()) };
        let saved: io::Result<PathBuf> = match &self.current {
            Some((_, kept)) if *kept == recording => return Ok(()),
            Some((path, _)) => replace(path, &recording.text).map(|()| -> PathBuf { path.clone() }),
            None if self.resuming => Ok(self.first_path.clone()),
            None => create_numbered(&self.first_path, &recording.text),
        };
        self.current = Some((
            saved.map_err(at(format!("cannot record to {}", self.first_path.display())))?,
            recording,
        ));
        Ok(())
    }

    /// The next game gets a file of its own, unless this one never had a turn.
    pub fn end_game(&mut self) {
        if self.resuming || matches!(self.current, Some((_, Recording { has_turns: true, .. }))) {
            self.put_away();
        }
    }

    fn put_away(&mut self) {
        self.resuming = false;
        if let Some((path, recording)) = self.current.take() {
            self.farewell +=
                &format!("To replay the game: {} < {}\n", recording.replay, shell_word(path));
        }
    }

    pub fn farewell(mut self) -> String {
        self.put_away();
        self.farewell
    }
}

/// Takes the first free name of `game.txt`, `game-2.txt`, `game-3.txt` and so on.
fn create_numbered(first: &Path, text: &str) -> io::Result<PathBuf> {
    let mut path: PathBuf = first.to_owned();
    for number in 2_u64.. {
        match create(&path, text) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            result => return result.and(Ok(path)),
        }
        let extension: Option<&OsStr> = first.extension();
        let mut name: OsString = first.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}{}", if extension.is_some() { "." } else { "" }));
        name.push(extension.unwrap_or_default());
        path.set_file_name(name);
    }
    Err(ErrorKind::AlreadyExists.into())
}

/// Fails if the file exists, and leaves none behind if it cannot be written whole.
pub fn create(path: &Path, text: &str) -> io::Result<()> {
    File::create_new(path)?
        .write_all(text.as_bytes())
        .inspect_err(|_: &io::Error| _ = fs::remove_file(path))
}

/// Writes beside the file and renames, so that a kill at any moment leaves the old text or the new.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path: PathBuf = path.canonicalize().unwrap_or(path.to_owned());
    let draft: PathBuf = path.with_file_name(format!(".moonlander-{}.tmp", process::id()));
    create(&draft, text)?;
    fs::rename(&draft, path).inspect_err(|_: &io::Error| _ = fs::remove_file(&draft))
}
