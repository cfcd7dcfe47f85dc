//! Moodle gives a student a folder for each way of handing in: `Name_ID_assignsubmission_file`,
//! `Name_ID_assignsubmission_onlinetext`, and so on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::work::Submission;

struct Folder {
    /// The path, up to the end of `Name_ID`.
    student: PathBuf,
    is_for_files: bool,
}

impl Folder {
    fn parse(path: &Path) -> Option<Folder> {
        let name = path.file_name()?.to_string_lossy();
        let (student, kind) = name.rsplit_once("_assignsubmission_")?;
        let is_for_files = kind.starts_with("file");
        Some(Folder { student: path.with_file_name(student), is_for_files })
    }
}

pub fn is_students_folder(path: &Path) -> bool {
    Folder::parse(path).is_some()
}

/// Keeps one folder for each student: the one with a C file, or else the one for files.
pub fn drop_extra_folders(submissions: &mut Vec<Submission>) {
    let ranked = |submission: &Submission| {
        let folder = submission.path.ancestors().find_map(Folder::parse)?;
        Some((folder.student, (!submission.work.has_no_c_file(), folder.is_for_files)))
    };
    let mut best = BTreeMap::new();
    for (student, rank) in submissions.iter().filter_map(ranked) {
        let best = best.entry(student).or_insert(rank);
        *best = rank.max(*best);
    }
    submissions.retain(|submission| {
        ranked(submission).is_none_or(|(student, (_, is_for_files))| {
            let (_, best_is_for_files) = best[&student];
            is_for_files == best_is_for_files
        })
    });
}
