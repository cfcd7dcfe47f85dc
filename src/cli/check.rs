//! The commands that test someone else's Moonlander.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use super::args::quote_word;
use super::{Args, Flag, Subcommand};
use crate::check::cases::{self};
use crate::check::findings::Findings;
use crate::check::runner::Runner;
use crate::check::search::{self, Options};
use crate::check::stage::Stage;
use crate::check::{export, json, report};
use crate::console;
use crate::error::{Error, Result, at};
use crate::sys::{self, Signals};
use crate::text::escape;

const STAGE: Flag = Flag {
    name: "--stage",
    value: "S",
    about: "Use only the rules up to a stage, such as 2.3 or 2",
};

pub const CHECK: Subcommand = Subcommand {
    words: &["check"],
    operands: "[--] PROGRAM [ARG...]",
    most_operands: usize::MAX,
    about: "Find and explain where another Moonlander goes wrong\n\n\
            The status is 0 for a pass, 1 for a fault, and 2 if the check could not run.\n\
            Options go before PROGRAM; whatever follows it is its own.",
    flags: &[
        STAGE,
        Flag { name: "--games", value: "N", about: "How many random games to try (default 1500)" },
        Flag { name: "--seed", value: "N", about: "Another seed gives other games (default 1)" },
        Flag { name: "--input", value: "FILE", about: "Try this input instead; may be repeated" },
        Flag {
            name: "--timeout",
            value: "SECONDS",
            about: "How long one run may take (default 3)",
        },
        Flag {
            name: "--exact",
            value: "",
            about: "Do not ignore spaces at the ends of lines, or CRLF",
        },
        Flag { name: "--json", value: "", about: "Print one JSON object instead of the report" },
    ],
    example: "moonlander check --stage 2.3 ./cs_moonlander",
    run: run_check,
};

fn run_check(args: &Args) -> Result<ExitCode> {
    let options = Options {
        stage: stage(args)?,
        timeout: Duration::from_secs_f64(args.number("--timeout", 0.01..=3600.0)?.unwrap_or(3.0)),
        exact: args.has("--exact"),
    };
    let Some((program, arguments)) = args.operands.split_first() else {
        return Err(args.mistake("name the PROGRAM to check"));
    };
    let files = args.values("--input");
    let games = args.number("--games", 0..=1_000_000)?.unwrap_or(1500);
    let seed = args.seed()?.unwrap_or(1);
    let cases = if files.is_empty() {
        cases::built_in(options.stage, games, seed)
    } else {
        cases::from_files(&files, options.stage)?
    };
    let signals = Signals::catch(sys::ending_unless_nohup()).map_err(at("cannot catch signals"))?;
    let findings = search::search(
        &Runner { program, arguments, signals: &signals },
        &options,
        &cases,
        &show_progress,
    );
    show_progress("");
    if let Some(signal) = signals.take() {
        sys::give_in_to(signal);
    }
    drop(signals);
    let findings = findings?;
    let write: fn(&Findings, Stage, &[OsString]) -> String =
        if args.has("--json") { json::text } else { report::text };
    match console::print(&write(&findings, options.stage, &args.operands)) {
        // `check | head` must not turn a fault into a pass.
        Ok(()) | Err(Error::ClosedPipe) => {
            Ok(ExitCode::from(u8::from(!findings.faults.is_empty())))
        }
        Err(error) => Err(error),
    }
}

fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        write!(io::stderr(), "\r{text:<50}\r").ok();
    }
}

pub const CASES: Subcommand = Subcommand {
    words: &["cases"],
    operands: "DIR",
    most_operands: 1,
    about: "Write the checker's cases for the course's autotest",
    flags: &[STAGE],
    example: "moonlander cases my-tests --stage 3",
    run: run_cases,
};

fn run_cases(args: &Args) -> Result<ExitCode> {
    let folder = match args.operands.first() {
        Some(folder) if !folder.is_empty() => folder,
        _ => return Err(args.mistake("name the DIR to write to")),
    };
    let count = export::write_cases(Path::new(folder), stage(args)?)?;
    console::print(&format!(
        "Wrote {count} cases and tests.txt to {}\n",
        escape(folder.as_encoded_bytes())
    ))?;
    Ok(ExitCode::SUCCESS)
}

fn stage(args: &Args) -> Result<Stage> {
    let Some(word) = args.value("--stage") else {
        return Ok(Stage::Portals);
    };
    let known = "1.1 to 1.3, 2.1 to 2.4, 3.1, 3.2, 4.1, 4.2, or 1 to 4";
    Stage::parse(&word.to_string_lossy())
        .ok_or(args.mistake(&format!("--stage must be {known}, not {}", quote_word(word))))
}
