//! The world: 32 layers of 10 × 10 tiles.

use super::position::{LAYERS, Position, SPOTS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Entity {
    #[default]
    Empty,
    Cheese,
    Rock,
    Lander,
    HoleDown,
    HoleUp,
    /// `pair` counts from 0, in the order in which pairs were opened.
    Portal {
        partner: Position,
        pair: u8,
    },
}

impl Entity {
    fn turned(self, quarter_turns: u8) -> Entity {
        match self {
            Entity::Portal { partner, pair } => {
                Entity::Portal { partner: partner.turned(quarter_turns), pair }
            }
            other => other,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tile {
    pub entity: Entity,
}

type Layer = [Tile; SPOTS];

/// A quake would have to move all 3,200 tiles. Instead, the board counts its quarter turns, and
/// `at` and `put` turn the position back to find the tile.
#[derive(Clone, Debug)]
pub struct Board {
    /// The tiles, the portals' partners and `lander` are stored as they were before any quake.
    layers: Box<[Layer; LAYERS as usize]>,
    lander: Position,
    quarter_turns: u8,
    revision: u64,
}

impl Board {
    pub fn new(lander: Position) -> Board {
        let layers = Box::new([[Tile::default(); SPOTS]; LAYERS as usize]);
        let mut board = Board { layers, lander, quarter_turns: 0, revision: 0 };
        board.put(lander, Entity::Lander);
        board
    }

    pub fn lander(&self) -> Position {
        self.lander.turned(self.quarter_turns)
    }

    /// From 0 to 3.
    pub fn quarter_turns(&self) -> u8 {
        self.quarter_turns
    }

    /// Changes whenever something is put on a tile, so that a cache can tell when it is stale.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    pub fn at(&self, position: Position) -> Entity {
        let (layer, spot) = self.indices(position);
        self.layers[layer][spot].entity.turned(self.quarter_turns)
    }

    pub fn put(&mut self, position: Position, entity: Entity) {
        let (layer, spot) = self.indices(position);
        self.layers[layer][spot] = Tile { entity: entity.turned(4 - self.quarter_turns) };
        self.revision += 1;
    }

    /// Turns every layer clockwise, with the portals' links.
    pub fn rotate(&mut self) {
        self.quarter_turns = (self.quarter_turns + 1) % 4;
    }

    /// Where a tile is stored. Four quarter turns make a full turn, so `4 - n` more undo `n`.
    fn indices(&self, position: Position) -> (usize, usize) {
        (position.layer().into(), position.turned(4 - self.quarter_turns).spot())
    }
}

/// Boards are equal if their tiles are, however they came to be so.
impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        Position::all().all(|position| self.at(position) == other.at(position))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_with_the_same_tiles_are_equal() {
        let tile = |row, col| Position::new(0, row, col).unwrap();
        let portal = |partner| Entity::Portal { partner, pair: 0 };
        let mut turned = Board::new(tile(1, 2));
        turned.put(tile(0, 0), portal(tile(3, 4)));
        turned.rotate();
        turned.put(tile(5, 5), Entity::Cheese);
        let mut built = Board::new(tile(2, 8));
        built.put(tile(0, 9), portal(tile(4, 6)));
        assert_ne!(turned, built);
        turned.put(tile(5, 5), Entity::Empty);
        assert_eq!(turned, built);
    }
}
