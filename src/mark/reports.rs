//! Writes a report file for each student. No file is ever overwritten.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::listing::{has_extension, within};
use super::submission::Submission;
use crate::error::{Error, Result, at};

/// With room for a number and `.txt`, in the 255 bytes that file systems allow.
const LONGEST_STEM: usize = 230;

/// Makes the folder, and gives each submission's file in it.
pub fn prepare(folder: &Path, submissions: &[Submission]) -> Result<Vec<PathBuf>> {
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
    for file in &files {
        refuse_to_overwrite(file)?;
    }
    fs::create_dir_all(folder).map_err(at(folder.display()))?;
    Ok(files)
}

pub fn refuse_to_overwrite(file: &Path) -> Result<()> {
    if file.symlink_metadata().is_ok() {
        return Err(Error::at(file.display(), "it exists already, so nothing was marked"));
    }
    Ok(())
}

pub fn write(file: &Path, report: &str) -> Result<()> {
    File::create_new(file)
        .and_then(|mut file| file.write_all(report.as_bytes()))
        .map_err(at(file.display()))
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
    let mut stem = String::new();
    for character in own.to_string_lossy().trim_start_matches(['.', '/', '\\']).chars() {
        if stem.len() < LONGEST_STEM {
            stem.push(if character.is_control() || r#"/\:*?"<>|"#.contains(character) {
                '_'
            } else {
                character
            });
        }
    }
    if stem.is_empty() { "report".to_owned() } else { stem }
}
