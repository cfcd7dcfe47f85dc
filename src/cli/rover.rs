//! The commands for Rover256.

use std::ffi::OsStr;
use std::process::ExitCode;

use super::{Args, Flag, Operands, Subcommand};
use crate::console;
use crate::error::Result;
use crate::names::{PLANET_HEIGHT, PLANET_WIDTH, RoverLevel};
use crate::rover::level::{self, Axes};
use crate::rover::planet::{SIDES, Size};
use crate::rover::{generate, protocol};
use crate::text::to_string;

pub const ROVER: Subcommand = Subcommand {
    words: &["rover"],
    operands: Operands::AtMost(&[]),
    about: "Play Rover256 on stdin and stdout: explore a planet\n\n\
            Menu: START NAME|FILE, HELP, QUIT.\n\
            Game: SCAN shade, SCAN elevation, MOVE N|E|S|W STEPS, WAIT TIME, STATS, FINISH.",
    flags: &[Flag {
        name: "--column-first",
        value: "",
        about: "Read a file's rover,X,Y as column, then row",
    }],
    example: r"printf 'START vesta\nSCAN elevation\nFINISH\n' | moonlander rover",
    run: run_rover,
};

fn run_rover(args: &Args) -> Result<ExitCode> {
    let axes = if args.has("--column-first") { Axes::ColumnFirst } else { Axes::RowFirst };
    protocol::play(&|name| Some(RoverLevel::named(name.as_ref()).ok()?.load(axes)))?;
    Ok(ExitCode::SUCCESS)
}

pub const GENERATE: Subcommand = Subcommand {
    words: &["rover", "generate"],
    operands: Operands::AtMost(&[]),
    about: "Print a random planet for Rover256",
    flags: &[
        Flag { name: "--width", value: "W", about: "Columns, at least 5 (default 32)" },
        Flag { name: "--height", value: "H", about: "Rows, at least 5 (default 20)" },
        Flag { name: "--seed", value: "N", about: "Another seed gives another planet (default 1)" },
        Flag { name: "--name", value: "NAME", about: "The planet's name (default \"Planet N\")" },
    ],
    example: "moonlander rover generate --seed 7 --name Ceres > ceres.txt",
    run: run_generate,
};

fn run_generate(args: &Args) -> Result<ExitCode> {
    let mistake = |what: String| args.mistake(&what);
    let width = args.number("--width", SIDES)?.unwrap_or(PLANET_WIDTH);
    let height = args.number("--height", SIDES)?.unwrap_or(PLANET_HEIGHT);
    let seed = args.seed()?.unwrap_or(1);
    let name = match args.value("--name").map(OsStr::as_encoded_bytes) {
        Some(name) => level::name_to_write(&to_string(name.into())).map_err(mistake)?,
        None => format!("Planet {seed}"),
    };
    let planet = generate::planet(name, Size::new(width, height).map_err(mistake)?, seed);
    console::print(&planet)?;
    Ok(ExitCode::SUCCESS)
}
