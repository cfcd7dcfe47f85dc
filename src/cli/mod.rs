//! The command line. One table of commands and flags feeds both parsing and help.
//!
//! Start at `run`, below. Each `Subcommand` is defined in a file of its own, beside the function
//! that runs it. `args.rs` parses the arguments by that table, and `help.rs` prints it.

mod appeal;
mod args;
mod check;
mod games;
mod generate;
mod help;
mod mark;
mod play;
mod robots;
mod rover;
mod solve;
mod subject;

use std::ffi::OsString;
use std::process::ExitCode;

use crate::error::{Error, Result};
use crate::{console, sys};
use args::Args;

struct Subcommand {
    /// The words after `moonlander`.
    words: &'static [&'static str],
    operands: Operands,
    about: &'static str,
    flags: &'static [Flag],
    example: &'static str,
    run: fn(&Args) -> Result<ExitCode>,
}

/// The words that a command takes besides its options, as its help shows them.
enum Operands {
    AtMost(&'static [&'static str]),
    /// Options may stand anywhere among them.
    AnyNumber(&'static str),
    /// A program and its own arguments. The program ends our options, unless it is a C file.
    AnotherCommand(&'static str),
}

struct Flag {
    name: &'static str,
    /// What its value is called, or empty if it takes none.
    value: &'static str,
    about: &'static str,
}

const COMMANDS: &[&Subcommand] = &[
    &games::MOONLANDER,
    &play::PLAY,
    &rover::ROVER,
    &rover::GENERATE,
    &robots::ROBOTS,
    &check::CHECK,
    &mark::MARK,
    &check::CASES,
    &solve::SOLVE,
    &generate::GENERATE,
    &games::LEVELS,
];

/// These need calls that differ from system to system.
const NEED_A_KNOWN_SYSTEM: [&Subcommand; 3] = [&play::PLAY, &check::CHECK, &mark::MARK];

const COMMON_FLAGS: &[Flag] = &[
    Flag { name: "--help", value: "", about: "Print this help (also -h)" },
    Flag { name: "--version", value: "", about: "Print the version" },
];

impl Subcommand {
    fn full_name(&self) -> String {
        [&["moonlander"], self.words].concat().join(" ")
    }

    fn all_flags(&self) -> impl Iterator<Item = &'static Flag> {
        self.flags.iter().chain(COMMON_FLAGS)
    }

    fn flag(&self, name: &str) -> Option<&'static Flag> {
        let name = if name == "-h" { "--help" } else { name };
        self.all_flags().find(|flag| flag.name == name)
    }
}

pub fn run(mut words: Vec<OsString>) -> Result<ExitCode> {
    let command = named_by(&words);
    let args = Args::parse(command, words.split_off(command.words.len()))?;
    if args.has("--help") {
        console::print(&help::page(command))?;
    } else if args.has("--version") {
        console::print(concat!("moonlander ", env!("CARGO_PKG_VERSION"), "\n"))?;
    } else if !sys::IS_KNOWN && NEED_A_KNOWN_SYSTEM.iter().any(|other| other.words == command.words)
    {
        let systems = "Windows, macOS, or Linux on x86, ARM or RISC-V";
        return Err(Error::Failed(format!("'{}' needs {systems}", command.full_name())));
    } else {
        return (command.run)(&args);
    }
    Ok(ExitCode::SUCCESS)
}

/// The command that matches the most words.
fn named_by(words: &[OsString]) -> &'static Subcommand {
    let named =
        COMMANDS.iter().filter(|command| words.iter().take(command.words.len()).eq(command.words));
    named.max_by_key(|command| command.words.len()).unwrap_or(&&games::MOONLANDER)
}

/// The status of a command that gives a verdict. `check | head` must not turn a fault into a pass.
fn verdict(printed: Result<()>, is_success: bool) -> Result<ExitCode> {
    match printed {
        Ok(()) | Err(Error::ClosedPipe) => Ok(ExitCode::from(u8::from(!is_success))),
        Err(error) => Err(error),
    }
}
