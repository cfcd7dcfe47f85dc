//! What a compiler and a student's program may touch.

use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub enum Access {
    /// All that the user may. `check` runs the user's own program.
    Unconfined,
    /// They may read these paths of the compiler's and the system's folders, and write in their scratch folder.
    Only(Vec<PathBuf>),
}

impl Access {
    pub fn and_reading(&self, more: &[PathBuf]) -> Access {
        match self {
            Access::Unconfined => Access::Unconfined,
            Access::Only(paths) => Access::Only([paths, more].concat()),
        }
    }
}
