//! Finds the boards in a program's output, whatever it prints around them and however it spells
//! their title and labels. A board is ten rows of ten tiles, and the first five numbers after them.

use crate::moonlander::position::{self, SPOTS};

pub const SIDE: usize = position::SIDE as usize;
pub const FIGURES: usize = 5;
pub const FIGURE_NAMES: [&str; FIGURES] =
    ["Player cheese", "Lander cheese", "Oxygen", "Capacity", "Rate"];
/// Two of the figures, by their places in that list.
pub const HELD: usize = 0;
pub const OXYGEN: usize = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PrintedBoard {
    /// Row by row, without their padding.
    pub tiles: Vec<String>,
    /// As they are printed. There are fewer than five if the program left some out.
    pub figures: Vec<String>,
    /// The lines with words in them, from the figures to the next board's first row.
    pub lines_after: Vec<String>,
}

pub fn boards_in(output: &[u8]) -> Vec<PrintedBoard> {
    let mut boards: Vec<PrintedBoard> = Vec::new();
    // The rows of a board that is not complete yet.
    let mut tiles = Vec::new();
    for line in String::from_utf8_lossy(output).split(['\n', '\r']) {
        if let Some(row) = row_in(line) {
            tiles.extend(row);
            if tiles.len() == SPOTS {
                boards.push(PrintedBoard { tiles, ..PrintedBoard::default() });
                tiles = Vec::new();
            }
        } else if let Some(board) = boards.last_mut().filter(|_| tiles.is_empty()) {
            if board.figures.len() < FIGURES {
                board.figures.extend(numbers_in(line).take(FIGURES - board.figures.len()));
            } else if line.contains(char::is_alphabetic) {
                board.lines_after.push(line.to_owned());
            }
        }
    }
    boards
}

/// The tiles, if the line has ten of them, each after a bar.
fn row_in(line: &str) -> Option<Vec<String>> {
    let mut tiles: Vec<String> = Vec::new();
    for piece in line.split('|').skip(1) {
        match tiles.last_mut() {
            // The lander, `/|\`, has a bar of its own.
            Some(tile) if tile == "/" => *tile += &format!("|{}", piece.trim()),
            _ => tiles.push(piece.trim().to_owned()),
        }
    }
    // What follows the last bar is no tile, unless the closing bar is missing.
    if tiles.len() == SIDE + 1 {
        tiles.pop();
    }
    (tiles.len() == SIDE).then_some(tiles)
}

fn numbers_in(line: &str) -> impl Iterator<Item = String> {
    let is_in_word = |character: char| character.is_alphanumeric() || ".-".contains(character);
    let words = line.split(move |character| !is_in_word(character));
    words.filter(|word| word.parse::<f64>().is_ok()).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(first_row: &str, figures: &str) -> PrintedBoard {
        let empty_rows = "|   |   |   |   |   |   |   |   |   |   |\n+---+\n".repeat(9);
        let output = format!("Row 3?|  T I T L E  |\n{first_row}\n{empty_rows}{figures}\nBye 7\n");
        let [board] = &boards_in(output.as_bytes())[..] else { panic!("{output}") };
        board.clone()
    }

    #[test]
    fn only_the_lander_has_a_bar_inside_it() {
        let row = r"|/|\|\O/|\O/|/O\|/O\|O/|/||   |0.0|<(]|";
        let tiles = [r"/|\", r"\O/", r"\O/", r"/O\", r"/O\", "O/", "/|", "", "0.0", "<(]"];
        assert_eq!(board(row, "").tiles[..10], tiles);
    }

    #[test]
    fn labels_and_layout_do_not_matter() {
        for figures in [
            "Player Cheese: 1     Lander Cheese: 2\nOxy: -3.00 / 4.50  @  1.2 / move",
            "held=1\r\nhome=2\r\n0xy:-3.00/4.50@1.2/move+---+",
        ] {
            let board = board(&"| ".repeat(10), figures);
            assert_eq!(board.figures, ["1", "2", "-3.00", "4.50", "1.2"]);
            assert_eq!(board.lines_after, ["Bye 7"]);
        }
    }
}
