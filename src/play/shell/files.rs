//! Writes files without losing what is already there.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process;

/// Takes the first free name of `game.txt`, `game-2.txt`, `game-3.txt` and so on.
pub fn create_numbered(first: &Path, text: &str) -> io::Result<PathBuf> {
    let mut path = first.to_owned();
    for number in 2_u64.. {
        match create(&path, text) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            result => return result.and(Ok(path)),
        }
        let extension = first.extension();
        let mut name = first.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}{}", if extension.is_some() { "." } else { "" }));
        name.push(extension.unwrap_or_default());
        path.set_file_name(name);
    }
    Err(ErrorKind::AlreadyExists.into())
}

/// Fails if the file exists, and leaves none behind if it cannot be written whole.
pub fn create(path: &Path, text: &str) -> io::Result<()> {
    File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(path))
}

/// Writes beside the file and renames, so that a kill at any moment leaves the old text or the new.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or(path.to_owned());
    let draft = path.with_file_name(format!(".moonlander-{}.tmp", process::id()));
    let old = path.metadata()?;
    if !old.is_file() || old.permissions().readonly() {
        return Err(io::Error::other("it is read-only, or not a plain file"));
    }
    create(&draft, text)?;
    // Some file systems have no permissions to keep.
    fs::set_permissions(&draft, old.permissions()).ok();
    fs::rename(&draft, path).inspect_err(|_| _ = fs::remove_file(&draft))
}
