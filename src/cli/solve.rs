//! The command that finds the shortest win.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::{Args, Flag, Operands, Subcommand};
use crate::console;
use crate::error::Result;
use crate::level_file::{self, LevelFile};
use crate::moonlander::game::Ration;
use crate::names::MoonLevel;
use crate::solve::{Answer, solve};
use crate::text::counted;
use crate::text::json::{list, object, or_null, string};

pub const SOLVE: Subcommand = Subcommand {
    words: &["solve"],
    operands: Operands::AtMost(&["NAME|FILE"]),
    about: "Find the shortest win of a level or a recording\n\n\
            NAME may be a puzzle, such as hard-7 or daily, or one of your own levels.\n\
            It prints the commands, and says on stderr what is proved.\n\
            The status is 0 with a win, 1 without, and 2 for an error.",
    flags: &[
        Flag {
            name: "--portals",
            value: "N",
            about: "Allow N pairs of portals, whatever the level says",
        },
        Flag { name: "--digs", value: "N", about: "Allow N holes, whatever the level says" },
        Flag { name: "--seconds", value: "S", about: "Stop after this long (default 5)" },
        Flag { name: "--json", value: "", about: "Print one JSON object instead of the commands" },
    ],
    example: "moonlander solve picnic | moonlander --level picnic",
    run,
};

fn run(args: &Args) -> Result<ExitCode> {
    let seconds = args.number("--seconds", 0.0..=1e6)?.unwrap_or(5.0);
    let pairs = args.number("--portals", 0..=u32::MAX)?;
    let digs = args.number("--digs", 0..=u32::MAX)?;
    let name = args.operands.first().ok_or_else(|| args.mistake("name the level to solve"))?;
    let level = MoonLevel::named(name)?;
    let text = level.text()?;

    // The clock starts here, or else generating an expert puzzle would leave no time to solve it.
    let began = Instant::now();
    let limit = Duration::from_secs_f64(seconds);
    let is_out_of_time = || began.elapsed() > limit;
    let file = LevelFile::read(&level.title(), &text)?;
    let replay = level_file::replay(file, |_| {}, is_out_of_time)?;
    for warning in &replay.warnings {
        console::warn(format!("{}, {warning}", level.title()));
    }
    let mut game = replay.end;
    game.ration =
        Ration::of(pairs.unwrap_or(game.ration.pairs.into()), digs.unwrap_or(game.ration.digs));
    let answer = if replay.is_whole {
        solve(&game, &mut |_| is_out_of_time())
    } else {
        Answer { win: None, at_least: Some(0) }
    };

    let text = if args.has("--json") { as_json(&answer) } else { as_commands(&answer) };
    let printed = console::print(&text);
    let spent = if is_out_of_time() { seconds } else { began.elapsed().as_secs_f64().ceil() };
    writeln!(io::stderr(), "{}", in_words(&answer, spent)).ok();
    super::verdict(printed, answer.win.is_some())
}

fn as_commands(answer: &Answer) -> String {
    answer.win.iter().flatten().map(|command| command.to_string() + "\n").collect()
}

fn as_json(answer: &Answer) -> String {
    let commands =
        answer.win.as_ref().map(|win| list(win.iter().map(ToString::to_string).map(string)));
    object([
        ("commands", or_null(commands)),
        ("turns", or_null(answer.turns())),
        ("at_least", or_null(answer.at_least)),
        ("proved", answer.is_proved().to_string()),
    ]) + "\n"
}

fn in_words(answer: &Answer, seconds: f64) -> String {
    match (answer.turns().map(|turns| counted(turns as usize, "turn")), answer.at_least) {
        (Some(turns), _) if answer.is_proved() => format!("{turns}, the shortest possible"),
        (Some(turns), Some(least)) => format!("{turns}; none is shorter than {least}"),
        (_, None) => "cannot be won".to_owned(),
        (None, Some(_)) => format!("no win found in {seconds} s"),
    }
}
