//! What a folder holds, without what an archiver, an editor or a compiler left there.

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::text::escape;

/// The last is Gradescope's.
const SYSTEM_FILES: [&str; 4] = ["__MACOSX", "Thumbs.db", "desktop.ini", "submission_metadata.yml"];

#[derive(Default)]
pub struct Listing {
    pub c_files: Vec<PathBuf>,
    pub headers: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// Every other file. Links to folders count as files, so that a search cannot loop for ever.
    pub others: Vec<PathBuf>,
}

impl Listing {
    pub fn of(folder: &Path) -> io::Result<Listing> {
        let mut listing = Listing::default();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name();
            let path = entry.path();
            let is_by_product = has_extension(&path, "o") || has_extension(&path, "dSYM");
            if name.as_encoded_bytes().starts_with(b".") || is_system_file(&name) || is_by_product {
                continue;
            } else if entry.file_type()?.is_dir() {
                listing.folders.push(path);
            } else if is_c_file(&path) {
                listing.c_files.push(path);
            } else if is_header(&path) {
                listing.headers.push(path);
            } else {
                listing.others.push(path);
            }
        }
        Ok(listing)
    }

    /// The files in this folder and all those below it, sorted. Unreadable folders are skipped.
    pub fn all_files(&self) -> Vec<PathBuf> {
        let inner = self.folders.iter().flat_map(|folder| Listing::of(folder));
        let mut files: Vec<_> = inner.flat_map(|listing| listing.all_files()).collect();
        files.extend(self.c_files.iter().chain(&self.headers).chain(&self.others).cloned());
        files.sort();
        files
    }

    pub fn all_c_files(&self) -> Vec<PathBuf> {
        self.all_files().into_iter().filter(|file| is_c_file(file)).collect()
    }
}

pub fn is_system_file(name: &OsStr) -> bool {
    SYSTEM_FILES.iter().any(|litter| name == *litter)
}

pub fn is_c_file(path: &Path) -> bool {
    has_extension(path, "c") && path.is_file()
}

pub fn is_header(path: &Path) -> bool {
    has_extension(path, "h") && path.is_file()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The path relative to the folder, or unchanged if it is not inside.
pub fn within<'a>(folder: &Path, path: &'a Path) -> &'a Path {
    path.strip_prefix(folder).unwrap_or(path)
}

/// The path as text, with its control characters escaped.
pub fn shown(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes())
}
