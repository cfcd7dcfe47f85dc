//! Replaces a file only if it holds, byte for byte, what we last wrote or read there. So we never
//! write over what a person or another program has put in it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

/// A temporary file that is older than this was left behind by a program that was killed.
const ABANDONED: Duration = Duration::from_secs(2);
/// How many times to wait, for 5 ms, while another copy of this program writes the same file.
/// It is longer than `ABANDONED`, so that a run straight after a kill does not fail.
const MOST_WAITS: usize = 500;

#[derive(Clone)]
pub struct GuardedFile {
    path: PathBuf,
    /// The only contents that may be replaced. With `None`, no existing file may be.
    known: Option<Vec<u8>>,
}

impl GuardedFile {
    /// `known` is what we last wrote or read there, or `None` if we expect no file.
    pub fn new(path: &Path, known: Option<Vec<u8>>) -> GuardedFile {
        GuardedFile { path: path.to_owned(), known }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the file exists, and holds what we last wrote or read.
    pub fn is_unchanged(&self) -> bool {
        self.known.as_ref().is_some_and(|known| holds(&self.path, known))
    }

    /// Fails with `AlreadyExists` if the file holds anything that we do not know of. A missing file
    /// has nothing to lose, and is made. The new contents arrive whole or not at all.
    pub fn write(&mut self, contents: &[u8]) -> io::Result<()> {
        // A free name is claimed with an empty file, which is then replaced like any other.
        match (File::create_new(&self.path).map(drop), &self.known) {
            (Ok(()), _) => replace(&self.path, b"", contents).inspect_err(|_| {
                if holds(&self.path, b"") {
                    fs::remove_file(&self.path).ok();
                }
            })?,
            (Err(error), Some(known)) if error.kind() == ErrorKind::AlreadyExists => {
                replace(&self.path, known, contents)?
            }
            (Err(error), _) => return Err(error),
        }
        self.known = Some(contents.to_vec());
        Ok(())
    }
}

/// Whether both paths lead to one file that exists.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn holds(path: &Path, contents: &[u8]) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|held| held == contents)
}

/// Writes beside the file and renames, so that a kill at any moment leaves `old` or `new`.
fn replace(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    // Through a symbolic link, it is the link's target that is replaced.
    let path = path.canonicalize()?;
    let metadata = path.metadata()?;
    if !metadata.is_file() || metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only, or not a plain file"));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let temporary = path.with_file_name(format!(".{name}.tmp"));
    let written = lock(&temporary)?.write_all(new);
    let replaced = written.and_then(|()| {
        if !holds(&path, old) {
            return Err(io::Error::new(ErrorKind::AlreadyExists, "it has been changed"));
        }
        // Some file systems have no permissions to keep.
        fs::set_permissions(&temporary, metadata.permissions()).ok();
        fs::rename(&temporary, &path)
    });
    replaced.inspect_err(|_| _ = fs::remove_file(&temporary))
}

/// Creates the temporary file. Its name is always the same, so it is also a lock: no other copy of
/// this program can write between our test of the file and our renaming.
fn lock(temporary: &Path) -> io::Result<File> {
    for _ in 0..MOST_WAITS {
        match File::create_new(temporary) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return created,
        }
        let modified = temporary.metadata().and_then(|metadata| metadata.modified());
        if modified.ok().and_then(|time| time.elapsed().ok()) > Some(ABANDONED) {
            fs::remove_file(temporary).ok();
        }
        thread::sleep(Duration::from_millis(5));
    }
    Err(io::Error::new(ErrorKind::AlreadyExists, "another program is writing it"))
}

#[cfg(test)]
mod tests {
    use std::env;

    use super::*;
    use crate::random::fresh_seed;

    #[test]
    fn only_a_missing_file_or_the_known_bytes_are_replaced() {
        let folder = env::temp_dir().join(format!("moonlander-guarded-{:x}", fresh_seed()));
        let path = folder.join("file.txt");
        let contents = [None, Some(""), Some("ours\n"), Some("ours\r\n")];
        for held in contents {
            for known in contents {
                fs::create_dir(&folder).unwrap();
                if let Some(held) = held {
                    fs::write(&path, held).unwrap();
                }
                let mut file = GuardedFile::new(&path, known.map(Vec::from));
                let written = file.write(b"new").map_err(|error| error.kind());
                if held.is_none() || held == known {
                    assert!(written.is_ok() && file.is_unchanged(), "{held:?} {known:?}");
                    assert_eq!(fs::read(&path).unwrap(), b"new");
                } else {
                    assert_eq!(written, Err(ErrorKind::AlreadyExists), "{held:?} {known:?}");
                    assert_eq!(fs::read_to_string(&path).ok().as_deref(), held);
                }
                assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
                fs::remove_dir_all(&folder).unwrap();
            }
        }
    }
}
