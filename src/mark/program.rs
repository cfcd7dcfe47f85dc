//! Hands a student's program to the checker, and says which of their files that took.

use std::path::{Path, PathBuf};

use super::listing::{Entry, Kind};
use super::sites::without_suffix;
use super::submission::Submission;
use crate::check::run::source::{Source, SourceFile};
use crate::check::{Outcome, Subject};
use crate::error::Result;

pub type Check<'a> = &'a dyn Fn(&Subject) -> Result<Outcome>;

/// A check, and the paths of the files that went into it.
pub struct Tried {
    pub outcome: Outcome,
    pub built: Vec<PathBuf>,
}

pub fn check_built(Submission { path, .. }: &Submission, check: Check) -> Result<Tried> {
    let name = Path::new(".").join(path.file_name().unwrap_or_default());
    let outcome = check(&Subject::HandedIn { path: path.clone(), name })?;
    Ok(Tried { outcome, built: vec![path.clone()] })
}

/// C files with no `main` may be leftovers, so they are used only if the program does not build alone.
pub fn check_source(
    submission: &Submission,
    main: &Entry,
    others: &[Entry],
    check: Check,
) -> Result<Tried> {
    // The files are named as from `folder`.
    let build = |folder: &Path, compiled: &[&Entry]| -> Result<Tried> {
        let files = compiled.iter().map(|entry| source_file(entry, folder)).collect();
        let source = Source::read(files, &includable(others, &submission.shared_headers, folder))?;
        let paths = source.files.iter().chain(&source.headers).map(|file| file.path.clone());
        let built = paths.filter(|path| !submission.shared_headers.contains(path)).collect();
        Ok(Tried { outcome: check(&Subject::Source(source))?, built })
    };
    let alone = build(main.path.parent().unwrap_or(&submission.path), &[main])?;
    let is_unused_helper =
        |file: &&Entry| file.kind == Kind::Helper && !alone.built.contains(&file.path);
    let all: Vec<_> = [main].into_iter().chain(others.iter().filter(is_unused_helper)).collect();
    match alone.outcome {
        Outcome::DoesNotCompile(_) if all.len() > 1 => build(&submission.path, &all),
        _ => Ok(alone),
    }
}

/// What an `#include` may mean, likeliest first. A site's `game-1.h` may be `game.h` too.
fn includable(own: &[Entry], shared: &[PathBuf], folder: &Path) -> Vec<SourceFile> {
    let own = || own.iter().filter(|file| file.kind != Kind::Link);
    let renamed = own().rev().filter(|file| file.is_renamed());
    let aliases =
        renamed.filter_map(|file| Some(SourceFile::new(&without_suffix(&file.name)?, &file.path)));
    let shared = shared.iter().map(|path| SourceFile::new(&way_to(path, folder), path));
    own().map(|file| source_file(file, folder)).chain(aliases).chain(shared).collect()
}

fn source_file(entry: &Entry, folder: &Path) -> SourceFile {
    let name = if entry.is_renamed() { entry.name.clone() } else { way_to(&entry.path, folder) };
    SourceFile::new(&name, &entry.path)
}

/// The path, as it is written from that folder.
fn way_to(path: &Path, folder: &Path) -> PathBuf {
    let mut way = PathBuf::new();
    for above in folder.ancestors() {
        if let Ok(rest) = path.strip_prefix(above) {
            return way.join(rest);
        }
        way.push("..");
    }
    path.to_owned()
}
