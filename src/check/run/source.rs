//! A program's C files, and the student's own files that they include, read as clean text.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::place::Place;
use crate::check::tokens::{included_name, pieces};
use crate::error::Result;
use crate::text::{escape, read_file};

pub const MOST_SOURCE_BYTES: usize = 4 << 20;

#[derive(Clone)]
pub struct SourceFile {
    /// What the student calls it, and so what messages call it.
    pub name: PathBuf,
    pub path: PathBuf,
    /// Empty until it is read.
    pub text: Vec<u8>,
}

#[derive(Clone)]
pub struct Source {
    /// The files that are given to the compiler.
    pub files: Vec<SourceFile>,
    /// The files that those include, directly or not.
    pub headers: Vec<SourceFile>,
}

impl SourceFile {
    pub fn new(name: &Path, path: &Path) -> SourceFile {
        SourceFile { name: name.to_owned(), path: path.to_owned(), text: Vec::new() }
    }

    /// A file of our own.
    pub fn of_text(name: &str, text: &str) -> SourceFile {
        SourceFile { name: name.into(), path: name.into(), text: text.into() }
    }

    /// What `#include "name"` means here: the file at that place, or else any of that name.
    pub fn included(&self, name: &Path, among: &[SourceFile]) -> Option<usize> {
        let beside = among.iter().position(|file| file.name == self.name.with_file_name(name));
        let in_folder = || among.iter().position(|file| file.name.ends_with(name));
        let anywhere = || among.iter().position(|file| file.name.file_name() == name.file_name());
        beside.or_else(in_folder).or_else(anywhere)
    }
}

impl Source {
    /// Reads the files, and whichever of the `others` they include.
    pub fn read(mut files: Vec<SourceFile>, others: &[SourceFile]) -> Result<Source> {
        let compiled = files.len();
        let mut next = 0;
        while let Some(file) = files.get_mut(next) {
            file.text = read_file(&file.path, MOST_SOURCE_BYTES)?;
            let names = pieces(&file.text).filter_map(included_name);
            for other in Vec::from_iter(names.filter_map(|name| file.included(&name, others))) {
                if !files[compiled..].iter().any(|header| header.name == others[other].name) {
                    files.push(others[other].clone());
                }
            }
            next += 1;
        }
        let headers = files.split_off(compiled);
        Ok(Source { files, headers })
    }

    /// These lines of a file, with their indentation, and safe to print.
    pub fn lines(&self, file: usize, numbers: RangeInclusive<usize>) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.files[file].text);
        let lines = text.lines().take(*numbers.end()).skip(numbers.start().saturating_sub(1));
        lines.map(|line| escape(line.trim_end().replace('\t', "    "))).collect()
    }

    /// Which of the files a place is in. A sanitizer may have put a folder before its name, so it
    /// is the file with the longest name that the place ends with.
    pub fn file_of(&self, place: &Place) -> Option<usize> {
        let names = self.files.iter().map(|file| file.name.strip_prefix(".").unwrap_or(&file.name));
        let fitting = names.enumerate().filter(|(_, name)| Path::new(&*place.file).ends_with(name));
        fitting.max_by_key(|(_, name)| name.components().count()).map(|(file, _)| file)
    }

    /// The place of a line, with the file's name as the user gave it.
    pub fn place(&self, file: usize, line: usize) -> Place {
        Place { file: self.files[file].name.to_string_lossy().into(), line }
    }
}

#[cfg(test)]
mod tests {
    use super::{Place, Source, SourceFile};

    #[test]
    fn files_of_one_name_in_different_folders_are_told_apart() {
        let files = ["./game.c", "lib/game.c"].map(|name| SourceFile::of_text(name, ""));
        let source = Source { files: files.into(), headers: Vec::new() };
        let files = ["game.c", "/home/game.c", "lib/game.c", "/home/lib/game.c", "endgame.c"];
        let found = files.map(|file| source.file_of(&Place { file: file.into(), line: 1 }));
        assert_eq!(found, [Some(0), Some(0), Some(1), Some(1), None]);
    }
}
