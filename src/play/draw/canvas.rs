//! A frame in memory. Whatever falls outside it is dropped.

use super::colour::{Colour, ColourMode, NIGHT};
use crate::text::{character_width, escape, width};

/// Shows two pixels in one cell. Some terminals leave a gap above `▀`, so we use the lower half.
pub const LOWER_HALF: char = '▄';
/// Stands in the second of the two cells that a wide character takes up.
pub const COVERED: char = '\0';

/// A column and a row of the window, or a width and a height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: usize,
    pub y: usize,
}

impl Point {
    pub fn plus(self, x: usize, y: usize) -> Point {
        Point { x: self.x + x, y: self.y + y }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub character: char,
    pub foreground: Colour,
    pub background: Colour,
}

impl Cell {
    pub fn blank(background: Colour) -> Cell {
        Cell { character: ' ', foreground: background, background }
    }
}

pub struct Canvas {
    pub size: Point,
    pub colour_mode: ColourMode,
    /// Row by row.
    pub cells: Vec<Cell>,
}

impl Canvas {
    pub fn new(size: Point, colour_mode: ColourMode) -> Canvas {
        Canvas { size, colour_mode, cells: vec![Cell::blank(NIGHT); size.x * size.y] }
    }

    pub fn is_plain(&self) -> bool {
        matches!(self.colour_mode, ColourMode::Ascii | ColourMode::Plain)
    }

    /// A cell to draw on. A wide character that lies across it is rubbed out whole.
    fn cell(&mut self, at: Point) -> Option<&mut Cell> {
        if at.x >= self.size.x || at.y >= self.size.y {
            return None;
        }
        let index = at.y * self.size.x + at.x;
        for right in [index, index + 1] {
            if self.cells.get(right).is_some_and(|cell| cell.character == COVERED) {
                let background = self.cells[right].background;
                self.cells[right - 1..=right].fill(Cell::blank(background));
            }
        }
        Some(&mut self.cells[index])
    }

    pub fn fill(&mut self, corner: Point, size: Point, background: Colour) {
        for y in 0..size.y {
            for x in 0..size.x {
                if let Some(cell) = self.cell(corner.plus(x, y)) {
                    *cell = Cell::blank(background);
                }
            }
        }
    }

    /// Writes on the existing background, and gives the point after the text. It is escaped, so
    /// that no name can disturb the terminal.
    pub fn text(&mut self, mut at: Point, text: &str, foreground: Colour) -> Point {
        for character in escape(text).chars().filter(|&character| character_width(character) > 0) {
            let character = if self.colour_mode == ColourMode::Ascii && !character.is_ascii() {
                '?'
            } else {
                character
            };
            let end = at.x + character_width(character);
            if end <= self.size.x {
                self.put(at, character, foreground);
            }
            at.x = end;
        }
        at
    }

    fn put(&mut self, at: Point, character: char, foreground: Colour) {
        let Some(cell) = self.cell(at) else { return };
        let background = cell.background;
        *cell = if character == ' ' {
            Cell::blank(background)
        } else {
            Cell { character, foreground, background }
        };
        if character_width(character) == 2 {
            if let Some(next) = self.cell(at.plus(1, 0)) {
                *next = Cell { character: COVERED, foreground, background };
            }
        }
    }

    pub fn centred(&mut self, y: usize, text: &str, foreground: Colour) {
        self.text(Point { x: self.size.x.saturating_sub(width(text)) / 2, y }, text, foreground);
    }

    /// A cell holds two pixels, one above the other. `x` and `y` count pixels from `corner`.
    pub fn pixel(&mut self, corner: Point, x: usize, y: usize, colour: Colour) {
        if let Some(cell) = self.cell(corner.plus(x, y / 2)) {
            let lower =
                if cell.character == LOWER_HALF { cell.foreground } else { cell.background };
            let (background, foreground) =
                if y % 2 == 0 { (colour, lower) } else { (cell.background, colour) };
            *cell = Cell {
                character: if foreground == background { ' ' } else { LOWER_HALF },
                foreground,
                background,
            };
        }
    }
}
