//! Finds out what works on this computer, by building and running a small program that is known
//! to be right. Whatever happens to that belongs to the machine, and not to the student. The check
//! then goes on with less and says so, or it stops with the cause and the remedy.

use std::env;
use std::fs::File;
use std::io::Write;
use std::time::Duration;

use super::compiler::Compiler;
use super::limits::{AUTOTEST_TIME, TIME_TO_START};
use super::obstacle::Obstacle;
use super::program::{Ending, RunOptions};
use super::scratch::Scratch;
use super::source::{Source, SourceFile};
use crate::error::{Error, Result};
use crate::sys::{self, TMPDIR};
use crate::text::{escape, shell, shell_word};

const KNOWN_PROGRAM: &str = r#"#include <stdio.h>
int main(void) { int n = 0; return scanf("%d", &n) != 1 || printf("%d", 2 * n) < 0; }"#;
const KNOWN_INPUT: &str = "21\n";
const KNOWN_OUTPUT: &[u8] = b"42";

pub const FILL_WITH_PATTERN: &str = "-ftrivial-auto-var-init=pattern";
// In each of the lists below, the first choice that works is taken.
/// Older versions of clang need the second.
const FILL_WITH_ZEROS: [&str; 3] = [
    "-ftrivial-auto-var-init=zero",
    "-ftrivial-auto-var-init=zero \
     -enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang",
    "",
];
/// With the C library linked in, a run takes a quarter less time. Unless dcc is told which
/// sanitizers to use, its programs write in `/tmp`, which a confined program may not do.
const LINKING: [&str; 3] = [STATIC, "", "-fsanitize=address,undefined -no-pie"];
const STATIC: &str = "-static";
/// `-no-pie` lets older sanitizers start on systems that randomise addresses more widely than they
/// expect.
const WITH_ADDRESS_SANITIZER: [&str; 3] = [
    "-fsanitize=address,undefined -no-pie -static-libasan -static-libubsan",
    "-fsanitize=address,undefined -no-pie",
    "-fsanitize=address,undefined",
];
const WITHOUT_ADDRESS_SANITIZER: [&str; 2] = ["-fsanitize=undefined", ""];

/// More than a plain build of a student's program needs.
const ROOM_TO_BUILD: usize = 1 << 20;

/// A compiler, and the flags to use with it here.
#[derive(Clone, PartialEq)]
pub struct Machine {
    pub compiler: Compiler,
    zeros: &'static str,
    linking: &'static str,
    /// `None` if there can be no watched build.
    sanitizers: Option<&'static str>,
    /// What the system itself writes to a program's stderr.
    pub stderr: Vec<u8>,
}

/// What happened to the known program, when it did not work.
enum Trouble {
    /// Holds the compiler's message.
    NotBuilt(String),
    /// Holds the cause.
    NotRun(String),
    Hung,
}

impl Machine {
    /// Takes the best flags to work, without trying them.
    pub fn assume(compiler: Compiler) -> Machine {
        Machine {
            compiler,
            zeros: FILL_WITH_ZEROS[0],
            linking: LINKING[0],
            sanitizers: Some(WITH_ADDRESS_SANITIZER[0]),
            stderr: Vec::new(),
        }
    }

    pub fn prove(compiler: Compiler) -> Result<Machine> {
        let mut machine = Machine::assume(compiler);
        machine.choose_plain_flags()?;
        machine.choose_sanitizers(&WITH_ADDRESS_SANITIZER)?;
        if machine.sanitizers.is_none() {
            machine.choose_sanitizers(&WITHOUT_ADDRESS_SANITIZER)?;
        }
        Ok(machine)
    }

    /// For when a student's program could not be built or run. This fails if the machine is the
    /// cause, as it may have changed since it was proved.
    pub fn rule_out(&self) -> Result<()> {
        self.clone().choose_plain_flags()?;
        prove_room_on_disk()
    }

    pub fn fills_variables(&self) -> bool {
        !self.zeros.is_empty()
    }

    pub fn has_address_sanitizer(&self) -> bool {
        self.sanitizers.is_some_and(|flags| WITH_ADDRESS_SANITIZER.contains(&flags))
    }

    pub fn plain_flags(&self, may_be_static: bool) -> String {
        let linking = if self.linking == STATIC && !may_be_static { "" } else { self.linking };
        format!("{} {linking}", self.zeros)
    }

