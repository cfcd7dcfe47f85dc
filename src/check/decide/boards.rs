//! Compares one board of a program's with ours.

use super::compare::{lines, position};
use crate::check::printed_board::{FIGURES, PrintedBoard, SIDE, boards_in};
use crate::moonlander::print_board::RULE;

/// The title takes three lines, each row has a rule under it, and the figures take two.
const LINES_OF_A_BOARD: usize = 3 + 2 * SIDE + 2;

/// The right board beside the program's, and where they differ.
pub struct Boards {
    pub expected: PrintedBoard,
    pub actual: PrintedBoard,
    pub tiles: Vec<usize>,
    pub figures: Vec<usize>,
}

impl Boards {
    /// `None` unless both can be read, and they differ.
    pub fn read(expected: &[u8], actual: &[u8]) -> Option<Boards> {
        let expected = first_board(expected)?;
        let actual = first_board(actual)?;
        let tiles = unequal(&expected.tiles, &actual.tiles);
        let figures = unequal(&expected.figures, &actual.figures);
        let differ = !tiles.is_empty() || !figures.is_empty();
        differ.then_some(Boards { expected, actual, tiles, figures })
    }
}

/// `None` if it is not whole, or if a tile is not up to three plain characters. Such a fault is
/// clearer as a difference in the text.
fn first_board(output: &[u8]) -> Option<PrintedBoard> {
    let start = position(output, RULE.trim_end().as_bytes())?;
    let text: Vec<_> = lines(&output[start..]).take(LINES_OF_A_BOARD).collect();
    let board = boards_in(&text.concat()).pop()?;
    let is_plain =
        |tile: &String| tile.len() <= 3 && tile.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    (board.figures.len() == FIGURES && board.tiles.iter().all(is_plain)).then_some(board)
}

fn unequal<T: PartialEq>(first: &[T], second: &[T]) -> Vec<usize> {
    (0..first.len()).filter(|&index| first[index] != second[index]).collect()
}
