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

/// How many pairs of portals and how many holes a level allows. Only `play` and `solve` keep to
/// it: the stdin/stdout game has no ration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ration {
    pub pairs: u8,
    pub digs: u32,
}

impl Ration {
    /// No limit: these are more than the board has room for.
    pub const NONE: Ration = Ration { pairs: 99, digs: 9999 };

    pub fn of(pairs: u32, digs: u32) -> Ration {
        Ration {
            pairs: pairs.min(Ration::NONE.pairs.into()) as u8,
            digs: digs.min(Ration::NONE.digs),
        }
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
    pub holes: u32,
    pub ration: Ration,
    pub reading: Reading,
    /// Once the game is won or lost, every command is refused.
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
            holes: 0,
            ration: Ration::NONE,
            reading: Reading::OURS,
            outcome: None,
        }
    }

    pub fn pairs_left(&self) -> u8 {
        self.ration.pairs.min(self.reading.most_portal_pairs).saturating_sub(self.portal_pairs)
    }

    pub fn digs_left(&self) -> u32 {
        self.ration.digs.saturating_sub(self.holes)
    }
}