    pub fn watched_flags(&self) -> Option<String> {
        let fill = if self.fills_variables() { FILL_WITH_PATTERN } else { "" };
        Some(format!("{fill} {}", self.sanitizers?))
    }

    /// Nothing can be checked without a plain build, so it is an error if no flags work.
    fn choose_plain_flags(&mut self) -> Result<()> {
        let mut trouble = Trouble::Hung;
        for choice in FILL_WITH_ZEROS.iter().flat_map(|&zeros| LINKING.map(|link| (zeros, link))) {
            (self.zeros, self.linking) = choice;
            match self.try_known_program("plain", &self.plain_flags(true), AUTOTEST_TIME)? {
                None => return Ok(()),
                Some(Trouble::Hung) => return Err(self.explain(Trouble::Hung)),
                Some(other) => trouble = other,
            }
        }
        prove_room_on_disk()?;
        Err(self.explain(trouble))
    }

    fn choose_sanitizers(&mut self, choices: &[&'static str]) -> Result<()> {
        for &sanitizers in choices {
            self.sanitizers = Some(sanitizers);
            let flags = self.watched_flags().unwrap_or_default();
            match self.try_known_program("watched", &flags, TIME_TO_START)? {
                None => return Ok(()),
                // The other choices would probably have to be waited for too.
                Some(Trouble::Hung) => break,
                Some(_) => {}
            }
        }
        self.sanitizers = None;
        Ok(())
    }

    /// If it works, its stderr is noted as the machine's. It gets the `name` of the student's build,
    /// because the system's stderr may hold that.
    fn try_known_program(
        &mut self,
        name: &str,
        flags: &str,
        limit: Duration,
    ) -> Result<Option<Trouble>> {
        let files = vec![SourceFile::of_text("known.c", KNOWN_PROGRAM)];
        let copy = self.compiler.copy(&Source { files, headers: Vec::new() })?;
        let program = match self.compiler.build(&copy, name, flags, None) {
            Ok(compiled) => compiled.program,
            Err(Obstacle::DoesNotCompile(message)) => return Ok(Some(Trouble::NotBuilt(message))),
            Err(Obstacle::Failed(error) | Obstacle::MachineFailed(error)) => return Err(error),
        };
        Ok(match program.run(KNOWN_INPUT, RunOptions::within(limit)) {
            Err(error) => Some(Trouble::NotRun(error.to_string())),
            Ok(run) if run.has_hung() => Some(Trouble::Hung),
            Ok(run) if run.ending == Ending::Exited(0) && run.stdout == KNOWN_OUTPUT => {
                self.stderr.extend(run.stderr);
                None
            }
            Ok(run) => {
                let stderr = String::from_utf8_lossy(&run.stderr);
                Some(Trouble::NotRun(escape(first_line(&stderr).unwrap_or("it goes wrong"))))
            }
        })
    }

    fn explain(&self, trouble: Trouble) -> Error {
        let compiler = shell::command(&self.compiler.words);
        let cause = match trouble {
            Trouble::NotBuilt(message) => {
                return Error::Failed(format!(
                    "the compiler {compiler} cannot build even a small, right program ({}); \
                     set CC to a working gcc or clang, or {}",
                    first_line(&message).unwrap_or("it gives no reason"),
                    sys::HOW_TO_GET_A_COMPILER
                ));
            }
            Trouble::NotRun(cause) => cause,
            Trouble::Hung => "it hangs".to_owned(),
        };
        Error::Failed(format!(
            "even a small, right program does not run when {compiler} builds it in {} ({cause}); \
             set {TMPDIR} to a folder where programs may run, or CC to another compiler",
            shell_word(env::temp_dir())
        ))
    }
}

fn first_line(text: &str) -> Option<&str> {
    text.lines().map(str::trim).find(|line| !line.is_empty())
}

/// A compiler's message quotes the student's text, so only a file of our own can show a full disk.
fn prove_room_on_disk() -> Result<()> {
    let scratch = Scratch::new(None)?;
    let write = |mut file: File| {
        file.write_all(&vec![1; ROOM_TO_BUILD])?;
        // A network disk may refuse the data only now.
        file.sync_all()
    };
    File::create(scratch.path.join("room")).and_then(write).map_err(|error| {
        Error::Failed(format!(
            "the disk that holds {} is full ({error}); free some space, or set {TMPDIR} to a \
             folder on another disk",
            shell_word(env::temp_dir())
        ))
    })
}
