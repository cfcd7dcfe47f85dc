//! The rules of the set-up: what may be put where, and which answers are allowed.

use std::fmt::{self, Display, Formatter};

use super::board::{Board, Entity};
use super::position::{Address, Position};

/// Why a tile cannot be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    Edge,
    Holds(Entity),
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

pub fn empty_tile(board: &Board, position: Option<Position>) -> Result<Position, Obstacle> {
    let position = position.ok_or(Obstacle::Edge)?;
    match board.at(position) {
        Entity::Empty => Ok(position),
        entity => Err(Obstacle::Holds(entity)),
    }
}

pub fn land(lander: Address) -> Board {
    Board::new(lander.position().unwrap_or(Position::DEFAULT_LANDER))
}

/// Puts cheese or rocks on every layer, or nothing at all. Says whether it could.
pub fn place(board: &mut Board, placement: Placement) -> bool {
    let entity = if let Placement::Cheese(_) = placement { Entity::Cheese } else { Entity::Rock };
    let [first, last] = placement.corners();
    let Some(area) = empty_area(board, first, last) else {
        return false;
    };
    for position in area.into_iter().flat_map(Position::on_every_layer) {
        board.put(position, entity);
    }
    true
}

fn empty_area(board: &Board, first: Address, last: Address) -> Option<Vec<Position>> {
    if first.row > last.row || first.col > last.col {
        return None;
    }
    let row = |row| (first.col..=last.col).map(move |col| Address::surface(row, col));
    (first.row..=last.row)
        .flat_map(row)
        .map(|tile| empty_tile(board, tile.position()).ok())
        .collect()
}

pub fn target(answer: i32) -> Option<u32> {
    answer.try_into().ok()
}

pub fn capacity(answer: f64) -> Option<f64> {
    (answer >= 0.0).then_some(answer)
}

pub fn player(board: &Board, answer: Address) -> Option<Position> {
    empty_tile(board, answer.position()).ok()
}
