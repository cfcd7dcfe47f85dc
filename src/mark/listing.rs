//! Step 1 of finding a class's work: lists every file, and says what kind it is.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::check::run::source::MOST_SOURCE_BYTES;
use crate::check::tokens::{included_name, pieces};
use crate::sys;
use crate::text::{escape, read_file};

/// What archivers, course sites and editors leave behind. The manual has the same list.
const CLUTTER: [&str; 7] = [
    "__MACOSX",
    "Thumbs.db",
    "desktop.ini",
    "submission_metadata.yml",
    "index.html",
    "CMakeFiles",
    "Feedback Attachment(s)",
];
const ARCHIVES: [&str; 8] = ["zip", "tar", "gz", "tgz", "bz2", "xz", "7z", "rar"];
/// How scripts, and the programs of Linux, macOS and Windows, begin.
const SIGNATURES: [&[u8]; 5] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ"];

/// The likelier it is to be a student's program, the earlier it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A C file with a `main`.
    Main,
    /// Any other C file.
    Helper,
    /// A program that can be run as it is.
    Built,
    Archive,
    Header,
    Other,
    /// A link that is not to be followed.
    Link,
    Folder,
    UnreadableFolder,
}

/// A file, or a folder with all that is in it.
#[derive(Clone)]
pub struct Entry {
    pub path: PathBuf,
    /// Where the student had it: its path, or its first name if a course site has renamed it.
    pub name: PathBuf,
    pub kind: Kind,
    pub children: Vec<Entry>,
    /// What its `#include "..."` lines name.
    pub includes: Vec<PathBuf>,
}

impl Entry {
    fn unread(path: PathBuf) -> Entry {
        Entry { name: path.clone(), path, kind: Kind::Other, children: vec![], includes: vec![] }
    }

    pub fn read(path: PathBuf) -> Entry {
        let mut entry = Entry::unread(path);
        let is_c_file = has_extension(&entry.path, "c");
        if entry.path.is_dir() {
            entry.kind = entry.read_children().map_or(Kind::UnreadableFolder, |()| Kind::Folder);
        } else if (is_c_file || has_extension(&entry.path, "h")) && entry.path.is_file() {
            // If it cannot be read, the check will say why.
            let text = read_file(&entry.path, MOST_SOURCE_BYTES).unwrap_or_default();
            let tokens: Vec<_> = pieces(&text).collect();
            entry.includes = tokens.iter().copied().filter_map(included_name).collect();
            entry.kind = match is_c_file {
                true if has_main(&tokens) => Kind::Main,
                true => Kind::Helper,
                false => Kind::Header,
            };
        } else if ARCHIVES.iter().any(|extension| has_extension(&entry.path, extension)) {
            entry.kind = Kind::Archive;
        } else if is_built(&entry.path) {
            entry.kind = Kind::Built;
        }
        entry
    }

    /// A link to a folder counts as a file here, so that a listing cannot loop for ever.
    fn read_children(&mut self) -> std::io::Result<()> {
        for child in fs::read_dir(&self.path)? {
            let child = child?;
            let path = child.path();
            if is_clutter(&path) || child.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            self.children.push(if child.file_type()?.is_symlink() && path.is_dir() {
                Entry::unread(path)
            } else {
                Entry::read(path)
            });
        }
        self.children.sort_by(|one, other| one.path.cmp(&other.path));
        Ok(())
    }

    /// Every file in it at any depth, or else the file that it is.
    pub fn files(&self) -> Vec<&Entry> {
        match self.kind {
            Kind::Folder => self.children.iter().flat_map(Entry::files).collect(),
            _ => vec![self],
        }
    }

    pub fn folders(&self) -> impl Iterator<Item = &Entry> {
        self.children.iter().filter(|child| child.kind == Kind::Folder)
    }

    pub fn holds(&self, kind: Kind) -> bool {
        self.kind == kind || self.children.iter().any(|child| child.holds(kind))
    }

    pub fn is_renamed(&self) -> bool {
        self.name != self.path
    }

    pub fn is_c_file(&self) -> bool {
        matches!(self.kind, Kind::Main | Kind::Helper)
    }
}

pub fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    CLUTTER.contains(&&*name)
        || name.starts_with("cmake-build-")
        || name.ends_with("Zone.Identifier")
        || has_extension(path, "o")
        || has_extension(path, "dSYM")
}

/// Whether the word `main` is followed by `(` anywhere in the code.
fn has_main(tokens: &[&[u8]]) -> bool {
    tokens.windows(2).any(|pair| pair[0] == b"main" && pair[1] == b"(")
}

/// Its first bytes are checked too, because some archives and disks mark every file as executable.
fn is_built(path: &Path) -> bool {
    let mut start = [0; 4];
    sys::program_file(path).is_some()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && SIGNATURES.iter().any(|signature| start.starts_with(signature))
}

pub fn has_course_name(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.eq_ignore_ascii_case("cs_moonlander.c"))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The path relative to the folder, or unchanged if it is not inside.
pub fn within<'a>(folder: &Path, path: &'a Path) -> &'a Path {
    path.strip_prefix(folder).unwrap_or(path)
}

/// The path as text, with its control characters escaped, and with no `./` before it.
pub fn shown(path: &Path) -> String {
    let short = within(Path::new("."), path).as_os_str();
    escape(if short.is_empty() { path.as_os_str() } else { short }.as_encoded_bytes())
}

#[cfg(test)]
mod tests {
    fn has_main(source: &[u8]) -> bool {
        super::has_main(&Vec::from_iter(super::pieces(source)))
    }

    #[test]
    fn only_code_has_a_main() {
        for source in ["int main(void)", "int\nmain /* é */\n()", "char c = '\"'; int main() {}"] {
            assert!(has_main(source.as_bytes()), "{source}");
        }
        for source in ["// main()", "/*\nmain() */", r#"f("\" main()")"#, "domain()", "main_2()"] {
            assert!(!has_main(source.as_bytes()), "{source}");
        }
    }
}
