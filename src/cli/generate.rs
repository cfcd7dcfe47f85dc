//! The command that makes a puzzle.

use std::process::ExitCode;

use super::args::quote_word;
use super::{Args, Flag, MostOperands, Subcommand};
use crate::console;
use crate::error::Result;
use crate::solve::generate::{DEFAULT_SEED, Difficulty, puzzle};

pub const GENERATE: Subcommand = Subcommand {
    words: &["generate"],
    operands: "",
    most_operands: MostOperands::Count(0),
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
    let difficulty = match args.value("--difficulty") {
        None => Difficulty::default(),
        Some(word) => Difficulty::parse(&word.to_string_lossy()).ok_or_else(|| {
            let found = quote_word(word);
            args.mistake(&format!("--difficulty must be easy, medium, hard or expert, not {found}"))
        })?,
    };
    console::print(&puzzle(difficulty, args.seed()?.unwrap_or(DEFAULT_SEED)))?;
    Ok(ExitCode::SUCCESS)
}
