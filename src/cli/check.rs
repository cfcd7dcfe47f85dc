//! The commands that test someone else's Moonlander.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use super::subject::subject;
use super::{Args, Flag, Operands, Subcommand, appeal};
use crate::check::decide::search::Options;
use crate::check::inputs::{cases, export};
use crate::check::report::{json, text};
use crate::check::rules::stage::Stage;
use crate::check::run::obstacle::Obstacle;
use crate::check::{Checker, Subject};
use crate::error::{Error, Result, at};
use crate::mark::confinement::{Needs, with_checker};
use crate::mark::score;
use crate::parallel::all_cores;
use crate::text::{escape, shell};
use crate::{console, sys};

pub const STAGE: Flag = Flag {
    name: "--stage",
    value: "S",
    about: "Use only the rules up to a stage, such as 2.3 or 2",
};
pub const GAMES: Flag = Flag {
    name: "--games",
    value: "N",
    about: "Random games, shared by all 11 stages (default 1500)",
};
pub const SEED: Flag =
    Flag { name: "--seed", value: "N", about: "Another seed gives other games (default 1)" };
pub const TIMEOUT: Flag =
    Flag { name: "--timeout", value: "SECONDS", about: "How long one run may take (default 3)" };
pub const EXACT: Flag = Flag {
    name: "--exact",
    value: "",
    about: "Do not ignore spaces at the ends of lines, or CRLF",
};

pub const UNCONFINED: Flag =
    Flag { name: "--unconfined", value: "", about: "Let a marked program do all that you can do" };

pub const CHECK: Subcommand = Subcommand {
    words: &["check"],
    operands: Operands::AnotherCommand("FILE.c... | PROGRAM [ARG...]"),
    about: "Find and explain where another Moonlander goes wrong\n\n\
            The status is 0 for a pass, 1 for a fault, and 2 if the check could not run.\n\
            It compiles FILE.c itself. What follows a PROGRAM is its own, not an option.",
    flags: &[
        STAGE,
        GAMES,
        SEED,
        Flag { name: "--input", value: "FILE", about: "Try this input instead; may be repeated" },
        TIMEOUT,
        EXACT,
        Flag { name: "--all", value: "", about: "Show every fault in full, not only the first" },
        Flag { name: "--appeal", value: "GAME", about: "Play one of mark's scored games again" },
        UNCONFINED,
        Flag { name: "--json", value: "", about: "Print one JSON object instead of the report" },
    ],
    example: "moonlander check --stage 2.3 cs_moonlander.c",
    run: run_check,
};

fn run_check(args: &Args) -> Result<ExitCode> {
    let mut options = options(args)?;
    let subject = subject(args)?;
    let appeal = appeal::game(args, &mut options)?;
    let check = |checker: &Checker| {
        let outcome = checker.check(&subject, &|stage| show_progress(&format!("stage {stage}")));
        show_progress("");
        let checked = outcome.map_err(|obstacle| match obstacle {
            Obstacle::Failed(error) | Obstacle::MachineFailed(error) => error,
            Obstacle::DoesNotCompile(complaint) => {
                write!(io::stderr(), "{complaint}").ok();
                Error::Failed("it does not compile, so nothing was checked".to_owned())
            }
        })?;
        let has_passed = checked.findings.faults.is_empty();
        match &appeal {
            Some(game) => score::report::appeal(game, &checked),
            None if args.has("--json") => Ok((json::text(&checked) + "\n", has_passed)),
            None => Ok((text::text(&checked, args.has("--all")), has_passed)),
        }
    };
    let compiles = matches!(subject, Subject::Source(_));
    let check = || match appeal {
        Some(_) => {
            with_checker(options, Needs { private_files: &[], compiles, scores: true }, check)
        }
        None => check(&Checker::new(options)),
    };
    // This runs with signals caught, so that Ctrl-C still removes the scratch folder.
    let (report, has_passed) = sys::interruptibly(check).map_err(at("cannot catch signals"))??;
    super::verdict(console::print(&report), has_passed)
}

/// The options that `check` and `mark` share.
pub fn options(args: &Args) -> Result<Options> {
    let stage = stage(args)?;
    let files = args.values("--input").into_iter().map(|file| cases::from_file(file, stage));
    Ok(Options {
        stage,
        games: args.number("--games", 0..=1_000_000)?,
        timeout: args.number("--timeout", 0.01..=3600.0)?.map(Duration::from_secs_f64),
        seed: args.seed()?.unwrap_or(1),
        exact: args.has("--exact"),
        cores: all_cores(),
        confines: false,
        localises: true,
        our_name: shell::command(&Vec::from_iter(env::args_os().take(1))),
        files: files.collect::<Result<_>>()?,
    })
}

/// Overwrites the line of progress on a terminal. Empty text clears it.
pub fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        write!(io::stderr(), "\r{text:<50}\r").ok();
    }
}

pub const CASES: Subcommand = Subcommand {
    words: &["cases"],
    operands: Operands::AtMost(&["DIR"]),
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
    let known = "1.1 to 1.3, 2.1 to 2.4, 3.1, 3.2, 4.1, 4.2, or 1 to 4";
    Ok(args.parsed("--stage", known, Stage::parse)?.unwrap_or(Stage::Portals))
}
