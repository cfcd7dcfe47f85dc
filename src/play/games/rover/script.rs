//! A recording: input for the stdin/stdout game, from `START` to `FINISH`.

use crate::error::{Error, Result};
use crate::levels::{self, Source};
use crate::rover::command::Command;
use crate::rover::game::Rover;
use crate::rover::level::Axes;
use crate::rover::protocol;

pub fn write(level: &str, commands: &[Command]) -> String {
    let mut text = format!("START {level}\n");
    for command in commands.iter().take_while(|&&command| command != Command::Finish) {
        text += &format!("{command}\n");
    }
    format!("{text}{}\n", Command::Finish)
}

/// The planet, and the commands before `FINISH`. As in the protocol, other lines do nothing.
pub fn read(name: &str, text: &[u8]) -> Result<(Source, Vec<Command>)> {
    let text = String::from_utf8_lossy(text);
    let mut lines = text.lines().zip(1..);
    let mistake = |number: usize, cause: String| Error::at(format!("{name}, line {number}"), cause);
    let start = |(line, number)| Some((started_level(line)?, number));

    let (level, number) =
        lines.find_map(start).ok_or_else(|| Error::at(name, "no line has START and a planet"))?;
    let source = levels::find(levels::ROVER, level.as_ref())
        .map_err(|error| mistake(number, error.to_string()))?;
    let commands = lines.by_ref().filter_map(|(line, _)| Command::parse(line));
    let commands = commands.take_while(|&command| command != Command::Finish).collect();
    match lines.find_map(start) {
        Some((_, number)) => Err(mistake(number, "a second game; only one can be resumed".into())),
        None => Ok((source, commands)),
    }
}

pub fn percent_explored(text: &[u8]) -> Result<usize> {
    let (source, commands) = read("the recording", text)?;
    let mut rover = Rover::land(protocol::load(&source, Axes::RowFirst)?);
    for command in commands {
        rover.take_turn(command);
    }
    Ok(rover.percent_explored())
}

fn started_level(line: &str) -> Option<&str> {
    let (word, level) = line.trim().split_once(char::is_whitespace)?;
    (word == "START").then(|| level.trim_start())
}
