//! A private copy of a source, in a scratch folder. It is all that a confined compiler can read of
//! the student's, wherever their files are stored. The compiler's messages still name the originals.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Component, Path, PathBuf};
use std::sync::Arc;

use super::scratch::Scratch;
use super::source::{Source, SourceFile};
use crate::check::tokens::{included_name, ranges};
use crate::error::{Result, at};
use crate::text::escape;

pub struct PrivateCopy {
    pub scratch: Arc<Scratch>,
    /// The arguments that give the files to a compiler.
    pub arguments: Vec<OsString>,
    /// Where the compiler is to run. gcc quotes a line from the file of that name, there.
    pub folder: Option<PathBuf>,
}

impl PrivateCopy {
    pub fn of(source: &Source, scratch: Scratch) -> Result<PrivateCopy> {
        let mut arguments = Vec::new();
        for (number, file) in source.files.iter().enumerate() {
            let copy = scratch.path.join(format!("{number}.c"));
            write(&copy, &with_numbered_headers(file, source))?;
            // An unconfined compiler may look for more headers beside the original.
            if let (None, Ok(path)) = (&scratch.confinement, path::absolute(&file.path)) {
                arguments.extend(["-iquote".into(), path.with_file_name("").into()]);
            }
            arguments.push(copy.into());
        }
        for (number, header) in source.headers.iter().enumerate() {
            write(&scratch.path.join(header_name(number)), &with_numbered_headers(header, source))?;
        }
        let folder = scratch.path.join("source");
        let stays_inside = |file: &&SourceFile| {
            file.name.components().all(|part| matches!(part, Component::Normal(_)))
        };
        for file in source.files.iter().chain(&source.headers).filter(stays_inside) {
            write(&folder.join(&file.name), &file.text)?;
        }
        let folder = source.files.first().filter(stays_inside).map(|_| folder);
        Ok(PrivateCopy { scratch: Arc::new(scratch), arguments, folder })
    }
}

fn header_name(number: usize) -> String {
    format!("moonlander-{number}.h")
}

/// The file's text under its own name, with each of its own `#include`s leading to our copy.
fn with_numbered_headers(file: &SourceFile, source: &Source) -> Vec<u8> {
    let name = escape(file.name.as_os_str().as_encoded_bytes());
    let name = name.replace('\\', r"\\").replace('"', "\\\"");
    let mut text = format!("#line 1 \"{name}\"\n").into_bytes();
    let mut copied = 0;
    for token in ranges(&file.text) {
        let Some(name) = included_name(&file.text[token.clone()]) else { continue };
        let Some(header) = file.included(&name, &source.headers) else { continue };
        // Only the name changes, as a comment may begin after it.
        let mut parts = file.text[token.clone()].splitn(3, |&byte| byte == b'"');
        text.extend(&file.text[copied..token.start]);
        text.extend(format!("#include \"{}\"", header_name(header)).bytes());
        text.extend(parts.nth(2).unwrap_or_default());
        copied = token.end;
    }
    text.extend(&file.text[copied..]);
    text
}

fn write(path: &Path, text: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).and_then(|()| fs::write(path, text)).map_err(at(path.display()))
}
