//! A recording: input for the stdin/stdout game, from `START` to `FINISH`.

use crate::error::{Error, Result};
use crate::names::RoverLevel;
use crate::rover::command::Command;

pub struct Script {
    /// The planet that `START` names, or why it cannot be found.
    pub planet: Result<RoverLevel>,
    /// Those before `FINISH`.
    pub commands: Vec<Command>,
}

/// `name` is for messages. As in the stdin/stdout game, lines that are not commands do nothing.
pub fn read(name: &str, text: &[u8]) -> Result<Script> {
    let text = String::from_utf8_lossy(text);
    let mut lines = text.lines().zip(1..);
    let start = |(line, number)| Some((started_level(line)?, number));

    let (planet, start_line) =
        lines.find_map(start).ok_or_else(|| Error::at(name, "no line has START and a planet"))?;
    let commands = lines.by_ref().filter_map(|(line, _)| Command::parse(line));
    let commands = commands.take_while(|&command| command != Command::Finish).collect();
    let at_line = |number: usize| format!("{name}, line {number}");
    if let Some((_, number)) = lines.find_map(start) {
        return Err(Error::at(at_line(number), "a second game; only one can be resumed"));
    }
    let planet = RoverLevel::named(planet.as_ref());
    Ok(Script { planet: planet.map_err(|error| Error::at(at_line(start_line), error)), commands })
}

fn started_level(line: &str) -> Option<&str> {
    let (word, level) = line.trim().split_once(char::is_whitespace)?;
    (word == "START").then(|| level.trim_start())
}
