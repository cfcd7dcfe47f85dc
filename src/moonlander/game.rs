//! A game in progress, as a plain value.

use super::board::Board;
use super::position::Position;
use super::reading::Reading;

/// The oxygen that an action costs while the suit does not leak.
pub const BASE_RATE: f64 = 1.0;

/// The figures under the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Supplies {
    pub held: u32,
    pub delivered: u32,
    pub oxygen: f64,
    pub capacity: f64,
    pub rate: f64,
}

impl Supplies {
    pub fn full_tank(capacity: f64) -> Supplies {
        Supplies { held: 0, delivered: 0, oxygen: capacity, capacity, rate: BASE_RATE }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub board: Board,
    pub player: Position,
    pub target: u32,
    pub supplies: Supplies,
    pub portal_pairs: u8,
    pub reading: Reading,
    /// Once there is one, every command is refused.
    pub outcome: Option<Outcome>,
}

impl Game {
    pub fn new(board: Board, target: u32, capacity: f64, player: Position) -> Game {
        Game {
            board,
            player,
            target,
            supplies: Supplies::full_tank(capacity),
            portal_pairs: 0,
            reading: Reading::OURS,
            outcome: None,
        }
    }
}
