//! The command for full-screen play.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;

use super::args::quote_word;
use super::{Args, Flag, Operands, Subcommand};
use crate::error::{Error, Result};
use crate::levels::Kind;
use crate::names::{self, MoonLevel, Named};
use crate::play::catalogue::Catalogue;
use crate::play::choice::{Choice, GameId, List};
use crate::play::saving::autosave::Autosave;
use crate::play::saving::home::Home;
use crate::play::saving::recorder::Recorder;
use crate::play::saving::store;
use crate::play::stack::Stack;
use crate::play::{app, migration, terminal};
use crate::robots::game::LAST_LEVEL;
use crate::{data_folder, sys};

pub const PLAY: Subcommand = Subcommand {
    words: &["play"],
    operands: Operands::AtMost(&["[moonlander|rover|robots]", "[NAME|FILE]"]),
    about: "Play any of the games full-screen, with graphics\n\n\
            With no game or no level, it opens a menu. FILE may be a recorded game, which\n\
            is resumed. NAME may be a puzzle, such as expert-42 or daily. For Robots,\n\
            give a level's number or a map. Progress is kept in $MOONLANDER_HOME, if set.",
    flags: &[
        Flag {
            name: "--record",
            value: "FILE",
            about: "Keep the game as input for the stdin/stdout game",
        },
        Flag {
            name: "--watch",
            value: "",
            about: "Begin by watching the recorded game as a replay",
        },
        Flag {
            name: "--edit",
            value: "NAME|FILE",
            about: "Open a level of Moonlander in the editor",
        },
        Flag { name: "--seed", value: "N", about: "The seed for Robots" },
        Flag {
            name: "--level",
            value: "N",
            about: "The first level of a Robots recording with no seed",
        },
    ],
    example: "moonlander play moonlander picnic --record picnic.in",
    run,
};

fn run(args: &Args) -> Result<ExitCode> {
    let (game, level) = game_and_level(args)?;
    let choice = match (args.value("--edit"), game, level) {
        (Some(name), None | Some(GameId::Moonlander), None) => {
            Choice::Editor(Some(MoonLevel::named(name)?))
        }
        (Some(_), ..) => return Err(args.mistake("--edit takes the level, so name no other")),
        (None, Some(game), Some(level)) => game.level(level)?,
        (None, game, _) => Choice::List(game.map_or(List::Games, List::Levels)),
    };
    let home =
        if terminal::is_available() { Home::new(data_folder::path()) } else { Home::default() };
    let catalogue = Catalogue {
        autosave: Rc::new(Autosave::new(home)),
        seed: args.seed()?,
        first_level: args.number("--level", 1..=LAST_LEVEL)?,
        starts_afresh: args.has("--record"),
        watches: args.has("--watch"),
        ..Catalogue::default()
    };
    sys::survive_large_files();
    migration::run(catalogue.home());
    store::remove_stale_temporaries(catalogue.home());
    let mut stack = Stack::new(catalogue, choice)?;
    if terminal::lacks_console() {
        return Err(Error::Failed(
            "play needs a real console, and this window is not one; run it in PowerShell, \
             or in Git Bash put 'winpty' before the command"
                .to_owned(),
        ));
    }
    if !terminal::is_available() {
        let instead = "'moonlander', 'moonlander rover' and 'moonlander robots' need none";
        return Err(Error::Failed(format!("play needs a terminal; {instead}")));
    }
    if let Some(file) = args.value("--record") {
        stack.record_with(Recorder::new(Path::new(file), level.map(Path::new))?);
    }
    app::run(stack)?;
    Ok(ExitCode::SUCCESS)
}

/// When only a level is given, its name tells its game, or else the contents of its file do.
fn game_and_level(args: &Args) -> Result<(Option<GameId>, Option<&OsString>)> {
    let Some(first) = args.operands.first() else {
        return Ok((None, None));
    };
    if let Some(game) = GameId::parse(first) {
        return Ok((Some(game), args.operands.get(1)));
    }
    let game = match names::resolve(first).filter(|_| args.operands.len() == 1) {
        Some(Named::Moonlander(_)) => GameId::Moonlander,
        Some(Named::Rover(_)) => GameId::Rover,
        Some(Named::File(path)) => match Kind::of_file(&path) {
            Some(Kind::Planet | Kind::RoverRecording) => GameId::Rover,
            Some(Kind::Map | Kind::RobotsRecording) => GameId::Robots,
            // The oldest recordings of Robots are bare keys, which need their seed.
            None if args.has("--seed") => GameId::Robots,
            Some(Kind::Moonlander) | None => GameId::Moonlander,
        },
        None => {
            return Err(args.mistake(&format!(
                "{} is not a game (moonlander, rover or robots), a level or a file",
                quote_word(first)
            )));
        }
    };
    Ok((Some(game), Some(first)))
}
