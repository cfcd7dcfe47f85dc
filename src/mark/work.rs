//! What one student handed in, and which of it is the program.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::listing::{Listing, is_c_file, shown, within};
use super::missing::{NO_C_FILE, no_c_file};
use crate::check::run::source::MOST_SOURCE_BYTES;
use crate::sys;
use crate::text::read_file;

/// How scripts, and the programs of Linux, macOS and Windows, begin.
const SIGNATURES: [&[u8]; 5] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ"];

pub struct Submission {
    /// The path, safe to show.
    pub name: String,
    pub path: PathBuf,
    pub work: Work,
}

impl Submission {
    pub fn new(path: PathBuf, work: Work) -> Submission {
        let mut name = shown(within(Path::new("."), &path));
        if name.is_empty() {
            name = ".".to_owned();
        }
        Submission { name, path, work }
    }

    /// The submission that is just this file or folder.
    pub fn at(path: PathBuf) -> Submission {
        let work = Work::at(&path);
        Submission::new(path, work)
    }
}

pub enum Work {
    /// The helpers are the student's C files that have no `main`.
    Source {
        main: PathBuf,
        helpers: Vec<PathBuf>,
        /// If a course site renamed the files, this gives the path for each original name, and
        /// `main` and `helpers` are such names.
        renamed: BTreeMap<PathBuf, PathBuf>,
    },
    Built,
    /// Why there is nothing to check.
    Problem(String),
}

impl Work {
    /// Looks at a submission, which may be a file or a folder.
    pub fn at(path: &Path) -> Work {
        if is_c_file(path) {
            Work::Source { main: path.to_owned(), helpers: Vec::new(), renamed: BTreeMap::new() }
        } else if is_built(path) {
            Work::Built
        } else if path.is_dir() {
            match Listing::of(path) {
                Ok(listing) => Work::among(&listing, path),
                Err(error) => Work::Problem(format!("cannot read the folder: {error}")),
            }
        } else {
            Work::Problem(no_c_file(&[path.to_owned()]))
        }
    }

    pub fn has_no_c_file(&self) -> bool {
        matches!(self, Work::Problem(problem) if problem.starts_with(NO_C_FILE))
    }

    /// Picks the program from among the C files of a student's folder.
    fn among(listing: &Listing, folder: &Path) -> Work {
        let (mut mains, mut helpers): (Vec<_>, Vec<_>) =
            listing.all_c_files().into_iter().partition(|file| has_main(file));
        if mains.is_empty() {
            // Try the files anyway, so that the compiler explains what is missing.
            mains.append(&mut helpers);
        }
        // Prefer the topmost `cs_moonlander.c`, for example to a copy in `backup/`.
        let depth = |file: &PathBuf| file.components().count();
        if let Some(least) = mains.iter().filter(|file| has_course_name(file)).map(depth).min() {
            mains.retain(|file| has_course_name(file) && depth(file) == least);
        }
        match &mains[..] {
            [] => Work::Problem(no_c_file(&listing.all_files())),
            [main] => Work::Source { main: main.clone(), helpers, renamed: BTreeMap::new() },
            _ => Work::ambiguous(&mains, folder),
        }
    }

    pub fn ambiguous(files: &[PathBuf], folder: &Path) -> Work {
        let names: Vec<_> = files.iter().map(|file| shown(within(folder, file))).collect();
        Work::Problem(format!("ambiguous: {}", names.join(" or ")))
    }
}

pub fn has_course_name(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.eq_ignore_ascii_case("cs_moonlander.c"))
}

/// Whether a file is a program that can be run. Its first bytes are checked too, because some
/// archives and disks mark every file as executable.
pub fn is_built(path: &Path) -> bool {
    let mut start = [0; 4];
    sys::program_file(path).is_some()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && SIGNATURES.iter().any(|signature| start.starts_with(signature))
}

pub fn has_main(file: &Path) -> bool {
    names_main(&text_of(file))
}

/// The names of the files that a source file includes.
pub fn includes(file: &Path) -> Vec<OsString> {
    let text = text_of(file);
    let lines = text.lines().filter(|line| line.trim_start().starts_with('#'));
    let quoted = lines.filter_map(|line| line.split('"').nth(1));
    quoted.filter_map(|path| Path::new(path).file_name()).map(OsString::from).collect()
}

/// Empty if the file cannot be read, which the check will report.
fn text_of(file: &Path) -> String {
    String::from_utf8_lossy(&read_file(file, MOST_SOURCE_BYTES).unwrap_or_default()).into_owned()
}

/// Whether the word `main` is followed by `(` anywhere in the code.
fn names_main(source: &str) -> bool {
    let code = without_comments_and_strings(source);
    code.match_indices("main").any(|(at, name)| {
        !code[..at].ends_with(|character: char| character.is_alphanumeric() || character == '_')
            && code[at + name.len()..].trim_start().starts_with('(')
    })
}

fn without_comments_and_strings(mut source: &str) -> String {
    let mut code = String::new();
    while let Some(character) = source.chars().next() {
        let after = |end| source[2..].split_once(end).map_or("", |(_, rest)| rest);
        let (kept, rest) = match character {
            '/' if source.starts_with("//") => (' ', after("\n")),
            '/' if source.starts_with("/*") => (' ', after("*/")),
            '"' | '\'' => (' ', after_literal(&source[1..], character)),
            _ => (character, &source[character.len_utf8()..]),
        };
        code.push(kept);
        source = rest;
    }
    code
}

/// Skips the rest of a string or character literal. One with no closing quote ends with its line.
fn after_literal(text: &str, quote: char) -> &str {
    let mut characters = text.chars();
    while let Some(character) =
        characters.next().filter(|&character| character != quote && character != '\n')
    {
        if character == '\\' {
            characters.next();
        }
    }
    characters.as_str()
}

#[cfg(test)]
mod tests {
    use super::names_main;

    #[test]
    fn only_code_names_main() {
        for source in ["int main(void)", "int\nmain /* é */\n()", "char c = '\"'; int main() {}"] {
            assert!(names_main(source), "{source}");
        }
        for source in ["// main()", "/*\nmain() */", r#"f("\" main()")"#, "domain()", "main_2()"] {
            assert!(!names_main(source), "{source}");
        }
    }
}
