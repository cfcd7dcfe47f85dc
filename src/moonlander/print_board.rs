//! The board as text, byte for byte:
//!
//! ```text
//! +---+---+---+---+---+---+---+---+---+---+
//! |       C S   M O O N L A N D E R       |
//! +---+---+---+---+---+---+---+---+---+---+
//! |   |<(]|^^^|/|\|\O/|~~~|0.0|   |   |   |
//! +---+---+---+---+---+---+---+---+---+---+
//!    ... nine more rows ...
//! Player Cheese: 0     Lander Cheese: 0
//! Oxy: 9.00 / 10.00  @  1.000000 / move
//! +---+---+---+---+---+---+---+---+---+---+
//! ```

use std::fmt;
use std::io::Write;

use super::board::{Board, Entity};
use super::game::Supplies;
use super::position::{Position, SIDE};

pub const RULE: &str = "+---+---+---+---+---+---+---+---+---+---+\n";
pub const TITLE: &str = "|       C S   M O O N L A N D E R       |\n";

/// The three characters that show a tile.
pub type Glyph = [u8; 3];

pub const PLAYER: Glyph = *b"0.0";
const EMPTY: Glyph = *b"   ";
const CHEESE: Glyph = *b"<(]";
const ROCK: Glyph = *b"^^^";
const LANDER: Glyph = *br"/|\";
const HOLE_DOWN: Glyph = *br"\O/";
const HOLE_UP: Glyph = *br"/O\";
const PORTAL: Glyph = *b"~~~";

/// Prints the player's layer, or the surface before there is a player.
pub fn print_board(
    out: &mut Vec<u8>,
    board: &Board,
    player: Option<Position>,
    supplies: &Supplies,
) {
    let layer = player.map_or(0, Position::layer);
    print_grid(out, board, layer, player);
    print_cheese(out, supplies.held, supplies.delivered);
    print_oxygen(out, supplies.oxygen);
    print_capacity(out, supplies.capacity);
    print_rate(out, supplies.rate);
    print(out, RULE);
}

pub fn print_grid(out: &mut Vec<u8>, board: &Board, layer: u8, player: Option<Position>) {
    print(out, RULE);
    print(out, TITLE);
    print(out, RULE);
    for row in 0..SIDE {
        for tile in Position::in_row(layer, row) {
            print(out, "|");
            if Some(tile) == player {
                print(out, PLAYER);
            } else {
                print(out, glyph(board.at(tile)));
            }
        }
        print(out, "|\n");
        print(out, RULE);
    }
}

pub fn print_cheese(out: &mut Vec<u8>, held: u32, delivered: u32) {
    print_formatted(out, format_args!("Player Cheese: {held}     Lander Cheese: {delivered}\n"));
}

/// Rust's `{:.2}` rounds as C's `%.2f` does.
pub fn print_oxygen(out: &mut Vec<u8>, oxygen: f64) {
    print_formatted(out, format_args!("Oxy: {oxygen:.2}"));
}

pub fn print_capacity(out: &mut Vec<u8>, capacity: f64) {
    print_formatted(out, format_args!(" / {capacity:.2}"));
}

pub fn print_rate(out: &mut Vec<u8>, rate: f64) {
    print_formatted(out, format_args!("  @  {rate:.6} / move\n"));
}

fn print(out: &mut Vec<u8>, text: impl AsRef<[u8]>) {
    out.extend_from_slice(text.as_ref());
}

fn print_formatted(out: &mut Vec<u8>, text: fmt::Arguments) {
    // Writing to memory cannot fail.
    out.write_fmt(text).ok();
}

pub fn glyph(entity: Entity) -> Glyph {
    match entity {
        Entity::Empty => EMPTY,
        Entity::Cheese => CHEESE,
        Entity::Rock => ROCK,
        Entity::Lander => LANDER,
        Entity::HoleDown => HOLE_DOWN,
        Entity::HoleUp => HOLE_UP,
        Entity::Portal { .. } => PORTAL,
    }
}

// The rest is for code that reads a printed board.

pub const GLYPHS: [Glyph; 8] = [EMPTY, CHEESE, ROCK, LANDER, HOLE_DOWN, HOLE_UP, PORTAL, PLAYER];

/// What stands before each figure: held, delivered, oxygen, capacity and rate.
pub const BEFORE_FIGURES: [&str; 5] =
    ["Player Cheese: ", "     Lander Cheese: ", "\nOxy: ", " / ", "  @  "];
pub const AFTER_FIGURES: &str = " / move\n";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn oxygen_is_rounded_as_c_rounds_it() {
        for (oxygen, shown) in [
            (0.125, "0.12"),
            (0.375, "0.38"),
            (2.675, "2.67"),
            (99.999, "100.00"),
            (-0.001, "-0.00"),
        ] {
            let mut out = Vec::new();
            print_oxygen(&mut out, oxygen);
            assert_eq!(out, format!("Oxy: {shown}").as_bytes());
        }
    }

    #[test]
    fn the_labels_for_readers_are_those_that_are_printed() {
        let mut out = Vec::new();
        let board = Board::new(Position::DEFAULT_LANDER);
        print_board(&mut out, &board, None, &Supplies::full_tank(5.0));
        let [held, delivered, oxygen, capacity, rate] = BEFORE_FIGURES;
        let figures = format!("{held}0{delivered}0{oxygen}5.00{capacity}5.00{rate}1.000000");
        assert!(out.ends_with(format!("{RULE}{figures}{AFTER_FIGURES}{RULE}").as_bytes()));
    }
}
