//! Writes a table or a report. A record beside the file has a copy of what we wrote, so a later run
//! can replace our own file, and never one that a person has made or edited.

use std::fs;
use std::io;
use std::path::Path;

use super::listing::shown;
use super::record;
use crate::error::{Error, Result, at};
use crate::guarded_file::GuardedFile;

/// What we last wrote there, or `None` if there is no file. Fails if it holds anything else.
pub fn contents(path: &Path) -> Result<Option<Vec<u8>>> {
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    let is_there = |copy: &Vec<u8>| GuardedFile::new(path, Some(copy.clone())).is_unchanged();
    match record::read(&record::path(path)).into_iter().flatten().find(is_there) {
        Some(copy) => Ok(Some(copy)),
        None => Err(Error::at(
            shown(path),
            "it exists already, and is not as mark last wrote it; move it away or delete it",
        )),
    }
}

/// Fails if the file cannot be written, and leaves it as it was.
pub fn prove_writable(path: &Path) -> Result<()> {
    let proof = match contents(path)? {
        Some(old) => replace(path, Some(old.clone()), &old),
        None => replace(path, None, b"").and_then(|()| fs::remove_file(path)),
    };
    proof.map_err(at(shown(path)))
}

pub fn write(path: &Path, new: &[u8]) -> Result<()> {
    match contents(path)? {
        Some(old) if old == new => Ok(()),
        old => replace(path, old, new).map_err(at(shown(path))),
    }
}

fn replace(path: &Path, old: Option<Vec<u8>>, new: &[u8]) -> io::Result<()> {
    // A kill may leave either version, so the record has both for a while. A new file starts empty.
    let record = record::path(path);
    record::write(&record, &[old.as_deref().unwrap_or_default(), new])?;
    GuardedFile::new(path, old).write(new)?;
    record::write(&record, &[new])
}
