//! Sorts the files of a Canvas download by student. Canvas puts them all in one folder, and renames
//! each to `name_[LATE_]USERID_FILEID_original`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::listing::is_c_file;
use super::missing::no_c_file;
use super::work::{Submission, Work, has_course_name, has_main, is_built};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Student {
    name: String,
    id: u64,
}

struct Upload {
    path: PathBuf,
    student: Student,
    is_late: bool,
    /// Canvas numbers files as they arrive. Dates would not do, as unzipping may change them.
    file_id: u64,
    /// What follows the IDs.
    name: PathBuf,
}

impl Upload {
    fn parse(path: &Path) -> Option<Upload> {
        let (student, rest) = path.file_name()?.to_str()?.split_once('_')?;
        let after_late = rest.strip_prefix("LATE_");
        let (user_id, rest) = after_late.unwrap_or(rest).split_once('_')?;
        let (file_id, name) = rest.split_once('_')?;
        Some(Upload {
            path: path.to_owned(),
            student: Student { name: student.to_owned(), id: user_id.parse().ok()? },
            is_late: after_late.is_some(),
            file_id: file_id.parse().ok()?,
            name: Path::new(name).file_name()?.into(),
        })
    }
}

pub fn is_upload(path: &Path) -> bool {
    path.is_file() && Upload::parse(path).is_some()
}

/// A submission for each path, except that the uploads of one student share one.
pub fn submissions(paths: BTreeSet<PathBuf>) -> Vec<Submission> {
    let mut found = Vec::new();
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    for path in paths {
        match Upload::parse(&path) {
            Some(upload) if path.is_file() => {
                folders.entry(path.with_file_name("")).or_default().push(upload);
            }
            _ => found.push(Submission::at(path)),
        }
    }
    found.extend(folders.into_values().flat_map(in_folder));
    found
}

fn in_folder(mut uploads: Vec<Upload>) -> Vec<Submission> {
    uploads.sort_by_key(|upload| (upload.student.clone(), upload.file_id));
    let mut found = Vec::new();
    let mut unclear = Vec::new();
    for own in uploads.chunk_by(|one, other| one.student == other.student) {
        match program(own) {
            Some(submission) => found.push(submission),
            None => unclear.push(own),
        }
    }
    // `lab_1_2_ann.c` and `lab_1_3_bob.c` only look like one student's. So files that are not one
    // program share a row only if the rest of the folder shows that it came from Canvas.
    let has_several_names =
        uploads.iter().any(|other| other.student.name != uploads[0].student.name);
    let is_canvas = has_several_names && found.len() > unclear.len();
    for own in unclear {
        if is_canvas && !own.iter().any(|upload| is_built(&upload.path)) {
            found.extend(without_program(own));
        } else {
            found.extend(own.iter().map(|upload| Submission::at(upload.path.clone())));
        }
    }
    found
}

/// The row for a student with no C file, or with several programs, named after the newest upload.
fn without_program(uploads: &[Upload]) -> Option<Submission> {
    let paths: Vec<_> = uploads.iter().map(|upload| upload.path.clone()).collect();
    let newest = paths.last()?;
    let c_files: Vec<_> = paths.iter().filter(|path| is_c_file(path)).cloned().collect();
    let work = if c_files.is_empty() {
        Work::Problem(no_c_file(&paths))
    } else {
        Work::ambiguous(&c_files, newest.parent()?)
    };
    Some(Submission::new(newest.clone(), work))
}

/// The submission, if there is only one upload, or if they make one program. They are oldest first.
fn program(uploads: &[Upload]) -> Option<Submission> {
    if let [only] = uploads {
        return Some(Submission::at(only.path.clone()));
    }
    let names: BTreeSet<_> = uploads.iter().map(|upload| (&upload.name, upload.is_late)).collect();
    if names.len() < uploads.len() {
        // Canvas would have numbered the second file of that name.
        return None;
    }
    let mut newest = BTreeMap::new();
    for upload in uploads.iter().filter(|upload| is_c_file(&upload.path)) {
        newest.insert(original_name(upload, uploads), &upload.path);
    }
    let (mut mains, mut helpers): (Vec<_>, Vec<_>) =
        newest.into_iter().partition(|(_, path)| has_main(path));
    if mains.is_empty() {
        mains.append(&mut helpers);
    }
    if mains.iter().any(|(name, _)| has_course_name(name)) {
        mains.retain(|(name, _)| has_course_name(name));
    }
    let [(main, path)] = &mains[..] else { return None };
    let helpers = helpers.into_iter().map(|(name, _)| name).collect();
    let work = Work::Source { main: main.clone(), helpers, renamed: by_name(uploads) };
    Some(Submission::new(path.to_path_buf(), work))
}

/// `moon-1.c` is a second `moon.c` only if that name is known, as a student may well write
/// `part-1.c` and `part-2.c`.
fn original_name(upload: &Upload, uploads: &[Upload]) -> PathBuf {
    let is_known =
        |name: &PathBuf| has_course_name(name) || uploads.iter().any(|other| other.name == *name);
    without_number(&upload.name).filter(is_known).unwrap_or_else(|| upload.name.clone())
}

/// The newest file for each name that an `#include` may use: `game-1.h` may be `game.h` too.
fn by_name(uploads: &[Upload]) -> BTreeMap<PathBuf, PathBuf> {
    let mut files = BTreeMap::new();
    for Upload { name, path, .. } in uploads {
        files.insert(name.clone(), path.clone());
        if let Some(name) = without_number(name) {
            files.insert(name, path.clone());
        }
    }
    files
}

fn without_number(name: &Path) -> Option<PathBuf> {
    let (stem, extension) = name.to_str()?.rsplit_once('.')?;
    let (stem, number) = stem.rsplit_once('-')?;
    number.parse::<u32>().ok()?;
    if stem.is_empty() { None } else { Some(format!("{stem}.{extension}").into()) }
}
