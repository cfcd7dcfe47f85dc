//! Sorts the files of a Canvas download by student. Canvas puts them all in one folder, and renames
//! each to `name_[LATE_]USERID_FILEID_original`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::listing::is_c_file;
use super::missing::no_c_file;
use super::submissions::Submission;
use super::work::{Work, has_course_name, has_main, is_built};

struct Upload {
    path: PathBuf,
    /// The folder, with `name_USERID`.
    student: PathBuf,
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
        let user_id: u64 = user_id.parse().ok()?;
        Some(Upload {
            path: path.to_owned(),
            student: path.with_file_name(format!("{student}_{user_id}")),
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
    let mut students = BTreeMap::<_, Vec<_>>::new();
    for path in paths {
        match Upload::parse(&path) {
            Some(upload) if path.is_file() => {
                students.entry(upload.student.clone()).or_default().push(upload);
            }
            _ => found.push(Submission::at(path)),
        }
    }
    let mut without_program = Vec::new();
    let mut has_programs = false;
    for mut uploads in students.into_values() {
        uploads.sort_by_key(|upload| upload.file_id);
        match program(&uploads) {
            Some(submission) => {
                has_programs = true;
                found.push(submission);
            }
            None => without_program.push(uploads),
        }
    }
    // Names such as `lab_1_2_ann.zip` and `lab_1_3_bob.zip` only look like one student's. So files
    // with no program among them are joined only if other students show that this is Canvas.
    for uploads in without_program {
        let mut paths: Vec<_> = uploads.into_iter().map(|upload| upload.path).collect();
        if has_programs && !paths.iter().any(|path| is_c_file(path) || is_built(path)) {
            let work = Work::Problem(no_c_file(&paths));
            found.extend(paths.pop().map(|newest| Submission::new(newest, work)));
        } else {
            found.extend(paths.into_iter().map(Submission::at));
        }
    }
    found
}

/// The one program in these uploads, which are oldest first. There is none if they could be the
/// programs of several students.
fn program(uploads: &[Upload]) -> Option<Submission> {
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
    if uploads.len() == 1 {
        return Some(Submission::at(path.to_path_buf()));
    }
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
