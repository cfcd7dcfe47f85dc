//! Builds a student's source twice. The plain build is quick, and runs every game. The watched
//! build has sanitizers and `watch.h`, to find memory errors and the line behind a fault. Unset
//! variables are 0 in the first and hold a pattern in the second, so a program that uses one prints
//! differently.

use std::ffi::OsString;
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::thread;

use super::compiler::{Compiler, Header};
use super::machine::Machine;
use super::program::Program;
use super::source::Source;
use super::warnings::Warning;
use crate::error::Result;

/// With these, gcc 14, clang 16 and later accept the C that the course's compiler accepts.
const COURSE_DIALECT: [&str; 5] = [
    "-std=gnu11",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
];

/// The compiler's own dialect comes first, so that whatever compiles for the student compiles here.
const DIALECTS: [&[&str]; 2] = [&[], &COURSE_DIALECT];

/// A source that has been compiled.
pub struct Build {
    pub source: Source,
    /// Both builds.
    pub program: Program,
    pub compiler: Vec<OsString>,
    /// The flags without which this compiler refuses the source. Most sources need none.
    pub dialect_flags: &'static [&'static str],
    pub warnings: Vec<Warning>,
}

/// Something that was compiled, or else the compiler's message.
type Compiled<T> = std::result::Result<T, String>;

/// Whether the compiler finds no error in the source, in some dialect.
pub fn is_accepted(compiler: &Compiler, source: &Source) -> Result<bool> {
    for dialect_flags in DIALECTS {
        if compiler.accepts(source, &dialect_flags.join(" "))? {
            return Ok(true);
        }
    }
    Ok(false)
}

pub fn build(machine: &Machine, source: Source) -> Result<Compiled<Build>> {
    let mut complaint = String::new();
    for dialect_flags in DIALECTS {
        match build_in_dialect(machine, &source, &dialect_flags.join(" "))? {
            Ok((program, warnings)) => {
                let compiler = machine.compiler.words.clone();
                return Ok(Ok(Build { source, program, compiler, dialect_flags, warnings }));
            }
            Err(message) => complaint = message,
        }
    }
    Ok(Err(complaint))
}

fn build_in_dialect(
    machine: &Machine,
    source: &Source,
    dialect: &str,
) -> Result<Compiled<(Program, Vec<Warning>)>> {
    thread::scope(|scope| {
        // The watched build takes about as long as the rest together.
        let watched = scope.spawn(|| build_watched(machine, source, dialect));
        let plain = match build_plain(machine, source, dialect)? {
            Ok(plain) => plain,
            Err(message) => return Ok(Err(message)),
        };
        let warnings = machine.compiler.warnings(source, dialect)?;
        let watched = watched.join().unwrap_or_else(|panic| resume_unwind(panic));
        let program = prepare(machine, source, plain, watched)?;
        Ok(Ok((program, warnings)))
    })
}

/// Static linking fails if the program has a name of its own that the C library also defines.
fn build_plain(machine: &Machine, source: &Source, dialect: &str) -> Result<Compiled<PathBuf>> {
    let build = |flags| {
        machine.compiler.build(source, "plain", &format!("{dialect} {flags}"), Header::Omitted)
    };
    match build(machine.plain.flags)? {
        Err(_) if machine.plain.flags.is_static => build(machine.plain.flags.dynamic()),
        built => Ok(built),
    }
}

/// It does without `watch.h` if that header's macros keep the program from compiling.
fn build_watched(machine: &Machine, source: &Source, dialect: &str) -> Option<PathBuf> {
    let flags = format!("{dialect} -g -w {}", machine.watched.as_ref()?.flags);
    for header in [Header::Included, Header::Omitted] {
        if let Ok(path) = machine.compiler.build(source, "watched", &flags, header).ok()? {
            return Some(path);
        }
    }
    None
}

fn prepare(
    machine: &Machine,
    source: &Source,
    plain: PathBuf,
    watched: Option<PathBuf>,
) -> Result<Program> {
    let proofs = machine.watched.iter().chain([&machine.plain]);
    Ok(Program {
        watched,
        is_our_build: true,
        folder: Some(source.scratch.working_folder()?),
        machine_stderr: proofs.flat_map(|proof| proof.stderr.clone()).collect(),
        ..Program::in_scratch(vec![plain.into()], &source.scratch)
    })
}
