//! Finds programs, and makes folders.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

pub const HOW_TO_GET_A_COMPILER: &str = "install MinGW-w64's gcc, and put its bin folder on PATH";

/// The file that this path runs, if it runs one: `moon` may stand for `moon.exe`.
pub fn program_file(path: &Path) -> Option<PathBuf> {
    let endings = env::var("PATHEXT").unwrap_or(".com;.exe;.bat;.cmd".to_owned()).to_lowercase();
    let name = path.to_string_lossy().to_lowercase();
    let with_ending = |ending| {
        let mut file = path.as_os_str().to_owned();
        if !name.ends_with(ending) {
            file.push(ending);
        }
        PathBuf::from(file)
    };
    endings
        .split(';')
        .filter(|ending| !ending.is_empty())
        .map(with_ending)
        .find(|file| file.is_file())
}

/// An ordinary folder will do: we make it in the user's temporary folder, which is already private.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir(path)
}
