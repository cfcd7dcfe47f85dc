//! Shows how the program's board differs from the right one: in sentences, and side by side.

use std::collections::BTreeSet;

use crate::check::decide::boards::Boards;
use crate::check::decide::compare::shared_bytes;
use crate::check::printed_board::{FIGURE_NAMES, PrintedBoard, SIDE};
use crate::moonlander::print_board::PLAYER;
use crate::text::quote;

const MOST_TILES_NAMED: usize = 2;
const MOST_ROWS_DRAWN: usize = 2;

/// Names a misplaced player first, then the first few wrong tiles, then each wrong figure.
pub fn sentences(boards: &Boards) -> Vec<String> {
    let mut sentences = Vec::new();
    let mut tiles = boards.tiles.clone();
    let player =
        |board: &PrintedBoard| board.tiles.iter().position(|tile| tile.as_bytes() == PLAYER);
    let players = player(&boards.expected).zip(player(&boards.actual));
    if let Some((right, wrong)) = players.filter(|(right, wrong)| right != wrong) {
        let [due, found] = [right, wrong].map(tile_place);
        sentences.push(format!("The player should be at {due}, but yours is at {found}."));
        tiles.retain(|&tile| tile != right && tile != wrong);
    }
    for &tile in tiles.iter().take(MOST_TILES_NAMED) {
        let right = &boards.expected.tiles[tile];
        let wrong = &boards.actual.tiles[tile];
        let [due, found] = [right, wrong].map(|tile| tile_name(tile));
        let mut sentence =
            format!("The tile at {} should be {due}, but yours is {found}", tile_place(tile));
        // One wrong character, such as 0 for O, is easy to overlook.
        let pairs = right.bytes().zip(wrong.bytes());
        if pairs.filter(|(due, found)| due != found).count() == 1 {
            sentence += &format!(": {}", first_wrong_character(right.as_bytes(), wrong.as_bytes()));
        }
        sentences.push(sentence + ".");
    }
    if tiles.len() > MOST_TILES_NAMED {
        sentences.push(format!("In all, {} tiles differ.", boards.tiles.len()));
    }
    for &figure in &boards.figures {
        let right = short(&boards.expected.figures[figure]);
        let wrong = short(&boards.actual.figures[figure]);
        sentences
            .push(format!("{} should be {right}, but yours is {wrong}.", FIGURE_NAMES[figure]));
    }
    sentences
}

fn tile_place(tile: usize) -> String {
    format!("row {}, column {}", tile / SIDE, tile % SIDE)
}

fn tile_name(tile: &str) -> String {
    if tile.is_empty() { "empty".to_owned() } else { quote(tile) }
}

/// Shortens a figure. An uninitialised double can print as hundreds of digits.
fn short(figure: &str) -> String {
    match figure.len() {
        0..=30 => figure.to_owned(),
        length => format!("{} ({length} long)", &figure[..18]),
    }
}

pub fn first_wrong_character(expected: &[u8], actual: &[u8]) -> String {
    let shared = shared_bytes(expected, actual);
    let due = character(&expected[shared..]);
    let found = character(&actual[shared..]);
    format!("there should be {due}, but yours has {found}")
}

/// Spells out the first character, as some cannot be seen and some look alike.
fn character(text: &[u8]) -> String {
    let Some(first) = String::from_utf8_lossy(text).chars().next() else {
        return "nothing".to_owned();
    };
    match first {
        ' ' => "a space".to_owned(),
        '\n' => "a newline".to_owned(),
        '\t' => "a tab".to_owned(),
        '\r' => "a carriage return".to_owned(),
        '\'' => "an apostrophe".to_owned(),
        '0' => "the digit zero".to_owned(),
        '1'..='9' => format!("the digit {first}"),
        'A'..='Z' => format!("the capital letter {first}"),
        'a'..='z' => format!("the small letter {first}"),
        '!'..='~' => quote(first.to_string()),
        '\0'..='\x7f' | char::REPLACEMENT_CHARACTER => format!("the byte 0x{:02X}", text[0]),
        // Such characters come from text that was pasted from a web page.
        _ => format!(
            "{} (U+{:04X}), which is not an ASCII character. Type it again",
            quote(first.to_string()),
            u32::from(first)
        ),
    }
}

/// Draws the first rows that differ. It leaves out the lines between tiles, so that both boards
/// fit in 80 columns.
pub fn side_by_side(boards: &Boards) -> String {
    const COLUMN_NUMBERS: &str = "  0  1  2  3  4  5  6  7  8  9";
    let mut text = two_columns("", " expected (some rows)", " yours (=== marks a difference)");
    text += &two_columns("", COLUMN_NUMBERS, COLUMN_NUMBERS);
    let rows = BTreeSet::from_iter(boards.tiles.iter().map(|tile| tile / SIDE));
    for row in rows.into_iter().take(MOST_ROWS_DRAWN) {
        let tiles = row * SIDE..(row + 1) * SIDE;
        let show = |board: &PrintedBoard| {
            let cells = board.tiles[tiles.clone()].iter().map(|tile| format!("{tile:^3}"));
            format!("|{}|", cells.collect::<String>())
        };
        text += &two_columns(&row.to_string(), &show(&boards.expected), &show(&boards.actual));
        // No tile is drawn with `=`, so this cannot be taken for part of the board.
        let underline = |tile| if boards.tiles.contains(&tile) { "===" } else { "   " };
        let underlines = format!(":{}:", tiles.map(underline).collect::<String>());
        text += &two_columns("", &underlines, &underlines);
    }
    text
}

fn two_columns(label: &str, left: &str, right: &str) -> String {
    format!("{label:>2} {left:<32}  {right}\n")
}
