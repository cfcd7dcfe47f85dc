//! The commands of the game, one a line.

use crate::direction::Direction;

const COMPASS: [(&str, Direction); 4] =
    [("N", Direction::Up), ("E", Direction::Right), ("S", Direction::Down), ("W", Direction::Left)];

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
    pub fn parse(line: &str) -> Option<Command> {
        match line.split_whitespace().collect::<Vec<&str>>()[..] {
            ["SCAN", "shade"] => Some(Command::ScanShade),
            ["SCAN", "elevation"] => Some(Command::ScanElevation),
            ["MOVE", point, steps] => Some(Command::Move(direction(point)?, count(steps)?)),
            ["WAIT", time] => Some(Command::Wait(count(time)?)),
            ["STATS"] => Some(Command::Stats),
            ["FINISH"] => Some(Command::Finish),
            _ => None,
        }
    }
}

fn direction(word: &str) -> Option<Direction> {
    COMPASS.into_iter().find_map(|(point, direction): (&str, Direction)| -> Option<Direction> {
        (point == word).then_some(direction)
    })
}

/// Digits only, though `parse` would take a plus sign.
fn count(word: &str) -> Option<u64> {
    if word.starts_with('+') { None } else { word.parse().ok() }
}
