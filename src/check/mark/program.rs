//! Hands a student's program to the checker.

use std::path::{self, Path, PathBuf};

use super::work::{Work, within};
use crate::check::{Checker, Outcome, Subject};
use crate::error::{Error, Result, at};

/// `path` is the submission's. If there is no program to check, the error says why.
pub fn check(path: &Path, work: &Work, checker: &Checker) -> Result<Outcome> {
    match work {
        Work::Problem(problem) => Err(Error::Failed(problem.clone())),
        Work::Built => check_built(path, checker),
        Work::Source { main, helpers } => check_source(path, main, helpers, checker),
    }
}

fn check_built(path: &Path, checker: &Checker) -> Result<Outcome> {
    let words = vec![path::absolute(path).map_err(at(path.display()))?.into()];
    let name = Path::new(".").join(path.file_name().unwrap_or_default()).into();
    checker.check(&Subject::Built { words, name, in_scratch: true }, &|_| {})
}

/// `helpers` are the student's C files with no `main`. They may be leftovers that do not compile,
/// so they are used only if the program does not build without them.
fn check_source(
    path: &Path,
    main: &Path,
    helpers: &[PathBuf],
    checker: &Checker,
) -> Result<Outcome> {
    let check = |folder: &Path, helpers: &[PathBuf]| {
        let files = [main].into_iter().chain(helpers.iter().map(AsRef::as_ref));
        let files = files.map(|file| within(folder, file).to_owned()).collect();
        checker.check(&Subject::Source { folder: folder.to_owned(), files }, &|_| {})
    };
    match check(main.parent().unwrap_or(path), &[])? {
        Outcome::DoesNotCompile(_) if !helpers.is_empty() => check(path, helpers),
        outcome => Ok(outcome),
    }
}
