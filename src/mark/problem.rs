//! What can keep a submission from being checked.

use std::path::{self, Path};

use super::listing::{Entry, shown};
use crate::error::Error;
use crate::text::escape;

#[derive(Clone)]
pub struct Problem {
    /// For the table and the report.
    pub text: String,
    /// The part of the text that is the same for everyone with this problem.
    pub kind: String,
    pub compiler_message: Option<String>,
    pub is_error: bool,
}

impl Problem {
    /// Scripts look for `kind` at the start of a cell, so `details` must not have a comma or a
    /// semicolon of ours: that would put the cell in quotes.
    pub fn new(kind: &str, details: &str) -> Problem {
        let text = if details.is_empty() { kind.to_owned() } else { format!("{kind}: {details}") };
        Problem { text, kind: kind.to_owned(), compiler_message: None, is_error: false }
    }

    /// Names the likeliest of the files that were handed in instead. The summary lists them all.
    pub fn no_c_file(files: &[Entry]) -> Problem {
        let Some(first) = files.iter().min_by_key(|file| file.kind) else {
            return Problem::new("no C file", "");
        };
        let mut found = last_part(&first.path);
        if files.len() > 1 {
            found += &format!(" and {} more", files.len() - 1);
        }
        let advice = "Unpack or rename the work to get a .c file and mark again";
        Problem::new("no C file", &format!("found {found}. {advice}"))
    }

    /// Cuts the submission's `path` down to its name, as a student should not see the tutor's folders.
    pub fn from_error(error: &Error, path: &Path) -> Problem {
        let mut text = escape(error.to_string());
        if let Ok(absolute) = path::absolute(path) {
            text = text.replace(&shown(&absolute), &last_part(path));
        }
        text = text.replace(&shown(path), &last_part(path));
        // An error names its place first, and its cause last.
        let kind = text.rsplit(": ").next().unwrap_or_default().to_owned();
        Problem { text, kind, compiler_message: None, is_error: true }
    }
}

fn last_part(path: &Path) -> String {
    shown(path.file_name().map_or(path, Path::new))
}
