//! Hands a student's program to the checker.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};

use super::listing::{shown, within};
use super::work::Work;
use crate::check::run::scratch::Scratch;
use crate::check::run::source::MOST_SOURCE_BYTES;
use crate::check::{Checker, Outcome, Subject};
use crate::error::{Error, Result, at};

/// `path` is the submission's. If there is no program to check, the error says why.
pub fn check(path: &Path, work: &Work, checker: &Checker) -> Result<Outcome> {
    match work {
        Work::Problem(problem) => Err(Error::Failed(problem.clone())),
        Work::Built => check_built(path, checker),
        Work::Source { main, helpers, renamed } if renamed.is_empty() => {
            check_source(path, main, helpers, checker)
        }
        Work::Source { main, helpers, renamed } => check_renamed(main, helpers, renamed, checker),
    }
}

/// Builds in a scratch folder that holds only this student's files, under their original names.
fn check_renamed(
    main: &Path,
    helpers: &[PathBuf],
    renamed: &BTreeMap<PathBuf, PathBuf>,
    checker: &Checker,
) -> Result<Outcome> {
    let scratch = Scratch::new()?;
    for (name, path) in renamed {
        copy_source(path, &scratch.path.join(name)).map_err(at(shown(name)))?;
    }
    let folder = scratch.path.join("").display().to_string();
    check_source(&scratch.path, &scratch.path.join(main), helpers, checker)
        .map_err(|error| Error::Failed(error.to_string().replace(&folder, "")))
}

/// Copies no more than it takes to tell that a file is too large to be source.
fn copy_source(from: &Path, to: &Path) -> io::Result<u64> {
    io::copy(&mut File::open(from)?.take(MOST_SOURCE_BYTES as u64 + 1), &mut File::create(to)?)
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
