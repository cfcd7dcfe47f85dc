//! Places in the world. An `Address` is what was typed, and a `Position` is a tile that exists.

use crate::direction::Direction;

pub const LAYERS: u8 = 32;
/// The number of rows, and of columns.
pub const SIDE: u8 = 10;
/// The tiles of one layer.
pub const SPOTS: usize = (SIDE * SIDE) as usize;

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

/// A tile that exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    layer: u8,
    /// The tile's number within its layer: row × 10 + column.
    spot: u8,
}

impl Position {
    pub const DEFAULT_LANDER: Position = Position { layer: 0, spot: 4 * SIDE + 4 };

    pub fn new(layer: u8, row: u8, col: u8) -> Option<Position> {
        let exists = layer < LAYERS && row < SIDE && col < SIDE;
        exists.then(|| Position { layer, spot: row * SIDE + col })
    }

    pub fn all() -> impl Iterator<Item = Position> {
        Position::DEFAULT_LANDER.whole_layer().flat_map(Position::on_every_layer)
    }

    /// Every tile of this one's layer, row by row.
    pub fn whole_layer(self) -> impl Iterator<Item = Position> {
        (0..SIDE * SIDE).map(move |spot| Position { spot, ..self })
    }

    /// The tiles of one row, from left to right.
    pub fn in_row(layer: u8, row: u8) -> impl Iterator<Item = Position> {
        (0..SIDE).filter_map(move |col| Position::new(layer, row, col))
    }

    /// This row and column on every layer.
    pub fn on_every_layer(self) -> impl Iterator<Item = Position> {
        (0..LAYERS).map(move |layer| Position { layer, ..self })
    }

    /// This row and column on a layer, or on the bottom one if there is no such layer.
    pub fn on_layer(self, layer: u8) -> Position {
        Position { layer: layer.min(LAYERS - 1), ..self }
    }

    pub fn address(self) -> Address {
        Address { layer: self.layer.into(), row: self.row().into(), col: self.col().into() }
    }

    pub fn layer(self) -> u8 {
        self.layer
    }

    /// Its number within its layer, row by row.
    pub fn spot(self) -> usize {
        self.spot.into()
    }

    pub fn row(self) -> u8 {
        self.spot / SIDE
    }

    pub fn col(self) -> u8 {
        self.spot % SIDE
    }

    pub fn step(self, direction: Direction) -> Option<Position> {
        let (down, right) = direction.offset();
        Position::new(
            self.layer,
            self.row().wrapping_add_signed(down),
            self.col().wrapping_add_signed(right),
        )
    }

    pub fn above(self) -> Option<Position> {
        Some(Position { layer: self.layer.checked_sub(1)?, ..self })
    }

    pub fn below(self) -> Option<Position> {
        Position::new(self.layer + 1, self.row(), self.col())
    }

    /// Where this tile lands after a quarter turn clockwise: (row, col) goes to (col, 9 - row).
    pub fn rotated(self) -> Position {
        Position { spot: self.col() * SIDE + (SIDE - 1 - self.row()), ..self }
    }

    pub fn turned(self, quarter_turns: u8) -> Position {
        (0..quarter_turns % 4).fold(self, |tile, _| tile.rotated())
    }

    /// The steps to `other`'s row and column, if nothing were in the way.
    pub fn steps_to(self, other: Position) -> u8 {
        self.row().abs_diff(other.row()) + self.col().abs_diff(other.col())
    }

    /// True for the 8 tiles around `other`, on its layer.
    pub fn is_beside(self, other: Position) -> bool {
        let distance = self.row().abs_diff(other.row()).max(self.col().abs_diff(other.col()));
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
