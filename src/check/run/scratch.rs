//! A folder to build and run in, which is removed with all that is in it.

use std::path::{self, PathBuf};
use std::{env, fs};

use crate::error::{Error, Result, at};
use crate::random::fresh_seed;
use crate::sys::{self, Confinement, TMPDIR};

pub struct Scratch {
    pub path: PathBuf,
    /// For the programs that run in it.
    pub confinement: Option<Confinement>,
}

impl Scratch {
    /// With `confined_to`, its programs may write only here, and read only here, in those paths and
    /// in the system's folders. Without it, they may do all that the user may.
    pub fn new(confined_to: Option<Vec<PathBuf>>) -> Result<Scratch> {
        let name = env::temp_dir().join(format!("moonlander-{:016x}", fresh_seed()));
        let cannot_make = |error| {
            let remedy = format!("set {TMPDIR} to a folder that has room for files");
            Error::Failed(format!("cannot make {}: {error}; {remedy}", name.display()))
        };
        let path = path::absolute(&name).map_err(cannot_make)?;
        sys::create_private_folder(&path).map_err(cannot_make)?;
        let mut scratch = Scratch { path, confinement: None };
        fs::create_dir(scratch.working_folder()).map_err(cannot_make)?;
        let confinement = confined_to.map(|readable| Confinement::new(&scratch.path, &readable));
        scratch.confinement = confinement.transpose().map_err(at("cannot confine a program"))?;
        Ok(scratch)
    }

    /// An empty folder inside, so that a program's own files stay apart from ours.
    pub fn working_folder(&self) -> PathBuf {
        self.path.join("work")
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.path).ok();
    }
}
