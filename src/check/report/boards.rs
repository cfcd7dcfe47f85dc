//! Shows how the program's board differs from the right one: in sentences, and side by side.

use crate::check::decide::boards::Boards;
use crate::check::decide::compare::shared_bytes;
use crate::check::printed_board::{FIGURE_NAMES, PrintedBoard, SIDE, tile_name, tile_place};
use crate::moonlander::print_board::PLAYER;
use crate::text::quote;

const MOST_TILES_NAMED: usize = 2;
const MOST_ROWS_DRAWN: usize = 2;
const LOOK_ALIKES: [(&str, &str); 4] =
    [("‘’′", "'"), ("“”", "\""), ("‐‑–—−", "-"), ("\u{a0}\u{202f}", "a space")];

/// Names a misplaced player first, then the first few wrong tiles, then each wrong figure.
pub fn sentences(boards: &Boards) -> Vec<String> {
    let mut sentences = Vec::new();
    let mut tiles = boards.tiles.clone();
    let player =
        |board: &PrintedBoard| board.tiles.iter().position(|tile| tile.as_bytes() == PLAYER);
    if let (Some(right), Some(wrong)) = (player(&boards.expected), player(&boards.actual)) {
        if right != wrong {
            let due = tile_place(right);
            let found = tile_place(wrong);
            sentences.push(format!("The player should be at {due}, but yours is at {found}."));
            tiles.retain(|&tile| tile != right && tile != wrong);
        }
    }
    for &tile in tiles.iter().take(MOST_TILES_NAMED) {
        let right = &boards.expected.tiles[tile];
        let wrong = &boards.actual.tiles[tile];
        let mut sentence = format!(
            "The tile at {} should be {}, but yours is {}",
            tile_place(tile),
            tile_name(right),
            tile_name(wrong)
        );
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
    match text.first() {
        None => "nothing".to_owned(),
        Some(b' ') => "a space".to_owned(),
        Some(b'\n') => "a newline".to_owned(),
        Some(b'\t') => "a tab".to_owned(),
        Some(b'\r') => "a carriage return".to_owned(),
        Some(b'\'') => "an apostrophe".to_owned(),
        Some(b'0') => "the digit zero".to_owned(),
        Some(&byte @ b'1'..=b'9') => format!("the digit {}", char::from(byte)),
        Some(&byte @ b'A'..=b'Z') => format!("the capital letter {}", char::from(byte)),
        Some(&byte @ b'a'..=b'z') => format!("the small letter {}", char::from(byte)),
        Some(&byte @ b'!'..=b'~') => quote([byte]),
        Some(byte) => match String::from_utf8_lossy(text).chars().next() {
            Some(found) if !found.is_ascii() && found != char::REPLACEMENT_CHARACTER => {
                unusual_character(found)
            }
            _ => format!("the byte 0x{byte:02X}"),
        },
    }
}

/// Such characters come from text that was pasted from a web page.
fn unusual_character(character: char) -> String {
    let shown = format!("{} (U+{:04X})", quote(character.to_string()), u32::from(character));
    match LOOK_ALIKES.iter().find(|(fancy, _)| fancy.contains(character)) {
        Some((_, plain)) => format!("{shown}, which only looks like {plain}. Type it again"),
        None => format!("{shown}, which is not an ASCII character"),
    }
}

/// Draws the rows that differ, and their neighbours while there is room. It leaves out the lines
/// between tiles, so that both boards fit in 80 columns.
pub fn side_by_side(boards: &Boards) -> String {
    const COLUMN_NUMBERS: &str = "  0  1  2  3  4  5  6  7  8  9";
    let distance = |row: usize| boards.tiles.iter().map(|tile| row.abs_diff(tile / SIDE)).min();
    let mut rows = Vec::from_iter((0..SIDE).filter(|&row| distance(row) <= Some(1)));
    rows.sort_by_key(|&row| distance(row));
    rows.truncate(MOST_ROWS_DRAWN);
    rows.sort();

    let mut text =
        two_columns("", " expected (some rows)", " yours (=== marks a difference)", false);
    text += &two_columns("", COLUMN_NUMBERS, COLUMN_NUMBERS, false);
    for row in rows {
        let tiles = row * SIDE..(row + 1) * SIDE;
        let differs = boards.tiles.iter().any(|tile| tiles.contains(tile));
        let show = |board: &PrintedBoard| {
            let cells = board.tiles[tiles.clone()].iter().map(|tile| format!("{tile:^3}"));
            format!("|{}|", cells.collect::<String>())
        };
        text +=
            &two_columns(&row.to_string(), &show(&boards.expected), &show(&boards.actual), differs);
        if differs {
            // No tile is drawn with `=`, so this cannot be taken for part of the board.
            let underline = |tile| if boards.tiles.contains(&tile) { "===" } else { "   " };
            let underlines = format!(":{}:", tiles.map(underline).collect::<String>());
            text += &two_columns("", &underlines, &underlines, false);
        }
    }
    text
}

fn two_columns(label: &str, left: &str, right: &str, differs: bool) -> String {
    let arrow = if differs { " <- here" } else { "" };
    let line = format!("{label:>2} {left:<32}  {right:<32}{arrow}");
    line.trim_end().to_owned() + "\n"
}
