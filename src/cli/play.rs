//! The command for full-screen play.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use super::args::quote_word;
use super::{Args, Flag, Subcommand};
use crate::error::{Error, Result};
use crate::play::catalogue::{Catalogue, Choice, Title};
use crate::play::shell::record::Recorder;
use crate::play::{app, terminal};

pub const PLAY: Subcommand = Subcommand {
    words: &["play"],
    operands: "[moonlander|rover|robots] [NAME|FILE]",
    most_operands: 2,
    about: "Play any of the games full-screen, with graphics\n\n\
            With no game or no level, it opens a menu. FILE may be a recorded game of\n\
            Moonlander, which is resumed. For Robots, give a level's number or a map.",
    flags: &[
        Flag {
            name: "--record",
            value: "FILE",
            about: "Keep the game as input for the stdin/stdout game",
        },
        Flag { name: "--seed", value: "N", about: "The seed for Robots" },
    ],
    example: "moonlander play moonlander picnic --record picnic.in",
    run,
};

fn run(args: &Args) -> Result<ExitCode> {
    let (title, level) = game_and_level(args)?;
    let mut choices = vec![Choice::Games];
    choices.extend(title.map(Choice::Levels));
    if let (Some(title), Some(level)) = (title, level) {
        choices.push(title.level(level)?);
    }
    let mut stack = Catalogue { seed: args.seed()? }.stack(choices)?;
    if !terminal::is_available() {
        let instead = match title {
            Some(Title::Rover) => "moonlander rover",
            Some(Title::Robots) => "moonlander robots",
            _ => "moonlander",
        };
        return Err(Error::Failed(format!(
            "play needs a terminal; '{instead}' plays on stdin and stdout"
        )));
    }
    let opened = if title == Some(Title::Moonlander) { level.map(Path::new) } else { None };
    if let Some(file) = args.value("--record") {
        stack.record_with(Recorder::new(Path::new(file), opened)?);
    }
    app::run(stack)?;
    Ok(ExitCode::SUCCESS)
}

/// A level that comes without its game is Moonlander's, unless it is a built-in planet.
fn game_and_level(args: &Args) -> Result<(Option<Title>, Option<&OsString>)> {
    let Some(first) = args.operands.first() else {
        return Ok((None, None));
    };
    match (Title::parse(first), args.operands.get(1)) {
        (Some(title), level) => Ok((Some(title), level)),
        (None, None) if Title::Moonlander.level(first).is_ok() => {
            Ok((Some(Title::Moonlander), Some(first)))
        }
        (None, None) if Title::Rover.level(first).is_ok() => Ok((Some(Title::Rover), Some(first))),
        _ => Err(args.mistake(&format!(
            "{} is not a game (moonlander, rover or robots), a built-in level or a file",
            quote_word(first)
        ))),
    }
}
