//! A folder to build and run in, which is removed with all that is in it.

use std::path::{self, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use super::access::Access;
use crate::error::{Error, Result, at};
use crate::random::fresh_seed;
use crate::sys::{self, Confinement, TMPDIR};

pub struct Scratch {
    pub path: PathBuf,
    /// For the programs that run in it.
    pub confinement: Option<Arc<Confinement>>,
}

impl Scratch {
    pub fn new(access: &Access) -> Result<Scratch> {
        let name = env::temp_dir().join(format!("moonlander-{:016x}", fresh_seed()));
        let cannot_make = |error| {
            let remedy = format!("set {TMPDIR} to a folder that has room for files");
            Error::Failed(format!("cannot make {}: {error}; {remedy}", name.display()))
        };
        let path = path::absolute(&name).map_err(cannot_make)?;
        sys::create_private_folder(&path).map_err(cannot_make)?;
        let mut scratch = Scratch { path, confinement: None };
        fs::create_dir(scratch.working_folder()).map_err(cannot_make)?;
        if let Access::Only(readable) = access {
            let confinement = Confinement::new(&scratch.path, readable);
            scratch.confinement =
                Some(Arc::new(confinement.map_err(at("cannot confine a program"))?));
        }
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
