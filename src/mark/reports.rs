//! Each student's report: its text, and the name of its file.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::assessment::Assessment;
use super::listing::{has_extension, shown, within};
use super::score;
use super::submission::Submission;
use super::summary::paragraph;
use crate::check::report::{self, layout::heading};

/// With room for a number and `.txt`, in the 255 bytes that file systems allow.
const LONGEST_STEM: usize = 230;

pub fn text(assessment: &Assessment) -> String {
    let mut parts = Vec::new();
    match &assessment.checked {
        Ok(checked) => {
            parts.push(report::text::text(checked, true));
            parts.extend(assessment.score.iter().map(|marks| score::report::text(marks, checked)));
        }
        Err(problem) => {
            parts.push(format!("Your submission could not be checked: {}.\n", problem.text));
            parts.extend(problem.compiler_message.clone());
        }
    }
    // A student should not see the tutor's folders.
    let folder = assessment.submission.path.parent().unwrap_or(Path::new(""));
    let names =
        assessment.not_built().map(|file| format!("  {}\n", shown(within(folder, &file.name))));
    let names: String = names.collect();
    if !names.is_empty() {
        let advice = "If your work is in one of these, tell your tutor.\n";
        parts.extend([heading("Files that were not built"), names, advice.to_owned()]);
    }
    parts.join("\n")
}

/// Each submission's file in the folder.
pub fn files(folder: &Path, submissions: &[Submission]) -> Vec<PathBuf> {
    let shared = shared_folder(submissions);
    let mut taken = BTreeSet::new();
    let mut files = Vec::new();
    for submission in submissions {
        let stem = stem(&submission.path, shared);
        let mut name = format!("{stem}.txt");
        let mut number = 1;
        // Some file systems take no notice of case.
        while !taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem}-{number}.txt");
        }
        files.push(folder.join(name));
    }
    files
}

/// Names the folder's other reports. They may be another group's, so they are not removed.
pub fn leftovers(folder: &Path, submissions: &[Submission]) -> String {
    let own = BTreeSet::from_iter(files(folder, submissions));
    let all = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let others = all.filter(|file| has_extension(file, "txt") && !own.contains(file));
    let lines = BTreeSet::from_iter(others.map(|file| format!("  {}\n", shown(&file))));
    paragraph("These reports were there already, and belong to none of these submissions", lines)
}

/// The deepest folder that holds every submission.
fn shared_folder(submissions: &[Submission]) -> &Path {
    let mut folders = submissions.iter().take(1).flat_map(|first| first.path.ancestors());
    let holds_all = |folder: &&Path| {
        submissions
            .iter()
            .all(|submission| submission.path.starts_with(folder) && submission.path != *folder)
    };
    folders.find(holds_all).unwrap_or(Path::new(""))
}

/// A report's name, from the path below the `shared` folder: `monday/zoe.c` gives `monday_zoe`.
fn stem(path: &Path, shared: &Path) -> String {
    let own = within(shared, path);
    let own = if has_extension(path, "c") { own.with_extension("") } else { own.to_owned() };
    let is_forbidden = |next: char| next.is_control() || r#"/\:*?"<>|"#.contains(next);
    let mut stem =
        own.to_string_lossy().trim_start_matches(['.', '/', '\\']).replace(is_forbidden, "_");
    let end = (LONGEST_STEM..stem.len()).find(|&end| stem.is_char_boundary(end));
    stem.truncate(end.unwrap_or(stem.len()));
    if stem.is_empty() { "report".to_owned() } else { stem }
}
