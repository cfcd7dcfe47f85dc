//! A temporary file, for the systems that cannot make one in memory.

use std::fs::{self, File};
use std::{env, io};

use crate::random::fresh_seed;

/// An empty file that is gone once it is closed.
pub fn unnamed_file() -> io::Result<File> {
    let path = env::temp_dir().join(format!("moonlander-{:016x}.in", fresh_seed()));
    let file = File::create_new(&path)?;
    fs::remove_file(path)?;
    Ok(file)
}
