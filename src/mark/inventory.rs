//! Accounts for every file of a submission: it was built, or it is named as not built.

use std::path::{Path, PathBuf};

use super::listing::{Kind, shown, within};
use super::submission::{File, Submission};
use crate::check::report::layout::heading;

pub struct Inventory {
    pub built: Vec<String>,
    pub not_built: Vec<LeftOut>,
}

pub struct LeftOut {
    pub path: String,
    /// Without the tutor's folders.
    name: String,
    /// A C file or an archive, which may hold the work that the student meant to be marked.
    pub may_be_work: bool,
}

impl Inventory {
    /// `used` are the paths of the files that were given to the compiler, or run. Some may belong to
    /// another of the owner's rows.
    pub fn of(submission: &Submission, used: &[PathBuf]) -> Inventory {
        let folder = submission.path.parent().unwrap_or(Path::new(""));
        let left_out = |file: &File| LeftOut {
            path: shown(&file.entry.path),
            name: shown(within(folder, &file.name)),
            may_be_work: file.entry.is_c_file() || file.entry.kind == Kind::Archive,
        };
        let unused = submission.files.iter().filter(|file| !used.contains(&file.entry.path));
        Inventory {
            built: used.iter().map(|path| shown(path)).collect(),
            not_built: unused.map(left_out).collect(),
        }
    }

    /// For the end of the student's report. Empty if everything was built.
    pub fn text(&self) -> String {
        if self.not_built.is_empty() {
            return String::new();
        }
        let names: String =
            self.not_built.iter().map(|file| format!("  {}\n", file.name)).collect();
        format!(
            "\n{}\n{names}\nIf your work is in one of these, tell your tutor.\n",
            heading("Files that were not built")
        )
    }
}
