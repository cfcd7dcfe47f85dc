//! What a folder holds, without what an archiver, an editor or a compiler left there.

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

#[derive(Default)]
pub struct Listing {
    pub c_files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// Links to folders are here, so that no search can go round in a circle.
    pub others: Vec<PathBuf>,
    pub has_header: bool,
}

impl Listing {
    pub fn of(folder: &Path) -> io::Result<Listing> {
        let mut listing = Listing::default();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (name, path) = (entry.file_name(), entry.path());
            let is_by_product = has_extension(&path, "o") || has_extension(&path, "dSYM");
            if name.as_encoded_bytes().starts_with(b".") || is_litter(&name) || is_by_product {
                continue;
            } else if entry.file_type()?.is_dir() {
                listing.folders.push(path);
            } else if is_c_file(&path) {
                listing.c_files.push(path);
            } else if has_extension(&path, "h") {
                listing.has_header = true;
            } else {
                listing.others.push(path);
            }
        }
        Ok(listing)
    }

    /// At any depth, sorted. A folder inside that cannot be read holds none.
    pub fn all_c_files(&self) -> Vec<PathBuf> {
        let inner = self.folders.iter().flat_map(|folder| Listing::of(folder));
        let mut files: Vec<_> = inner.flat_map(|listing| listing.all_c_files()).collect();
        files.extend_from_slice(&self.c_files);
        files.sort();
        files
    }
}

pub fn is_litter(name: &OsStr) -> bool {
    LITTER.iter().any(|litter| name == *litter)
}

pub fn is_c_file(path: &Path) -> bool {
    has_extension(path, "c") && path.is_file()
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}
