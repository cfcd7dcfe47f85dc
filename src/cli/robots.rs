//! The command for Robots.

use std::path::Path;
use std::process::ExitCode;

use super::{Args, Flag, Operands, Subcommand};
use crate::error::Result;
use crate::random::fresh_seed;
use crate::robots::game::{Game, LAST_LEVEL};
use crate::robots::{map, protocol};

pub const ROBOTS: Subcommand = Subcommand {
    words: &["robots"],
    operands: Operands::AtMost(&[]),
    about: "Play Robots on stdin and stdout: lure them into each other\n\n\
            Keys: w a s d move, . wait, t teleport, q quit. Press Enter after them.",
    flags: &[
        Flag { name: "--seed", value: "N", about: "The same seed and keys give the same game" },
        Flag { name: "--level", value: "N", about: "Begin at this level, from 1 to 733" },
        Flag { name: "--map", value: "FILE", about: "Play a field drawn by hand as level 1" },
    ],
    example: "echo ww.t | moonlander robots --seed 7 --level 3",
    run,
};

fn run(args: &Args) -> Result<ExitCode> {
    let seed = args.seed()?.unwrap_or_else(fresh_seed);
    let game = match (args.number("--level", 1..=LAST_LEVEL)?, args.value("--map")) {
        (Some(_), Some(_)) => return Err(args.mistake("give --level or --map, not both")),
        (None, Some(file)) => map::load(Path::new(file), seed)?,
        (level, None) => Game::at_level(level.unwrap_or(1), seed),
    };
    protocol::play(game)?;
    Ok(ExitCode::SUCCESS)
}
