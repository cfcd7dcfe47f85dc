//! Hands a student's program to the checker, and says which of their files that took.

use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::{fs, slice};

use super::listing::{Entry, Kind, shown, within};
use super::sites::without_suffix;
use super::submission::Submission;
use crate::check::run::access::Access;
use crate::check::run::scratch::Scratch;
use crate::check::run::source::MOST_SOURCE_BYTES;
use crate::check::{Outcome, Subject};
use crate::error::{Error, Result, at};

/// Checks a program, which may read the given paths if it is confined.
pub type Check<'a> = &'a dyn Fn(&Subject, &[PathBuf]) -> Result<Outcome>;

/// A check, and the paths of the files that went into it.
pub struct Tried {
    pub outcome: Outcome,
    pub built: Vec<PathBuf>,
}

pub fn check_built(submission: &Submission, check: Check) -> Result<Tried> {
    let Submission { path, readable, .. } = submission;
    let words = vec![path::absolute(path).map_err(at(path.display()))?.into()];
    let name = Path::new(".").join(path.file_name().unwrap_or_default()).into();
    let outcome = check(&Subject::Built { words, name, in_scratch: true }, readable)?;
    Ok(Tried { outcome, built: vec![path.to_owned()] })
}

pub fn check_source(
    submission: &Submission,
    main: &Entry,
    others: &[Entry],
    check: Check,
) -> Result<Tried> {
    if !main.is_renamed() {
        return check_in(
            Path::new(""),
            &submission.path,
            main,
            others,
            &submission.readable,
            check,
        );
    }
    // Renamed files are copied under their first names, so that `#include` finds them. `game-1.h`
    // may be `game.h` too, unless a file really has that name.
    let scratch = Scratch::new(&Access::Unconfined)?;
    let sources =
        || others.iter().chain([main]).filter(|file| file.is_c_file() || file.kind == Kind::Header);
    let aliases = sources().filter_map(|file| Some((file, without_suffix(&file.name)?)));
    for (file, name) in aliases.chain(sources().map(|file| (file, file.name.clone()))) {
        copy_source(&file.path, &scratch.path.join(&name)).map_err(at(shown(&name)))?;
    }
    let folder = scratch.path.join("").display().to_string();
    check_in(&scratch.path, &scratch.path, main, others, slice::from_ref(&scratch.path), check)
        .map_err(|error| Error::Failed(error.to_string().replace(&folder, "")))
}

/// Copies no more than it takes to tell that a file is too large to be source.
fn copy_source(from: &Path, to: &Path) -> io::Result<u64> {
    let mut source = fs::File::open(from)?.take(MOST_SOURCE_BYTES as u64 + 1);
    io::copy(&mut source, &mut fs::File::create(to)?)
}

/// The files' names are relative to `base`, and `top` is the folder that holds them all. C files
/// with no `main` may be leftovers, so they are used only if the program does not build alone.
fn check_in(
    base: &Path,
    top: &Path,
    main: &Entry,
    others: &[Entry],
    readable: &[PathBuf],
    check: Check,
) -> Result<Tried> {
    let build = |folder: &Path, compiled: Vec<&Entry>| -> Result<Tried> {
        let files = compiled.iter().map(|file| within(folder, &base.join(&file.name)).to_owned());
        let subject = Subject::Source { folder: folder.to_owned(), files: files.collect() };
        Ok(Tried { outcome: check(&subject, readable)?, built: with_includes(compiled, others) })
    };
    let alone = build(base.join(&main.name).parent().unwrap_or(top), vec![main])?;
    let is_unused_helper =
        |file: &&Entry| file.kind == Kind::Helper && !alone.built.contains(&file.path);
    let helpers: Vec<_> = others.iter().filter(is_unused_helper).collect();
    match alone.outcome {
        Outcome::DoesNotCompile(_) if !helpers.is_empty() => {
            build(top, [vec![main], helpers].concat())
        }
        _ => Ok(alone),
    }
}

/// The paths of these files, and of all that they include from among `others`.
fn with_includes<'a>(mut used: Vec<&'a Entry>, others: &'a [Entry]) -> Vec<PathBuf> {
    let mut next = 0;
    while let Some(&file) = used.get(next) {
        for found in file.includes.iter().filter_map(|name| included(file, name, others)) {
            if !used.iter().any(|file| file.path == found.path) {
                used.push(found);
            }
        }
        next += 1;
    }
    used.iter().map(|file| file.path.clone()).collect()
}

/// The file that `#include "name"` means: the one beside the file that includes it, or else any.
fn included<'a>(by: &Entry, name: &Path, files: &'a [Entry]) -> Option<&'a Entry> {
    let is_alias = |file: &Entry| without_suffix(&file.name).is_some_and(|plain| name == plain);
    let beside = by.name.with_file_name(name);
    let exact = files.iter().find(|file| file.name == beside);
    exact.or_else(|| {
        files.iter().rfind(|file| file.name.file_name() == name.file_name() || is_alias(file))
    })
}
