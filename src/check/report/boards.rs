//! Two boards, side by side and in words.

use crate::check::decide::compare::shared_bytes;
use crate::check::decide::snapshot::{Boards, FIGURE_NAMES, SIDE, Snapshot};
use crate::moonlander::print_board::{Glyph, PLAYER};
use crate::text::{escape, quote};

const MOST_TILES_NAMED: usize = 2;

pub fn sentences(boards: &Boards) -> Vec<String> {
    let mut sentences = Vec::new();
    let mut tiles = boards.tiles.clone();
    let player = |board: &Snapshot| board.tiles.iter().position(|&tile| tile == PLAYER);
    if let (Some(right), Some(wrong)) = (player(&boards.expected), player(&boards.actual)) {
        if right != wrong {
            let (due, found) = (place(right), place(wrong));
            sentences.push(format!("The player should be at {due}, but yours is at {found}."));
            tiles.retain(|&tile| tile != right && tile != wrong);
        }
    }
    for &tile in tiles.iter().take(MOST_TILES_NAMED) {
        let (right, wrong) = (boards.expected.tiles[tile], boards.actual.tiles[tile]);
        let (place, due, found) = (place(tile), tile_name(right), tile_name(wrong));
        let is_near_miss = right.iter().zip(wrong).filter(|(a, b)| *a != b).count() == 1;
        let sign = if is_near_miss {
            format!(": {}", first_wrong_character(&right, &wrong))
        } else {
            String::new()
        };
        sentences.push(format!("The tile at {place} should be {due}, but yours is {found}{sign}."));
    }
    if tiles.len() > MOST_TILES_NAMED {
        sentences.push(format!("In all, {} tiles differ.", boards.tiles.len()));
    }
    for &figure in &boards.figures {
        let [right, wrong] =
            [&boards.expected, &boards.actual].map(|board| short(&board.figures[figure]));
        sentences
            .push(format!("{} should be {right}, but yours is {wrong}.", FIGURE_NAMES[figure]));
    }
    sentences
}

/// A figure, which garbage can make hundreds of digits long.
fn short(figure: &str) -> String {
    match figure.len() {
        0 => "missing".to_owned(),
        1..=30 => figure.to_owned(),
        length => format!("{} ({length} long)", &figure[..18]),
    }
}

fn place(tile: usize) -> String {
    format!("row {}, column {}", tile / SIDE, tile % SIDE)
}

fn tile_name(tile: Glyph) -> String {
    if tile.trim_ascii().is_empty() { "empty".to_owned() } else { quote(tile) }
}

pub fn first_wrong_character(expected: &[u8], actual: &[u8]) -> String {
    let shared = shared_bytes(expected, actual);
    let [due, found] = [expected, actual].map(|text| character(&text[shared..]));
    format!("there should be {due}, but yours has {found}")
}

/// Spells out the first character, as some cannot be seen and some look alike.
fn character(text: &[u8]) -> String {
    match text.first() {
        None => "nothing".to_owned(),
        Some(b' ') => "a space".to_owned(),
        Some(b'\n') => "a newline".to_owned(),
        Some(b'\t') => "a tab".to_owned(),
        Some(b'\r') => "a carriage return".to_owned(),
        Some(b'0') => "the digit zero".to_owned(),
        Some(&byte @ b'1'..=b'9') => format!("the digit {}", char::from(byte)),
        Some(&byte @ b'A'..=b'Z') => format!("the capital letter {}", char::from(byte)),
        Some(&byte @ b'a'..=b'z') => format!("the small letter {}", char::from(byte)),
        Some(&byte @ b'!'..=b'~') => quote([byte]),
        Some(byte) => format!("the byte 0x{byte:02X}"),
    }
}

/// Without the lines between tiles, two boards fit side by side. No tile is drawn with `=`.
pub fn side_by_side(boards: &Boards) -> String {
    let pair = |label: &str, [left, right]: [&str; 2], differs: bool| {
        let line =
            format!("{label:>2} {left:<32}  {right:<32}{}", if differs { " <- here" } else { "" });
        line.trim_end().to_owned() + "\n"
    };
    let both = |label: &str, show: &dyn Fn(&Snapshot) -> String, differs| {
        pair(label, [&show(&boards.expected), &show(&boards.actual)], differs)
    };
    let edge = pair("", ["+------------------------------+"; 2], false);
    let mut text = pair("", [" expected", " yours"], false);
    text += &(pair("", ["  0  1  2  3  4  5  6  7  8  9"; 2], false) + &edge);
    for row in 0..SIDE {
        let tiles = row * SIDE..(row + 1) * SIDE;
        let mark = |tile| if boards.tiles.contains(&tile) { "===" } else { "   " };
        let marks = format!(":{}:", tiles.clone().map(mark).collect::<String>());
        let show = |board: &Snapshot| format!("|{}|", escape(board.tiles[tiles.clone()].concat()));
        text += &both(&row.to_string(), &show, marks.contains('='));
        if marks.contains('=') {
            text += &pair("", [&marks; 2].map(String::as_str), false);
        }
    }
    text += &edge;
    for (figure, name) in FIGURE_NAMES.iter().enumerate() {
        let show = |board: &Snapshot| format!(" {name:<14}{}", short(&board.figures[figure]));
        text += &both("", &show, boards.figures.contains(&figure));
    }
    if !boards.tiles.is_empty() {
        text += "    (=== underlines a tile that differs; it is not part of the board)\n";
    }
    text
}
