//! The command that makes a puzzle.

use std::process::ExitCode;

use super::{Args, Flag, Operands, Subcommand};
use crate::console;
use crate::error::Result;
use crate::solve::generate::{DEFAULT_SEED, Difficulty, puzzle};

pub const GENERATE: Subcommand = Subcommand {
    words: &["generate"],
    operands: Operands::AtMost(&[]),
    about: "Print a new puzzle, with a tight tank and rationed tools",
    flags: &[
        Flag {
            name: "--seed",
            value: "N",
            about: "The same seed gives the same level (default 1)",
        },
        Flag {
            name: "--difficulty",
            value: "D",
            about: "easy, medium (the default), hard or expert",
        },
    ],
    example: "moonlander generate --seed 7 --difficulty hard > puzzle.txt",
    run,
};

fn run(args: &Args) -> Result<ExitCode> {
    let difficulty =
        args.parsed("--difficulty", "easy, medium, hard or expert", Difficulty::parse)?;
    console::print(&puzzle(difficulty.unwrap_or_default(), args.seed()?.unwrap_or(DEFAULT_SEED)))?;
    Ok(ExitCode::SUCCESS)
}
