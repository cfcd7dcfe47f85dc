//! The files in which `mark` remembers things from one run to the next. A record is a list of
//! fields, and each is stored as its length, a newline and its bytes.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::guarded_file::GuardedFile;

/// Records are in a hidden folder of this name, beside the files that they are about.
pub const FOLDER: &str = ".moonlander-mark";

/// The record about this file.
pub fn path(file: &Path) -> PathBuf {
    file.with_file_name(FOLDER).join(file.file_name().unwrap_or_default())
}

/// `None` if the record is missing or damaged.
pub fn read(path: &Path) -> Option<Vec<Vec<u8>>> {
    let bytes = fs::read(path).ok()?;
    let mut rest = &bytes[..];
    let mut fields = Vec::new();
    while !rest.is_empty() {
        let end = rest.iter().position(|&byte| byte == b'\n')?;
        let length = String::from_utf8_lossy(&rest[..end]).parse().ok()?;
        let (field, after) = rest[end + 1..].split_at_checked(length)?;
        fields.push(field.to_vec());
        rest = after;
    }
    Some(fields)
}

pub fn write(path: &Path, fields: &[&[u8]]) -> io::Result<()> {
    match fs::create_dir(path.with_file_name("")) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
        _ => {}
    }
    let mut bytes = Vec::new();
    for &field in fields {
        bytes.extend(format!("{}\n", field.len()).bytes());
        bytes.extend(field);
    }
    GuardedFile::new(path, fs::read(path).ok()).write(&bytes)
}
