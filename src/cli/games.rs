//! The commands for the stdin/stdout games and their levels.

use std::process::ExitCode;

use super::{Args, Flag, Operands, Subcommand};
use crate::error::Result;
use crate::level_file::LevelFile;
use crate::names::{self, MoonLevel};
use crate::{console, levels, moonlander};

pub const MOONLANDER: Subcommand = Subcommand {
    words: &[],
    operands: Operands::AtMost(&[]),
    about: "Play Moonlander on stdin and stdout: bring cheese to the lander.\n\n\
            First type the set-up. Rows and columns go from 0 to 9.\n  \
              ROW COL            the lander\n  \
              c ROW COL          a cheese; place as many as you like\n  \
              r ROW COL          a rock\n  \
              R ROW COL ROW COL  a block of rocks, from corner to corner\n  \
              q                  ends the placements\n  \
              TARGET             how many cheeses you must bring home\n  \
              CAPACITY           how much oxygen your tank holds\n  \
              ROW COL            where you start\n\n\
            Then type commands: w a s d move, m moonquake, h DIR dig, j jump,\n\
            t DIR LAYER ROW COL open portals, q quit. DIR is w, a, s or d.\n\
            Press Enter after each line. Type ? to see what you can type next.",
    flags: &[Flag {
        name: "--level",
        value: "NAME|FILE",
        about: "Act as if this level had been typed first",
    }],
    example: "moonlander --level first-steps",
    run: run_moonlander,
};

fn run_moonlander(args: &Args) -> Result<ExitCode> {
    let level = match args.value("--level") {
        Some(name) => {
            let level = MoonLevel::named(name)?;
            let file = LevelFile::read(&level.title(), &level.text()?)?;
            for warning in &file.warnings {
                console::warn(format!("{}, {warning}", file.name));
            }
            if let Some(missing) = &file.missing {
                console::warn(missing);
            }
            Some(file.input())
        }
        None => None,
    };
    moonlander::protocol::play(level)?;
    Ok(ExitCode::SUCCESS)
}

pub const LEVELS: Subcommand = Subcommand {
    words: &["levels"],
    operands: Operands::AtMost(&["[NAME]"]),
    about: "List the built-in levels, or print a level\n\n\
            NAME may also be a puzzle such as hard-7 or daily, a planet such as planet-7,\n\
            or one of your own levels.",
    flags: &[],
    example: "moonlander levels first-steps > my-level.txt",
    run: run_levels,
};

fn run_levels(args: &Args) -> Result<ExitCode> {
    match args.operands.first() {
        Some(name) => console::print(&String::from_utf8_lossy(&names::text_of(name)?))?,
        None => console::print(&levels::listing())?,
    }
    Ok(ExitCode::SUCCESS)
}
