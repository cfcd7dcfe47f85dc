//! A printed board, read back into tiles and figures.

use std::str;

use crate::moonlander::print_board::{AFTER_FIGURES, BEFORE_FIGURES, Glyph, RULE};

pub const SIDE: usize = 10;
/// From a board's title to its line of oxygen.
pub const LINES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Held,
    Delivered,
    Oxygen,
    Capacity,
    Rate,
}

/// Each figure in the order of printing, with the text before it and its name in a report.
pub const FIGURES: [(Figure, &str, &str); 5] = [
    (Figure::Held, BEFORE_FIGURES[0], "Player cheese"),
    (Figure::Delivered, BEFORE_FIGURES[1], "Lander cheese"),
    (Figure::Oxygen, BEFORE_FIGURES[2], "Oxygen"),
    (Figure::Capacity, BEFORE_FIGURES[3], "Capacity"),
    (Figure::Rate, BEFORE_FIGURES[4], "Rate"),
];

/// Everything in it is printable ASCII.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// Row by row.
    pub tiles: Vec<Glyph>,
    figures: Vec<(Figure, String)>,
}

impl Snapshot {
    /// `lines` begin at the title. `None` if they are not laid out as a board.
    pub fn parse(lines: &[&[u8]]) -> Option<Snapshot> {
        let lines = lines.get(..LINES)?;
        let mut tiles = Vec::new();
        for row in lines[2..].iter().step_by(2).take(SIDE) {
            if row.len() != RULE.len() {
                return None;
            }
            for cell in row.strip_suffix(b"|\n")?.chunks(4) {
                match *cell {
                    [b'|', a @ b' '..=b'~', b @ b' '..=b'~', c @ b' '..=b'~'] => {
                        tiles.push([a, b, c])
                    }
                    _ => return None,
                }
            }
        }
        let status = lines[LINES - 2..].concat();
        let mut rest = str::from_utf8(&status).ok()?;
        let mut figures = Vec::new();
        for (figure, before, _) in FIGURES {
            rest = rest.strip_prefix(before)?;
            let length = rest.bytes().take_while(u8::is_ascii_graphic).count();
            figures.push((figure, rest[..length].to_owned()));
            rest = &rest[length..];
        }
        (rest == AFTER_FIGURES).then_some(Snapshot { tiles, figures })
    }

    /// True for the lines that `parse` reads, counted from the title.
    pub fn covers(line: usize) -> bool {
        line == LINES - 1 || ((2..LINES).contains(&line) && line % 2 == 0)
    }

    pub fn figure(&self, wanted: Figure) -> &str {
        &self.figures[wanted as usize].1
    }

    pub fn number(&self, figure: Figure) -> Option<f64> {
        self.figure(figure).parse().ok()
    }
}

/// The right board beside the program's, and where they differ.
#[derive(Clone, Debug)]
pub struct Boards {
    pub expected: Snapshot,
    pub actual: Snapshot,
    pub tiles: Vec<usize>,
    pub figures: Vec<Figure>,
}

impl Boards {
    pub fn new(expected: Snapshot, actual: Snapshot) -> Boards {
        let mut tiles: Vec<usize> = (0..SIDE * SIDE).collect();
        tiles.retain(|&tile| expected.tiles[tile] != actual.tiles[tile]);
        let mut figures = Vec::new();
        for (figure, ..) in FIGURES {
            if expected.figure(figure) != actual.figure(figure) {
                figures.push(figure);
            }
        }
        Boards { expected, actual, tiles, figures }
    }

    pub fn differ(&self) -> bool {
        !self.tiles.is_empty() || !self.figures.is_empty()
    }
}
