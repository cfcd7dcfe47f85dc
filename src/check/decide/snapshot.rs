//! A printed board, read back into tiles and figures.

use super::compare::{lines, position};
use crate::moonlander::print_board::{AFTER_FIGURES, BEFORE_FIGURES, Glyph, RULE};

pub const SIDE: usize = 10;
pub const FIGURE_NAMES: [&str; 5] =
    ["Player cheese", "Lander cheese", "Oxygen", "Capacity", "Rate"];

/// Everything in it is printable ASCII.
pub struct Snapshot {
    /// Row by row.
    pub tiles: Vec<Glyph>,
    pub figures: Vec<String>,
}

impl Snapshot {
    /// The first board in some output. `None` if that is not laid out as one.
    fn read(output: &[u8]) -> Option<Snapshot> {
        let board = &output[position(output, RULE.trim_end().as_bytes())?..];
        // After the title come the rows, each with a rule under it, and two lines of figures.
        let lines: Vec<_> =
            lines(board).skip(3).take(2 * SIDE + 2).map(<[u8]>::trim_ascii_end).collect();
        let mut tiles = Vec::new();
        for row in lines.get(..2 * SIDE)?.iter().step_by(2) {
            for cell in row.strip_suffix(b"|").filter(|row| row.len() == 4 * SIDE)?.chunks(4) {
                let [b'|', a @ b' '..=b'~', b @ b' '..=b'~', c @ b' '..=b'~'] = *cell else {
                    return None;
                };
                tiles.push([a, b, c]);
            }
        }
        let status = String::from_utf8(lines[2 * SIDE..].join(&b'\n')).ok()?;
        let mut rest = status.as_str();
        let mut figures = Vec::new();
        for before in BEFORE_FIGURES {
            rest = rest.strip_prefix(before)?;
            let length = rest.bytes().take_while(u8::is_ascii_graphic).count();
            figures.push(rest[..length].to_owned());
            rest = &rest[length..];
        }
        (rest == AFTER_FIGURES.trim_end()).then_some(Snapshot { tiles, figures })
    }
}

/// The right board beside the program's, and where they differ.
pub struct Boards {
    pub expected: Snapshot,
    pub actual: Snapshot,
    pub tiles: Vec<usize>,
    pub figures: Vec<usize>,
}

impl Boards {
    /// `None` unless both can be read, and they differ.
    pub fn read(expected: &[u8], actual: &[u8]) -> Option<Boards> {
        let expected = Snapshot::read(expected)?;
        let actual = Snapshot::read(actual)?;
        let tiles = unequal(&expected.tiles, &actual.tiles);
        let figures = unequal(&expected.figures, &actual.figures);
        if tiles.is_empty() && figures.is_empty() {
            return None;
        }
        Some(Boards { expected, actual, tiles, figures })
    }
}

fn unequal<T: PartialEq>(first: &[T], second: &[T]) -> Vec<usize> {
    (0..first.len()).filter(|&index| first[index] != second[index]).collect()
}
