//! What the player can ask for in a turn.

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
