//! Writes files without losing what is already there.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use crate::data_folder::EXTENSION;
use crate::levels::MOST_LEVEL_BYTES;
use crate::random::fresh_seed;

/// A temporary file that is older than this was left behind by a program that was killed.
const ABANDONED: Duration = Duration::from_secs(5);

/// A place to save one text again and again. It overwrites only what it has itself read or
/// written. If the file holds anything else, the text goes to the next free name.
pub struct Slot {
    first_path: PathBuf,
    held: Option<KnownFile>,
}

/// A file, and what it held when we last read or wrote it.
struct KnownFile {
    path: PathBuf,
    contents: Vec<u8>,
}

impl Slot {
    pub fn new(path: &Path) -> Slot {
        Slot { first_path: path.to_owned(), held: None }
    }

    /// For a file that we have read.
    pub fn holding(path: &Path, text: Vec<u8>) -> Slot {
        Slot { held: Some(KnownFile { path: path.to_owned(), contents: text }), ..Slot::new(path) }
    }

    /// The file that was last read or written.
    pub fn path(&self) -> Option<&Path> {
        self.held.as_ref().map(|known| known.path.as_path())
    }

    /// The file, if it still holds what we last knew.
    pub fn intact(&self) -> Option<&Path> {
        let known = self.held.as_ref()?;
        (fs::read(&known.path).ok()? == known.contents).then_some(&known.path)
    }

    pub fn save(&mut self, text: &str) -> io::Result<()> {
        if text.len() > MOST_LEVEL_BYTES {
            return Err(io::Error::other("the game is now too long to be opened again"));
        }
        let path = match &self.held {
            Some(KnownFile { path, .. }) if replace_if(path, text, || self.intact().is_some())? => {
                path.clone()
            }
            _ => create_numbered(&self.first_path, text)?,
        };
        self.held = Some(KnownFile { path, contents: text.into() });
        Ok(())
    }

    pub fn save_with_folders(&mut self, text: &str) -> io::Result<()> {
        create_folders_for(&self.first_path)?;
        self.save(text)
    }
}

fn create_folders_for(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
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

/// Claims a free name with an empty file, so that the text too arrives whole or not at all.
fn create_numbered(first: &Path, text: &str) -> io::Result<PathBuf> {
    for path in numbered(first) {
        match File::create_new(&path).map(drop) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
            Ok(()) => {
                remove_on_error(&path, replace(&path, text))?;
                return Ok(path);
            }
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}

/// Fails if the file exists, and leaves none behind if it cannot be written whole.
pub fn create(path: &Path, text: &str) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(text.as_bytes());
    remove_on_error(path, written)
}

/// Writes a file whose name stands for its contents, so that it does not matter who writes last.
/// A reader finds it missing, empty or whole.
pub fn publish(path: &Path, contents: &[u8]) -> io::Result<()> {
    create_folders_for(path)?;
    let temporary = path.with_file_name(format!(".{:x}.tmp", fresh_seed()));
    let written = fs::write(&temporary, contents)
        // Linux guards a renamed file against a power cut only if it replaces another.
        .and_then(|()| File::options().append(true).create(true).open(path).map(drop))
        .and_then(|()| fs::rename(&temporary, path));
    remove_on_error(&temporary, written)
}

/// The text files in a folder, without hidden ones such as those that macOS adds.
pub fn texts_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    visible.map(|entry| entry.path()).filter(|path| path.extension() == Some(EXTENSION.as_ref()))
}

/// Writes beside the file and renames, so that a kill at any moment leaves the old text or the new.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    if replace_if(path, text, || true)? {
        Ok(())
    } else {
        Err(io::Error::other("it has gone, or another program is writing it"))
    }
}

/// Replaces the file if `is_ours` agrees, and says whether it did. The temporary file always has
/// the same name, so it is also a lock: no other copy of this program can write between the test
/// and the renaming.
fn replace_if(path: &Path, text: &str, is_ours: impl Fn() -> bool) -> io::Result<bool> {
    let Ok(path) = path.canonicalize() else { return Ok(false) };
    let old = path.metadata()?;
    if !old.is_file() || old.permissions().readonly() {
        return Err(io::Error::other("it is read-only, or not a plain file"));
    }
    let temporary = path
        .with_file_name(format!(".{}.tmp", path.file_name().unwrap_or_default().to_string_lossy()));
    for _ in 0..20 {
        match create(&temporary, text) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => wait_for(&temporary),
            Err(error) => return Err(error),
            Ok(()) if !is_ours() => return fs::remove_file(&temporary).and(Ok(false)),
            Ok(()) => {
                // Some file systems have no permissions to keep.
                fs::set_permissions(&temporary, old.permissions()).ok();
                return remove_on_error(&temporary, fs::rename(&temporary, &path)).and(Ok(true));
            }
        }
    }
    Ok(false)
}

/// Gives another program a moment to finish with its temporary file, or removes an abandoned one.
fn wait_for(temporary: &Path) {
    let modified = temporary.metadata().and_then(|metadata| metadata.modified());
    let age = modified.ok().and_then(|time| time.elapsed().ok());
    if age > Some(ABANDONED) {
        fs::remove_file(temporary).ok();
    }
    thread::sleep(Duration::from_millis(5));
}

/// Passes the result on, and removes the file if the result is an error.
fn remove_on_error(path: &Path, result: io::Result<()>) -> io::Result<()> {
    result.inspect_err(|_| _ = fs::remove_file(path))
}
