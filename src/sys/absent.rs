//! Stand-ins for what only Linux and macOS have. Windows and the fallback share them.

use std::io;
use std::path::{Path, PathBuf};

pub use crate::sys::temporary::unnamed_file;

/// There is no limit on the size of a process's files, to set or to lift.
pub fn with_small_files<T>(_most_bytes: u32, work: impl FnOnce() -> T) -> io::Result<T> {
    Ok(work())
}

pub fn with_large_files<T>(work: impl FnOnce() -> T) -> T {
    work()
}

pub fn survive_large_files() {}

/// There is no job control, and so no Ctrl-Z.
pub fn suspend_job() {}

/// There are no values of this type, as this system cannot confine a program.
pub enum Confinement {}

impl Confinement {
    pub fn new(_writable: &Path, _readable: &[PathBuf]) -> io::Result<Confinement> {
        Err(io::Error::other("we have no way to confine a program on this system"))
    }
}
