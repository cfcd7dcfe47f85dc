//! Works out whether `check` was given source files or a program, and warns of likely mistakes.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::Args;
use super::args::{is_c_file, quote_word};
use crate::check::Subject;
use crate::check::run::source::{Source, SourceFile};
use crate::console::warn;
use crate::error::Result;
use crate::sys;
use crate::text::shell_word;

pub fn subject(args: &Args) -> Result<Subject> {
    let Some(first) = args.operands.first() else {
        return Err(args.mistake("name the PROGRAM or FILE.c to check"));
    };
    if is_c_file(first) {
        return source(args).map(Subject::Source);
    }
    let mut words = args.operands.clone();
    // A name with no folder means a command on the PATH, or else a program in this folder.
    let is_bare = Path::new(first).components().count() == 1;
    let is_command = is_bare && sys::on_path(first).is_some();
    if is_bare && !is_command && sys::program_file(Path::new(first)).is_some() {
        words[0] = Path::new(".").join(first).into();
    }
    if let Some(program) = sys::program_file(Path::new(&words[0])).filter(|_| !is_command) {
        warn_if_stale(&program);
    }
    warn_of_arguments(args, &words, is_command);
    match &words[..] {
        [program] if args.has("--appeal") && !is_command => {
            Ok(Subject::HandedIn { path: program.into(), name: program.into() })
        }
        _ => Ok(Subject::Command(words)),
    }
}

/// The operands may name headers too, as in `check *.[ch]`.
fn source(args: &Args) -> Result<Source> {
    let file = |path: &Path| SourceFile::new(path, path);
    let (files, headers): (Vec<_>, Vec<_>) = args.operands.iter().partition(|word| is_c_file(word));
    if let Some(other) =
        headers.iter().find(|word| Path::new(word).extension() != Some("h".as_ref()))
    {
        return Err(args.mistake(&format!("{} is not a .c file", quote_word(other))));
    }
    let mut headers: Vec<_> = headers.iter().map(|word| file(word.as_ref())).collect();
    // The compiler of an appeal is confined, so it cannot look beside the files for itself.
    for path in files.iter().map(Path::new).filter(|_| args.has("--appeal")) {
        let beside = Path::new(".").join(path).with_file_name("").read_dir().into_iter().flatten();
        let plain =
            beside.flatten().filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        headers.extend(plain.map(|entry| file(&path.with_file_name(entry.file_name()))));
    }
    Source::read(files.iter().map(|word| file(word.as_ref())).collect(), &headers)
}

/// Warns if the student has edited the source, and forgotten to compile it again.
fn warn_if_stale(program: &Path) {
    let source = program.with_extension("c");
    let changed = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    if changed(program).is_some() && changed(program) < changed(&source) {
        let program = shell_word(program);
        let source = shell_word(source);
        warn(format!("{program} is older than {source}; to check that: moonlander check {source}"));
    }
}

/// Warns of arguments that were probably meant for us: our options, or more programs to check. A
/// command on the PATH, such as `valgrind` or `sh`, may rightly be given a program.
fn warn_of_arguments(args: &Args, words: &[OsString], is_command: bool) {
    let program = shell_word(&words[0]);
    let is_ours = |word: &OsStr| {
        word.to_string_lossy().split('=').next().is_some_and(|name| args.is_flag(name))
    };
    if let Some(word) = words[1..].iter().find(|word| is_ours(word)) {
        warn(format!(
            "{} is passed to {program}; our options go before the program",
            shell_word(word)
        ));
    }
    let is_program =
        |word: &&OsString| is_c_file(word) || sys::program_file(Path::new(word)).is_some();
    if let Some(word) = words[1..].iter().find(is_program).filter(|_| !is_command) {
        warn(format!(
            "{} is passed to {program}, and is not checked; 'moonlander mark' checks several",
            shell_word(word)
        ));
    }
}
