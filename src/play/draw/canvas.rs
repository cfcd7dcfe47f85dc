//! A frame in memory. Whatever falls outside it is dropped.

use super::colour::{Colour, Look, NIGHT};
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
    pub sign: char,
    pub ink: Colour,
    pub paper: Colour,
}

impl Cell {
    pub fn blank(paper: Colour) -> Cell {
        Cell { sign: ' ', ink: paper, paper }
    }
}

pub struct Canvas {
    pub size: Point,
    pub look: Look,
    /// Row by row.
    pub cells: Vec<Cell>,
}

impl Canvas {
    pub fn new(size: Point, look: Look) -> Canvas {
        Canvas { size, look, cells: vec![Cell::blank(NIGHT); size.x * size.y] }
    }

    pub fn is_plain(&self) -> bool {
        matches!(self.look, Look::Ascii | Look::Plain)
    }

    /// A cell to draw on. A wide character that lies across it is rubbed out whole.
    fn cell(&mut self, at: Point) -> Option<&mut Cell> {
        if at.x >= self.size.x || at.y >= self.size.y {
            return None;
        }
        let index = at.y * self.size.x + at.x;
        for right in [index, index + 1] {
            if self.cells.get(right).is_some_and(|cell| cell.sign == COVERED) {
                let paper = self.cells[right].paper;
                self.cells[right - 1..=right].fill(Cell::blank(paper));
            }
        }
        Some(&mut self.cells[index])
    }

    pub fn fill(&mut self, corner: Point, size: Point, paper: Colour) {
        for y in 0..size.y {
            for x in 0..size.x {
                if let Some(cell) = self.cell(corner.plus(x, y)) {
                    *cell = Cell::blank(paper);
                }
            }
        }
    }

    /// Writes on the existing background, and gives the point after the text. It is escaped, so
    /// that no name can disturb the terminal.
    pub fn text(&mut self, mut at: Point, text: &str, ink: Colour) -> Point {
        for sign in escape(text).chars().filter(|&sign| character_width(sign) > 0) {
            let sign = if self.look == Look::Ascii && !sign.is_ascii() { '?' } else { sign };
            let end = at.x + character_width(sign);
            if end <= self.size.x {
                self.put(at, sign, ink);
            }
            at.x = end;
        }
        at
    }

    fn put(&mut self, at: Point, sign: char, ink: Colour) {
        let Some(cell) = self.cell(at) else { return };
        let paper = cell.paper;
        *cell = if sign == ' ' { Cell::blank(paper) } else { Cell { sign, ink, paper } };
        if character_width(sign) == 2 {
            if let Some(next) = self.cell(at.plus(1, 0)) {
                *next = Cell { sign: COVERED, ink, paper };
            }
        }
    }

    pub fn centred(&mut self, y: usize, text: &str, ink: Colour) {
        self.text(Point { x: self.size.x.saturating_sub(width(text)) / 2, y }, text, ink);
    }

    /// A cell holds two pixels, one above the other. `x` and `y` count pixels from `corner`.
    pub fn pixel(&mut self, corner: Point, x: usize, y: usize, colour: Colour) {
        if let Some(cell) = self.cell(corner.plus(x, y / 2)) {
            let lower = if cell.sign == LOWER_HALF { cell.ink } else { cell.paper };
            let (paper, ink) = if y % 2 == 0 { (colour, lower) } else { (cell.paper, colour) };
            *cell = Cell { sign: if ink == paper { ' ' } else { LOWER_HALF }, ink, paper };
        }
    }
}
