//! A frame in memory. Whatever falls outside it is dropped.

use super::colour::{Colour, Look, NIGHT};

const TOP_HALF: char = '▀';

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
        self.look == Look::Plain
    }

    fn cell(&mut self, at: Point) -> Option<&mut Cell> {
        if at.x < self.size.x { self.cells.get_mut(at.y * self.size.x + at.x) } else { None }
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

    /// Writes on the paper that is there, and gives the point after the text. A character that
    /// might not take exactly one cell becomes `?`, so that no name can disturb the terminal.
    pub fn text(&mut self, mut at: Point, text: &str, ink: Colour) -> Point {
        for sign in text.chars() {
            let is_safe = match sign {
                ' '..='~' => true,
                '\u{C0}'..='\u{24F}' | '\u{391}'..='\u{3C9}' | '\u{400}'..='\u{45F}' => {
                    !self.is_plain()
                }
                _ => false,
            };
            if let Some(cell) = self.cell(at) {
                *cell = match sign {
                    ' ' => Cell::blank(cell.paper),
                    _ => Cell { sign: if is_safe { sign } else { '?' }, ink, paper: cell.paper },
                };
            }
            at.x += 1;
        }
        at
    }

    pub fn centred(&mut self, y: usize, text: &str, ink: Colour) {
        self.text(Point { x: self.size.x.saturating_sub(text.chars().count()) / 2, y }, text, ink);
    }

    /// A cell holds two pixels, one above the other. `x` and `y` count pixels from `corner`.
    pub fn pixel(&mut self, corner: Point, x: usize, y: usize, colour: Colour) {
        if let Some(cell) = self.cell(corner.plus(x, y / 2)) {
            let top = if cell.sign == TOP_HALF { cell.ink } else { cell.paper };
            let (ink, paper) = if y % 2 == 0 { (colour, cell.paper) } else { (top, colour) };
            *cell = Cell { sign: if ink == paper { ' ' } else { TOP_HALF }, ink, paper };
        }
    }
}
