//! Finds the headers that a class shares. Besides their own files, they are all that a student's
//! program may include from the class's folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::listing::{Entry, Kind, has_extension};
use super::sites;

/// The headers in each folder, so that it is listed once, however many students are in it.
type Listed = BTreeMap<PathBuf, Vec<PathBuf>>;

/// Those beside a submission, and in the folders above it that are among the `named` paths or
/// inside one.
pub fn around(submission: &Path, named: &[PathBuf], listed: &mut Listed) -> Vec<PathBuf> {
    let mut headers = Vec::new();
    for (height, folder) in submission.ancestors().skip(1).enumerate() {
        if height == 0 || named.iter().any(|path| folder.starts_with(path)) {
            let entry = listed.entry(folder.to_owned());
            headers.extend_from_slice(entry.or_insert_with(|| headers_in(folder)));
        }
    }
    headers
}

/// A header is one student's if a course site has renamed it, or if a program shares its name.
fn headers_in(folder: &Path) -> Vec<PathBuf> {
    let is_shared = |path: &PathBuf| {
        has_extension(path, "h")
            && path.is_file()
            && sites::parse(path, false).is_none()
            && Entry::read(path.with_extension("c")).kind != Kind::Main
    };
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(is_shared).collect()
}
