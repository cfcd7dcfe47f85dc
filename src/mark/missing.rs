//! Says what was handed in instead of a C file, and what the tutor can do about it.

use std::path::Path;

use super::listing::{Kind, has_extension, shown};
use super::submission::File;

/// Scripts look for these words at the start of a cell. A comma or a semicolon after them would put
/// the cell in quotes.
pub const NO_C_FILE: &str = "no C file";
const MOST_NAMES: usize = 3;
const MAYBE_C: [&str; 4] = ["txt", "cpp", "cc", "cxx"];

/// The most promising comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Remedy {
    Rename,
    Unpack,
    RenameIfC,
    Ask,
}

impl Remedy {
    fn of(File { entry, name: file }: &File) -> Remedy {
        if has_extension(file, "txt") && has_extension(&file.with_extension(""), "c") {
            Remedy::Rename
        } else if entry.kind == Kind::Archive {
            Remedy::Unpack
        } else if MAYBE_C.iter().any(|extension| has_extension(file, extension)) {
            Remedy::RenameIfC
        } else {
            Remedy::Ask
        }
    }
}

/// The problem of a submission that holds only these files.
pub fn no_c_file(files: &[File]) -> String {
    let name = |file: &Path| shown(file.file_name().map_or(file, Path::new));
    let mut files: Vec<_> =
        files.iter().map(|file| (Remedy::of(file), name(&file.entry.path))).collect();
    files.sort();
    let Some((remedy, first)) = files.first() else {
        return NO_C_FILE.to_owned();
    };
    let names: Vec<_> = files.iter().take(MOST_NAMES).map(|(_, name)| name.as_str()).collect();
    let mut found = names.join(" and ");
    if files.len() > MOST_NAMES {
        found += &format!(" and {} more", files.len() - MOST_NAMES);
    }
    let it = if files.len() == 1 { "it" } else { first };
    let advice = match remedy {
        Remedy::Rename => format!("Rename {it} to end in .c and mark again"),
        Remedy::Unpack => format!("Unpack {it} and mark again"),
        Remedy::RenameIfC => format!("If {it} is C then rename it to end in .c and mark again"),
        Remedy::Ask => "Ask for the .c file".to_owned(),
    };
    format!("{NO_C_FILE}: found {found}. {advice}")
}
