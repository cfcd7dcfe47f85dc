//! A folder to build and run in, which is removed with all that is in it.

use std::path::{self, PathBuf};
use std::{env, fs};

use crate::error::{Result, at};
use crate::random::fresh_seed;
use crate::sys;

pub struct Scratch {
    pub path: PathBuf,
}

impl Scratch {
    pub fn new() -> Result<Scratch> {
        let name = env::temp_dir().join(format!("moonlander-{:016x}", fresh_seed()));
        let make = |path: PathBuf| sys::create_private_folder(&path).map(|()| Scratch { path });
        path::absolute(&name).and_then(make).map_err(at(format!("cannot make {}", name.display())))
    }

    /// An empty folder inside, so that a program's own files stay apart from ours.
    pub fn working_folder(&self) -> Result<PathBuf> {
        let path = self.path.join("work");
        fs::create_dir(&path).map_err(at(path.display()))?;
        Ok(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.path).ok();
    }
}
