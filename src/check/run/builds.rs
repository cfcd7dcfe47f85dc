//! Builds a student's source twice. The plain build is quick, and runs every game. The watched
//! build has sanitizers, to find memory errors. Unset variables are 0 in the first and hold a
//! pattern in the second, so a program that uses one prints differently.

use std::panic::resume_unwind;
use std::thread;

use super::compiler::Compiled;
use super::copy::PrivateCopy;
use super::machine::Machine;
use super::program::Program;
use super::source::Source;
use super::warnings::{self, Warning};
use crate::error::Result;

/// With these, gcc 14, clang 16 and later accept the C that the course's compiler accepts.
const COURSE_DIALECT: &str = "-std=gnu11 -Wno-error=implicit-function-declaration \
    -Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=incompatible-pointer-types";

/// A source that has been compiled.
pub struct Build {
    pub source: Source,
    /// Its folder holds the programs.
    copy: PrivateCopy,
    pub machine: Machine,
    /// Both builds.
    pub program: Program,
    /// The flags without which this compiler refuses the source. Most sources need none.
    pub dialect: &'static str,
    pub warnings: Vec<Warning>,
}

/// Whether the compiler finds no error in the source. This is far quicker than building.
pub fn is_accepted(machine: &Machine, source: &Source) -> Result<bool> {
    let copy = PrivateCopy::of(source, &machine.access)?;
    let accepts =
        |dialect| machine.compiler.build(&copy, "unused", &format!("{dialect} -fsyntax-only"));
    Ok(accepts("")?.is_ok() || accepts(COURSE_DIALECT)?.is_ok())
}

/// The inner error is the compiler's message.
pub fn build(machine: &Machine, source: &Source) -> Result<std::result::Result<Build, String>> {
    let copy = PrivateCopy::of(source, &machine.access)?;
    // The compiler's own dialect comes first, so that whatever compiles for the student compiles
    // here. Static linking fails if the program defines a name that the C library has too.
    let attempts = [("", machine.plain_flags()), (COURSE_DIALECT, machine.dynamic_flags())];
    let mut complaint = String::new();
    for (dialect, plain_flags) in attempts {
        let (plain, watched) = thread::scope(|scope| {
            let watched = scope.spawn(|| build_watched(machine, &copy, dialect));
            let flags = format!("{dialect} {plain_flags} {}", warnings::FLAGS);
            let plain = machine.compiler.build(&copy, "plain", &flags);
            (plain, watched.join().unwrap_or_else(|panic| resume_unwind(panic)))
        });
        match plain? {
            Ok(Compiled { path, warnings }) => {
                let program = Program {
                    watched: watched.map(|watched| watched.path),
                    machine_stderr: machine.stderr.clone(),
                    ..Program::our_build(path, &copy.scratch)
                };
                let (source, machine) = (source.clone(), machine.clone());
                return Ok(Ok(Build { source, copy, machine, program, dialect, warnings }));
            }
            Err(message) => complaint = message,
        }
    }
    Ok(Err(complaint))
}

fn build_watched(machine: &Machine, copy: &PrivateCopy, dialect: &str) -> Option<Compiled> {
    let flags = format!("{dialect} -g -w {}", machine.watched_flags()?);
    let header = include_str!("prompt_output.h");
    machine.compiler.build_with_header(copy, "watched", &flags, Some(header)).ok()?.ok()
}

impl Build {
    /// gcc sees that a variable may be unset only while it optimises, which takes another compile.
    pub fn look_for_unset_variables(&mut self) -> Result<()> {
        let flags = format!("{} -O1 {}", self.dialect, warnings::FLAGS);
        if let Ok(optimised) = self.machine.compiler.build(&self.copy, "optimised", &flags)? {
            self.warnings = optimised.warnings;
        }
        Ok(())
    }
}
