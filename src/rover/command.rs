//! The commands of the game, one a line.

use std::fmt::{self, Display, Formatter};

use crate::direction::Direction;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    ScanShade,
    ScanElevation,
    Move(Direction, u64),
    Wait(u64),
    Stats,
    Finish,
}

impl Command {
    /// Returns `None` if the line is not a whole, valid command.
    pub fn parse(line: &str) -> Option<Command> {
        match line.split_whitespace().collect::<Vec<&str>>()[..] {
            ["SCAN", "shade"] => Some(Command::ScanShade),
            ["SCAN", "elevation"] => Some(Command::ScanElevation),
            ["MOVE", letter, steps] => {
                Some(Command::Move(parse_direction(letter)?, parse_count(steps)?))
            }
            ["WAIT", time] => Some(Command::Wait(parse_count(time)?)),
            ["STATS"] => Some(Command::Stats),
            ["FINISH"] => Some(Command::Finish),
            _ => None,
        }
    }
}

/// Writes the command as a player would type it.
impl Display for Command {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match *self {
            Command::ScanShade => write!(out, "SCAN shade"),
            Command::ScanElevation => write!(out, "SCAN elevation"),
            Command::Move(direction, steps) => {
                write!(out, "MOVE {} {steps}", compass_letter(direction))
            }
            Command::Wait(time) => write!(out, "WAIT {time}"),
            Command::Stats => write!(out, "STATS"),
            Command::Finish => write!(out, "FINISH"),
        }
    }
}

fn compass_letter(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "N",
        Direction::Right => "E",
        Direction::Down => "S",
        Direction::Left => "W",
    }
}

fn parse_direction(word: &str) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&direction| compass_letter(direction) == word)
}

/// A count is digits only, so this refuses the leading `+` that `str::parse` accepts.
fn parse_count(word: &str) -> Option<u64> {
    if word.starts_with('+') { None } else { word.parse().ok() }
}
