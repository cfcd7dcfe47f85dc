//! Builds a student's source twice. The plain build is quick, and runs every game. The watched
//! build has sanitizers, to find memory errors. Unset variables are 0 in the first and hold a
//! pattern in the second, so a program that uses one prints differently.

use std::ffi::OsString;
use std::panic::resume_unwind;
use std::thread;

use super::compiler::{Compiled, Compiler};
use super::copy::PrivateCopy;
use super::machine::Machine;
use super::obstacle::{Attempt, Obstacle};
use super::program::Program;
use super::source::Source;
use super::warnings::{self, Warning};

/// With these, gcc 14, clang 16 and later accept the C that the course's compiler accepts.
const COURSE_DIALECT: &str = "-std=gnu11 -Wno-error=implicit-function-declaration \
    -Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=incompatible-pointer-types";

/// A source that has been compiled.
pub struct Build {
    pub source: Source,
    copy: PrivateCopy,
    pub machine: Machine,
    /// Both builds.
    pub program: Program,
    /// The flags without which this compiler refuses the source. Most sources need none.
    pub dialect: &'static str,
    pub warnings: Vec<Warning>,
}

/// Fails if the compiler finds an error in the source. This is far quicker than building.
pub fn check_syntax(compiler: &Compiler, source: &Source) -> Attempt<Compiled> {
    let copy = compiler.copy(source)?;
    in_either_dialect(|dialect| {
        compiler.build(&copy, "unused", &format!("{dialect} -fsyntax-only"), None)
    })
}

pub fn build(machine: &Machine, source: &Source) -> Attempt<Build> {
    in_either_dialect(|dialect| {
        let copy = machine.compiler.copy(source)?;
        // Static linking fails if the program defines a name that the C library has too.
        let flags = machine.plain_flags(dialect.is_empty());
        let (plain, watched) = thread::scope(|scope| {
            let watched = scope.spawn(|| build_watched(machine, &copy, dialect));
            let flags = format!("{dialect} {flags} {}", warnings::FLAGS);
            let plain = machine.compiler.build(&copy, "plain", &flags, None);
            (plain, watched.join().unwrap_or_else(|panic| resume_unwind(panic)))
        });
        let Compiled { program, warnings } = plain?;
        let program = Program { watched, machine_stderr: machine.stderr.clone(), ..program };
        let (source, machine) = (source.clone(), machine.clone());
        Ok(Build { source, copy, machine, program, dialect, warnings })
    })
}

/// The compiler's own dialect comes first, so that whatever compiles for the student compiles here.
fn in_either_dialect<T>(compile: impl Fn(&'static str) -> Attempt<T>) -> Attempt<T> {
    match compile("") {
        Err(Obstacle::DoesNotCompile(_)) => compile(COURSE_DIALECT),
        compiled => compiled,
    }
}

fn build_watched(machine: &Machine, copy: &PrivateCopy, dialect: &str) -> Option<OsString> {
    let flags = format!("{dialect} -g -w {}", machine.watched_flags()?);
    let header = include_str!("prompt_output.h");
    machine.compiler.build(copy, "watched", &flags, Some(header)).ok()?.program.words.pop()
}

impl Build {
    /// gcc sees that a variable may be unset only while it optimises, which takes another compile.
    pub fn look_for_unset_variables(&mut self) {
        let flags = format!("{} -O1 {}", self.dialect, warnings::FLAGS);
        if let Ok(optimised) = self.machine.compiler.build(&self.copy, "optimised", &flags, None) {
            self.warnings = optimised.warnings;
        }
    }
}
