//! Programs and folders.

use std::ffi::OsStr;
use std::fs::DirBuilder;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use super::c::LINUX;

pub const HOW_TO_GET_A_COMPILER: &str = match LINUX {
    true => "install one, as with: sudo apt install gcc",
    false => "install one with: xcode-select --install",
};

pub fn command(program: &OsStr) -> Command {
    Command::new(program)
}

/// The file that this path runs, if it runs one.
pub fn program_file(path: &Path) -> Option<PathBuf> {
    is_program(path).then(|| path.to_owned())
}

fn is_program(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

pub fn is_on_path(name: &OsStr) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|it| is_program(&it.join(name)))
}

/// Where programs keep a user's data, by the system's convention.
pub fn data_folder() -> Option<PathBuf> {
    let folder = |name| env::var_os(name).map(PathBuf::from).filter(|it| it.is_absolute());
    match LINUX {
        true => folder("XDG_DATA_HOME").or_else(|| Some(folder("HOME")?.join(".local/share"))),
        false => Some(folder("HOME")?.join("Library/Application Support")),
    }
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(path)
}
