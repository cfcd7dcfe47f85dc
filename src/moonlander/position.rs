//! Places in the world.

use crate::direction::Direction;

pub const LAYERS: u8 = 32;
/// The number of rows, and of columns.
pub const SIDE: u8 = 10;

/// Three numbers as they were typed, which may name no tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Address {
    pub layer: i32,
    pub row: i32,
    pub col: i32,
}

impl Address {
    pub fn surface(row: i32, col: i32) -> Address {
        Address { layer: 0, row, col }
    }

    pub fn step(self, direction: Direction) -> Address {
        let (down, right) = direction.offset();
        Address {
            row: self.row.saturating_add(down.into()),
            col: self.col.saturating_add(right.into()),
            ..self
        }
    }

    pub fn position(self) -> Option<Position> {
        let layer = self.layer.try_into().ok()?;
        Position::new(layer, self.row.try_into().ok()?, self.col.try_into().ok()?)
    }
}

/// A tile that exists. Aligned, so that it is copied as one word.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(4))]
pub struct Position {
    layer: u8,
    row: u8,
    col: u8,
}

impl Position {
    pub const DEFAULT_LANDER: Position = Position { layer: 0, row: 4, col: 4 };

    pub fn new(layer: u8, row: u8, col: u8) -> Option<Position> {
        (layer < LAYERS && row < SIDE && col < SIDE).then_some(Position { layer, row, col })
    }

    pub fn all() -> impl Iterator<Item = Position> {
        Position::DEFAULT_LANDER.whole_layer().flat_map(Position::on_every_layer)
    }

    /// Every tile of this one's layer, row by row.
    pub fn whole_layer(self) -> impl Iterator<Item = Position> {
        (0..SIDE * SIDE).map(move |index| Position { row: index / SIDE, col: index % SIDE, ..self })
    }

    /// This row and column on every layer.
    pub fn on_every_layer(self) -> impl Iterator<Item = Position> {
        (0..LAYERS).map(move |layer| Position { layer, ..self })
    }

    pub fn address(self) -> Address {
        Address { layer: self.layer.into(), row: self.row.into(), col: self.col.into() }
    }

    pub fn layer(self) -> u8 {
        self.layer
    }

    pub fn row(self) -> u8 {
        self.row
    }

    pub fn col(self) -> u8 {
        self.col
    }

    pub fn step(self, direction: Direction) -> Option<Position> {
        self.address().step(direction).position()
    }

    pub fn above(self) -> Option<Position> {
        Position::new(self.layer.checked_sub(1)?, self.row, self.col)
    }

    pub fn below(self) -> Option<Position> {
        Position::new(self.layer + 1, self.row, self.col)
    }

    /// Where this tile lands after a quarter turn clockwise.
    pub fn rotated(self) -> Position {
        Position { row: self.col, col: SIDE - 1 - self.row, ..self }
    }

    pub fn turned(self, quarter_turns: u8) -> Position {
        match quarter_turns % 4 {
            0 => self,
            1 => self.rotated(),
            2 => self.rotated().rotated(),
            _ => self.rotated().rotated().rotated(),
        }
    }

    /// True for the 8 tiles around `other`, on its layer.
    pub fn is_beside(self, other: Position) -> bool {
        let distance = self.row.abs_diff(other.row).max(self.col.abs_diff(other.col));
        self.layer == other.layer && distance == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_in_the_world_are_positions() {
        let exists = |layer, row, col| Address { layer, row, col }.position().is_some();
        assert!(exists(0, 0, 0) && exists(31, 9, 9));
        for outside in [-1, 32, 256, i32::MAX, i32::MIN] {
            assert!(!exists(outside, 0, 0) && !exists(0, outside, 0) && !exists(0, 0, outside));
        }
        assert!(!exists(0, 10, 0) && !exists(0, 0, 10));
    }

    #[test]
    fn rotation_is_clockwise_and_four_make_a_circle() {
        assert_eq!(Position::new(3, 0, 1).map(Position::rotated), Position::new(3, 1, 9));
        for tile in Position::DEFAULT_LANDER.whole_layer() {
            assert_eq!(tile.rotated().rotated().rotated().rotated(), tile);
        }
    }

    #[test]
    fn eight_tiles_in_the_world_are_beside_a_tile() {
        let lander = Position::DEFAULT_LANDER;
        assert_eq!(Position::all().filter(|tile| tile.is_beside(lander)).count(), 8);
    }
}
