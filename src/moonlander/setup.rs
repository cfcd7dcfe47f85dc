//! The rules of the set-up: what may be put where, and which answers are allowed.

use std::fmt::{self, Display, Formatter};

use super::board::{Board, Entity};
use super::position::{Address, Position};

/// Why a tile cannot be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// There is no tile at this address.
    Edge(Address),
    Holds(Entity, Position),
}

/// Why a placement is refused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Misplaced {
    /// A large rock's first corner is below its second, or to the right of it.
    Backwards,
    Blocked(Obstacle),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    Cheese(Address),
    Rock(Address),
    /// From the top left corner to the bottom right one.
    LargeRock(Address, Address),
}

impl Placement {
    pub fn corners(self) -> [Address; 2] {
        match self {
            Placement::Cheese(tile) | Placement::Rock(tile) => [tile, tile],
            Placement::LargeRock(first, last) => [first, last],
        }
    }

    /// Whether it takes in this tile's row and column.
    pub fn covers(self, tile: Position) -> bool {
        let [first, last] = self.corners();
        let Address { row, col, .. } = tile.address();
        (first.row..=last.row).contains(&row) && (first.col..=last.col).contains(&col)
    }
}

/// As it is typed.
impl Display for Placement {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Placement::Cheese(tile) => write!(out, "c {} {}", tile.row, tile.col),
            Placement::Rock(tile) => write!(out, "r {} {}", tile.row, tile.col),
            Placement::LargeRock(first, last) => {
                write!(out, "R {} {} {} {}", first.row, first.col, last.row, last.col)
            }
        }
    }
}

pub fn empty_tile(board: &Board, address: Address) -> Result<Position, Obstacle> {
    let position = address.position().ok_or(Obstacle::Edge(address))?;
    match board.at(position) {
        Entity::Empty => Ok(position),
        entity => Err(Obstacle::Holds(entity, position)),
    }
}

pub fn land(lander: Address) -> Board {
    Board::new(lander.position().unwrap_or(Position::DEFAULT_LANDER))
}

/// Puts cheese or rocks on every layer, or nothing at all.
pub fn place(board: &mut Board, placement: Placement) -> Result<(), Misplaced> {
    let entity = if let Placement::Cheese(_) = placement { Entity::Cheese } else { Entity::Rock };
    let [first, last] = placement.corners();
    if first.row > last.row || first.col > last.col {
        return Err(Misplaced::Backwards);
    }
    let area = empty_area(board, first, last).map_err(Misplaced::Blocked)?;
    for position in area.into_iter().flat_map(Position::on_every_layer) {
        board.put(position, entity);
    }
    Ok(())
}

fn empty_area(board: &Board, first: Address, last: Address) -> Result<Vec<Position>, Obstacle> {
    // An area that leaves the board is refused for that, whatever else is in its way.
    last.position().ok_or(Obstacle::Edge(last))?;
    let row = |row| (first.col..=last.col).map(move |col| Address::surface(row, col));
    (first.row..=last.row).flat_map(row).map(|tile| empty_tile(board, tile)).collect()
}

pub fn target(answer: i32) -> Option<u32> {
    answer.try_into().ok()
}

pub fn capacity(answer: f64) -> Option<f64> {
    (answer >= 0.0).then_some(answer)
}
