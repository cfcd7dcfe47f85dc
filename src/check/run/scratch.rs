//! A folder to build and run in, which is removed with all that is in it.

use std::path::{self, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use super::access::Access;
use crate::error::{Result, at};
use crate::random::fresh_seed;
use crate::sys::{self, Confinement};

pub struct Scratch {
    pub path: PathBuf,
    pub access: Access,
    /// For the programs that run in it.
    pub confinement: Option<Arc<Confinement>>,
}

impl Scratch {
    pub fn new(access: &Access) -> Result<Scratch> {
        let name = env::temp_dir().join(format!("moonlander-{:016x}", fresh_seed()));
        let make = |path: PathBuf| sys::create_private_folder(&path).map(|()| path);
        let path = path::absolute(&name).and_then(make);
        let path = path.map_err(at(format!("cannot make {}", name.display())))?;
        let mut scratch = Scratch { path, access: access.clone(), confinement: None };
        if let Access::Only(readable) = access {
            let confinement = Confinement::new(&scratch.path, readable);
            scratch.confinement =
                Some(Arc::new(confinement.map_err(at("cannot confine a program"))?));
        }
        Ok(scratch)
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
