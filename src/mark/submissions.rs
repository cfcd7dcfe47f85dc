//! Finds the submissions in the paths that a tutor gives. Where a folder could be one student's or
//! several students', it is read as several: an extra row is easier to notice than a missing one.

use std::collections::BTreeSet;
use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};

use super::listing::{Listing, is_c_file, is_header, is_system_file, shown};
use super::work::{Submission, has_course_name, has_main, includes, is_built};
use super::{canvas, moodle};
use crate::error::{Result, at};

/// Sorted by name.
pub fn find(paths: &[&Path]) -> Result<Vec<Submission>> {
    let mut found = Vec::new();
    for path in paths {
        path.symlink_metadata().map_err(at(shown(path)))?;
        if !path.file_name().is_some_and(is_system_file) {
            found.extend(in_path(path));
        }
    }
    let paths: BTreeSet<PathBuf> = found.iter().map(|path| path.components().collect()).collect();
    let mut submissions = canvas::submissions(paths);
    moodle::drop_extra_folders(&mut submissions);
    drop_used_headers(&mut submissions);
    submissions.sort_by(|one, other| (&one.name, &one.path).cmp(&(&other.name, &other.path)));
    Ok(submissions)
}

/// A header is a submission only if it is all that someone handed in: nothing includes it, and no
/// C file shares its name.
fn drop_used_headers(submissions: &mut Vec<Submission>) {
    if !submissions.iter().any(|submission| is_header(&submission.path)) {
        return;
    }
    let mut used = BTreeSet::new();
    for Submission { path, .. } in submissions.iter() {
        let files = Listing::of(path).map_or(vec![path.clone()], |listing| listing.all_files());
        let sources = files.iter().filter(|file| is_c_file(file) || is_header(file));
        used.extend(sources.flat_map(|file| includes(file)));
    }
    let is_used = |header: &Path| {
        header.file_name().is_some_and(|name| used.contains(name))
            || header.with_extension("c").is_file()
    };
    submissions.retain(|Submission { path, .. }| !(is_header(path) && is_used(path)));
}

/// The submissions at a path. It may be one submission, a class, or a folder that only wraps
/// either.
fn in_path(path: &Path) -> Vec<PathBuf> {
    let found = match Listing::of(path) {
        Ok(listing) if is_one_students(&listing) => Vec::new(),
        Ok(Listing { c_files, folders, others, .. })
            if c_files.is_empty() && folders.len() == 1 =>
        {
            [in_path(&folders[0]), others].concat()
        }
        Ok(listing) => in_class(listing),
        Err(_) => Vec::new(),
    };
    let splits_a_student = found.len() > 1 && moodle::is_students_folder(path);
    if found.is_empty() || splits_a_student { vec![path.to_owned()] } else { found }
}

/// Each file and folder is a submission, except that a group's folder is opened in its turn, and a
/// built program is skipped if its source is beside it.
fn in_class(Listing { c_files, mut headers, folders, mut others }: Listing) -> Vec<PathBuf> {
    if c_files.is_empty() && folders.is_empty() {
        // This is more likely one student's folder than a class.
        headers.retain(|header| canvas::is_upload(header));
    }
    let has_source =
        |path: &Path| c_files.iter().any(|file| file.with_extension(EXE_EXTENSION) == path);
    others.retain(|path| !(is_built(path) && has_source(path)));
    let in_folder = |folder: PathBuf| match Listing::of(&folder) {
        Ok(listing) if is_group(&listing) && !moodle::is_students_folder(&folder) => {
            in_class(listing)
        }
        _ => vec![folder],
    };
    folders.into_iter().flat_map(in_folder).chain(c_files).chain(headers).chain(others).collect()
}

/// Whether a folder is one student's: its only C file is `cs_moonlander.c`, or it has exactly one
/// `main`, and a header that Canvas has not renamed.
fn is_one_students(listing: &Listing) -> bool {
    let files = listing.all_c_files();
    let is_one_program = || files.iter().filter(|file| has_main(file)).count() == 1;
    match &files[..] {
        _ if listing.c_files.is_empty() => false,
        [file] if has_course_name(file) => true,
        _ => listing.headers.iter().any(|file| !canvas::is_upload(file)) && is_one_program(),
    }
}

/// Whether a folder holds a group of students, such as a tutorial. It has no C file of its own, and
/// either has programs in several of its folders, or holds another group.
fn is_group(listing: &Listing) -> bool {
    let inner = || listing.folders.iter().flat_map(|folder| Listing::of(folder));
    let has_program = |listing: &Listing| listing.all_c_files().iter().any(|file| has_main(file));
    listing.c_files.is_empty()
        && (inner().filter(has_program).count() >= 2 || inner().any(|folder| is_group(&folder)))
}
