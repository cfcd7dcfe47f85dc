//! The ways in which `play` names, writes and finds its files.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::data_folder::EXTENSION;
use crate::guarded_file::GuardedFile;
use crate::levels::MOST_LEVEL_BYTES;
use crate::random::fresh_seed;
use crate::text::read_file;

/// No other copy of the program can still be writing a temporary file of this age.
const STALE: Duration = Duration::from_secs(60);

/// A file that was opened. It may be replaced only if it holds just `text`, white space aside, as
/// anything more would be lost.
pub fn opened(path: &Path, text: &[u8]) -> GuardedFile {
    let is_visible = |byte: &u8| !byte.is_ascii_whitespace();
    let is_text = |held: Vec<u8>| {
        held.into_iter().filter(is_visible).eq(text.iter().copied().filter(is_visible))
    };
    // Reading a pipe a second time would hang.
    let bytes = if path.is_file() { fs::read(path).ok() } else { None };
    GuardedFile::new(path, bytes.filter(|_| read_file(path, MOST_LEVEL_BYTES).is_ok_and(is_text)))
}

/// Writes to `file`. If that holds someone else's text, `file` becomes the first free one of the
/// names that are `numbered` from `first`.
pub fn write_or_move_on(file: &mut GuardedFile, first: &Path, text: &[u8]) -> io::Result<()> {
    for next in numbered(first) {
        match file.write(text) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            written => return written,
        }
        *file = GuardedFile::new(&next, None);
    }
    Err(ErrorKind::AlreadyExists.into())
}

/// Refuses a game that is longer than we would read.
pub fn check_length(text: &str) -> io::Result<()> {
    if text.len() > MOST_LEVEL_BYTES {
        return Err(io::Error::other("the game is now too long to be opened again"));
    }
    Ok(())
}

/// Gives `game.txt`, `game-2.txt`, `game-3.txt` and so on.
pub fn numbered(first: &Path) -> impl Iterator<Item = PathBuf> + '_ {
    let later = (2_u64..).map(move |number| {
        let mut name = first.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        if let Some(extension) = first.extension() {
            name.push(".");
            name.push(extension);
        }
        first.with_file_name(name)
    });
    [first.to_owned()].into_iter().chain(later)
}

/// Writes a file whose name stands for its contents, so that it does not matter who writes last.
/// A reader finds it missing, empty or whole.
pub fn publish(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let temporary = path.with_file_name(format!(".{:x}.tmp", fresh_seed()));
    let written = fs::write(&temporary, contents)
        // Linux guards a renamed file against a power cut only if it replaces another.
        .and_then(|()| File::options().append(true).create(true).open(path).map(drop))
        .and_then(|()| fs::rename(&temporary, path));
    written.inspect_err(|_| _ = fs::remove_file(&temporary))
}

/// Removes the temporary files that `publish` and `GuardedFile` leave behind when they are killed.
pub fn remove_stale_temporaries(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let inner = name.strip_prefix('.').and_then(|name| name.strip_suffix(".tmp"));
        let is_ours =
            |inner: &str| inner.ends_with(".txt") || u64::from_str_radix(inner, 16).is_ok();
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if inner.is_some_and(is_ours) && age() > Some(STALE) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// The text files in a folder, without hidden ones such as those that macOS adds.
pub fn texts_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    visible.map(|entry| entry.path()).filter(|path| path.extension() == Some(EXTENSION.as_ref()))
}
