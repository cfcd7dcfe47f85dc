//! A program's C files, copied into a scratch folder as clean text. The compiler's messages still
//! name the originals.

use std::ffi::OsString;
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::access::Access;
use super::place::Place;
use super::scratch::Scratch;
use crate::error::{Result, at};
use crate::text::{escape, read_file};

pub const MOST_SOURCE_BYTES: usize = 4 << 20;

struct SourceFile {
    name: PathBuf,
    copy: PathBuf,
    text: Vec<u8>,
}

pub struct Source {
    pub scratch: Scratch,
    /// What the names are relative to.
    pub folder: PathBuf,
    files: Vec<SourceFile>,
}

impl Source {
    pub fn copy(folder: &Path, names: &[PathBuf], access: &Access) -> Result<Source> {
        let mut source = Source::empty(folder, access)?;
        for name in names {
            source.add(name, read_file(&folder.join(name), MOST_SOURCE_BYTES)?)?;
        }
        Ok(source)
    }

    pub fn from_text(name: &str, text: &str, access: &Access) -> Result<Source> {
        let mut source = Source::empty(Path::new(""), access)?;
        source.add(Path::new(name), text.into())?;
        Ok(source)
    }

    fn empty(folder: &Path, access: &Access) -> Result<Source> {
        Ok(Source { scratch: Scratch::new(access)?, folder: folder.to_owned(), files: Vec::new() })
    }

    /// A new scratch folder, for other versions of the same files.
    pub fn with_no_files(&self) -> Result<Source> {
        Source::empty(&self.folder, &self.scratch.access)
    }

    pub fn add(&mut self, name: &Path, text: Vec<u8>) -> Result<()> {
        let quoted =
            escape(name.as_os_str().as_encoded_bytes()).replace('\\', r"\\").replace('"', "\\\"");
        let first_line = format!("#line 1 \"{quoted}\"\n");
        let copy = self.scratch.path.join(format!("{}.c", self.files.len()));
        fs::write(&copy, [first_line.as_bytes(), &text].concat()).map_err(at(copy.display()))?;
        self.files.push(SourceFile { name: name.to_owned(), copy, text });
        Ok(())
    }

    /// The arguments that give these files to a compiler.
    pub fn arguments(&self) -> Vec<OsString> {
        let mut words = Vec::new();
        for SourceFile { name, copy, .. } in &self.files {
            // The copy is compiled, so `#include "..."` must be told where the original is.
            let own_headers = Path::new(".").join(name.parent().unwrap_or(name));
            words.extend(["-iquote".into(), own_headers.into(), copy.into()]);
        }
        words
    }

    pub fn texts(&self) -> impl Iterator<Item = &[u8]> {
        self.files.iter().map(|file| file.text.as_slice())
    }

    /// A file's name as the user gave it, from its place among the files.
    pub fn name(&self, file: usize) -> &Path {
        &self.files[file].name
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
        Place { file: self.name(file).to_string_lossy().into(), line }
    }

    /// The text at a place, without its indentation. `None` if the place is not in these files.
    pub fn text_at(&self, place: &Place) -> Option<String> {
        let lines = self.lines(self.file_of(place)?, place.line..=place.line);
        Some(lines.first()?.trim().to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::{Place, Source};

    #[test]
    fn files_of_one_name_in_different_folders_are_told_apart() {
        let mut source = Source::from_text("./game.c", "", &super::Access::Unconfined).unwrap();
        source.add("lib/game.c".as_ref(), Vec::new()).unwrap();
        let files = ["game.c", "/home/game.c", "lib/game.c", "/home/lib/game.c", "endgame.c"];
        let found = files.map(|file| source.file_of(&Place { file: file.into(), line: 1 }));
        assert_eq!(found, [Some(0), Some(0), Some(1), Some(1), None]);
    }
}
