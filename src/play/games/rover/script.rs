//! A recording: input for the stdin/stdout game, from `START` to `FINISH`.

use crate::error::{Error, Result};
use crate::names::RoverLevel;
use crate::play::shell::saving::recording::{Format, SetUp};
use crate::rover::command::Command;
use crate::rover::game::Rover;
use crate::rover::level::Axes;

pub const FORMAT: Format = Format { game: "rover", set_up, is_new_best };

pub struct Script {
    /// The name or path after `START`.
    planet: String,
    start_line: usize,
    /// Those before `FINISH`.
    pub commands: Vec<Command>,
}

impl Script {
    /// `name` is for messages.
    pub fn level(&self, name: &str) -> Result<RoverLevel> {
        RoverLevel::named(self.planet.as_ref())
            .map_err(|error| Error::at(format!("{name}, line {}", self.start_line), error))
    }
}

pub fn write(level: &str, commands: &[Command]) -> String {
    let mut text = format!("START {level}\n");
    for command in commands.iter().take_while(|&&command| command != Command::Finish) {
        text += &format!("{command}\n");
    }
    format!("{text}{}\n", Command::Finish)
}

/// As in the protocol, lines that are not commands do nothing.
pub fn read(name: &str, text: &[u8]) -> Result<Script> {
    let text = String::from_utf8_lossy(text);
    let mut lines = text.lines().zip(1..);
    let start = |(line, number)| Some((started_level(line)?, number));

    let (planet, start_line) =
        lines.find_map(start).ok_or_else(|| Error::at(name, "no line has START and a planet"))?;
    let commands = lines.by_ref().filter_map(|(line, _)| Command::parse(line));
    let commands = commands.take_while(|&command| command != Command::Finish).collect();
    match lines.find_map(start) {
        Some((_, number)) => Err(Error::at(
            format!("{name}, line {number}"),
            "a second game; only one can be resumed",
        )),
        None => Ok(Script { planet: planet.to_owned(), start_line, commands }),
    }
}

pub fn percent_explored(text: &[u8]) -> Result<usize> {
    let script = read("the recording", text)?;
    let level = script.level("the recording")?;
    let mut rover = Rover::land(level.load(Axes::RowFirst)?);
    for command in script.commands {
        rover.take_turn(command);
    }
    Ok(rover.percent_explored())
}

fn set_up(text: &[u8]) -> Result<SetUp> {
    let planet = read("the recording", text)?.planet;
    let is_name = RoverLevel::parse(&planet).is_some();
    Ok(if is_name { SetUp::Text(planet) } else { SetUp::File(planet.into()) })
}

fn is_new_best(new: &[u8], best: Option<&[u8]>) -> bool {
    let Ok(new) = percent_explored(new) else { return false };
    best.and_then(|best| percent_explored(best).ok()).is_none_or(|best| new > best)
}

fn started_level(line: &str) -> Option<&str> {
    let (word, level) = line.trim().split_once(char::is_whitespace)?;
    (word == "START").then(|| level.trim_start())
}
