//! Finds programs, and makes folders.

use std::fs::DirBuilder;
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};

use super::c::LINUX;

pub const HOW_TO_GET_A_COMPILER: &str = if LINUX {
    "install one, as with: sudo apt install gcc"
} else {
    "install one with: xcode-select --install"
};

/// The path itself, if it names an executable file.
pub fn program_file(path: &Path) -> Option<PathBuf> {
    let file = path.metadata().ok()?;
    let is_executable = file.permissions().mode() & 0o111 != 0;
    (file.is_file() && is_executable).then(|| path.to_owned())
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(path)
}
