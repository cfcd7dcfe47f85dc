//! Hands a student's program to the checker, and says which of their files that took.

use std::path::{Path, PathBuf};

use super::listing::{Entry, Kind};
use super::sites::without_suffix;
use super::submission::Submission;
use crate::check::run::obstacle::{Attempt, Obstacle};
use crate::check::run::source::{Source, SourceFile};
use crate::check::{Checked, Subject};

pub type Check<'a> = &'a dyn Fn(&Subject) -> Attempt<Checked>;

/// C files with no `main` may be leftovers, so they are used only if the program does not build alone.
/// `built` is set to the student's files that went into the last build.
pub fn check_source(
    submission: &Submission,
    main: &Entry,
    others: &[Entry],
    check: Check,
    built: &mut Vec<PathBuf>,
) -> Attempt<Checked> {
    // The files are named as from `folder`.
    let build = |folder: &Path, compiled: &[&Entry], built: &mut Vec<_>| {
        let files = compiled.iter().map(|entry| source_file(entry, folder)).collect();
        let source = Source::read(files, &includable(others, &submission.shared_headers, folder))?;
        let paths = source.files.iter().chain(&source.headers).map(|file| file.path.clone());
        *built = paths.filter(|path| !submission.shared_headers.contains(path)).collect();
        check(&Subject::Source(source))
    };
    let alone = build(main.path.parent().unwrap_or(&submission.path), &[main], built);
    let is_unused_helper = |file: &&Entry| file.kind == Kind::Helper && !built.contains(&file.path);
    let all: Vec<_> = [main].into_iter().chain(others.iter().filter(is_unused_helper)).collect();
    match alone {
        Err(Obstacle::DoesNotCompile(_)) if all.len() > 1 => build(&submission.path, &all, built),
        _ => alone,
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
