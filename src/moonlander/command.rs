//! What the player can ask for in a turn.

use std::fmt::{self, Display, Formatter};

use super::position::Address;
use crate::direction::Direction;

/// A direction of `None` was typed as something other than `wasd`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Move(Direction),
    Quake,
    Dig(Option<Direction>),
    Jump,
    Portal(Option<Direction>, Address),
}

/// As it is typed.
impl Display for Command {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let key = |direction: Option<Direction>| direction.map_or('x', Direction::key);
        match *self {
            Command::Move(direction) => write!(out, "{}", direction.key()),
            Command::Quake => write!(out, "m"),
            Command::Dig(direction) => write!(out, "h {}", key(direction)),
            Command::Jump => write!(out, "j"),
            Command::Portal(direction, Address { layer, row, col }) => {
                write!(out, "t {} {layer} {row} {col}", key(direction))
            }
        }
    }
}
