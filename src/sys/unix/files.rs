//! Finds programs, and finds and makes folders.

use std::ffi::OsStr;
use std::fs::DirBuilder;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use super::c::LINUX;

pub const HOW_TO_GET_A_COMPILER: &str = if LINUX {
    "install one, as with: sudo apt install gcc"
} else {
    "install one with: xcode-select --install"
};

pub fn command(program: &OsStr) -> Command {
    Command::new(program)
}

/// The path itself, if it names an executable file.
pub fn program_file(path: &Path) -> Option<PathBuf> {
    let file = path.metadata().ok()?;
    let is_executable = file.permissions().mode() & 0o111 != 0;
    (file.is_file() && is_executable).then(|| path.to_owned())
}

/// Where programs keep a user's data, by the system's convention.
pub fn data_folder() -> Option<PathBuf> {
    let folder = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    if LINUX {
        folder("XDG_DATA_HOME").or_else(|| Some(folder("HOME")?.join(".local/share")))
    } else {
        Some(folder("HOME")?.join("Library/Application Support"))
    }
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(path)
}
