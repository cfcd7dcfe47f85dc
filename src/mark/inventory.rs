//! Accounts for every file of a submission: it was built, or it is named as not built.

use std::path::{Path, PathBuf};

use super::listing::{Kind, shown, within};
use super::submission::Submission;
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
    /// `used` are the paths of the files that were given to the compiler, or run.
    pub fn of(submission: &Submission, used: &[PathBuf]) -> Inventory {
        let folder = submission.path.parent().unwrap_or(Path::new(""));
        let mut inventory = Inventory { built: Vec::new(), not_built: Vec::new() };
        for file in &submission.files {
            let path = shown(&file.entry.path);
            if used.contains(&file.entry.path) {
                inventory.built.push(path);
            } else {
                let name = shown(within(folder, &file.name));
                let may_be_work = file.entry.is_c_file() || file.entry.kind == Kind::Archive;
                inventory.not_built.push(LeftOut { path, name, may_be_work });
            }
        }
        inventory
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
