//! The parts that all screens share: a title, a board with a panel, a message, and keys.

use super::canvas::{Canvas, Point};
use super::colour::{BAR, CYAN, Colour, DIM, GREEN, NIGHT, TEXT, TRACK, YELLOW};
use crate::text::wrap;

pub const SMALLEST_WINDOW: Point = Point { x: 80, y: 24 };
/// The title above, and the message and the keys below.
const BAR_ROWS: usize = 3;
const GAP: usize = 2;

/// Each key, and what it does.
pub type Keys<'a> = &'a [(&'a str, &'a str)];

pub const QUIT: (&str, &str) = ("q", "quit");
/// The keys that every game and the editor have.
pub const SHARED_KEYS: Keys =
    &[("u", "undo"), ("U", "redo"), ("r", "restart"), ("l", "leave"), ("?", "help"), QUIT];

pub fn fits(window: Point) -> bool {
    window.x >= SMALLEST_WINDOW.x && window.y >= SMALLEST_WINDOW.y
}

/// The most that a board may take, beside a panel of this width.
pub fn room(canvas: &Canvas, panel_width: usize) -> Point {
    Point { x: canvas.size.x - panel_width - GAP, y: canvas.size.y - BAR_ROWS }
}

/// Centres a board and its panel. Gives the board's corner, and the panel.
pub fn arrange(canvas: &Canvas, board: Point, panel_width: usize) -> (Point, Panel) {
    let room = room(canvas, panel_width);
    let height = board.y.max(SMALLEST_WINDOW.y - BAR_ROWS);
    let spare = room.x - board.x;
    let corner = Point { x: spare / 2, y: 1 + (room.y - height) / 2 };
    let panel = Panel {
        at: corner.plus(board.x + GAP + spare.min(8) / 4, 0),
        width: panel_width,
        end: corner.y + height,
    };
    (corner.plus(0, (height - board.y) / 2), panel)
}

fn bar(canvas: &mut Canvas, y: usize, background: Colour) -> Point {
    canvas.fill(Point { x: 0, y }, Point { x: canvas.size.x, y: 1 }, background);
    Point { x: 1, y }
}

pub fn title(canvas: &mut Canvas, game: &str, level: &str, caption: &str, corner_text: &str) {
    let start = bar(canvas, 0, BAR);
    let after = canvas.text(start, game, YELLOW);
    let after = canvas.text(after.plus(2, 0), level, TEXT);
    canvas.text(after.plus(2, 0), caption, GREEN);
    let corner_text = format!("  {corner_text} ");
    canvas.text(Point { x: canvas.size.x - corner_text.len(), y: 0 }, &corner_text, DIM);
}

pub fn message(canvas: &mut Canvas, text: &str, colour: Colour) {
    let y = canvas.size.y - 2;
    bar(canvas, y, NIGHT);
    canvas.centred(y, text, colour);
}

pub fn key_bar(canvas: &mut Canvas, keys: Keys) {
    let y = canvas.size.y - 1;
    bar(canvas, y, BAR);
    key_row(canvas, y, keys);
}

pub fn key_row(canvas: &mut Canvas, y: usize, keys: Keys) {
    let width: usize = keys.iter().map(|(key, action)| key.len() + action.len() + 4).sum();
    let mut at = Point { x: (canvas.size.x + 3).saturating_sub(width) / 2, y };
    for (key, action) in keys {
        at = canvas.text(at, key, CYAN);
        at = canvas.text(at.plus(1, 0), action, TEXT).plus(3, 0);
    }
}

/// An empty box, centred from left to right. Gives the corner inside its border.
pub fn dialog(canvas: &mut Canvas, top: usize, size: Point, border: Colour) -> Point {
    let corner = Point { x: (canvas.size.x - size.x) / 2, y: top };
    canvas.fill(corner, size, border);
    canvas.fill(corner.plus(2, 1), Point { x: size.x - 4, y: size.y - 2 }, NIGHT);
    if canvas.is_plain() {
        for y in 0..size.y {
            let (end, middle) = if y == 0 || y == size.y - 1 { ("+", "-") } else { ("|", " ") };
            let line = format!("{end}{}{end}", middle.repeat(size.x - 2));
            canvas.text(corner.plus(0, y), &line, border);
        }
    }
    corner.plus(3, 1)
}

pub fn help(canvas: &mut Canvas, text: &str) {
    let between_bars = Point { x: canvas.size.x, y: canvas.size.y - BAR_ROWS };
    canvas.fill(Point { x: 0, y: 1 }, between_bars, NIGHT);
    let size = Point { x: 78, y: text.lines().count() + 2 };
    let corner = dialog(canvas, 1 + (between_bars.y - size.y) / 2, size, TRACK);
    for (y, line) in text.lines().enumerate() {
        let colour = if line == line.to_uppercase() { YELLOW } else { TEXT };
        canvas.text(corner.plus(0, y), line, colour);
    }
    message(canvas, "Press any key to go on.", DIM);
    key_bar(canvas, &[QUIT]);
}

/// Figures beside a board, written from the top down.
pub struct Panel {
    pub at: Point,
    width: usize,
    /// The row just below the panel.
    end: usize,
}

impl Panel {
    pub fn skip(&mut self) {
        self.at.y += 1;
    }

    pub fn line(&mut self, canvas: &mut Canvas, text: &str, colour: Colour) {
        canvas.text(self.at, text, colour);
        self.skip();
    }

    pub fn paragraph(&mut self, canvas: &mut Canvas, text: &str, colour: Colour) {
        for line in wrap(text, self.width - 1) {
            self.line(canvas, &line, colour);
        }
    }

    /// A line with a name at the left and its value at the right.
    pub fn figure(&mut self, canvas: &mut Canvas, name: &str, value: &str, colour: Colour) {
        let column = self.width.saturating_sub(value.len() + 1).max(name.len() + 1);
        canvas.text(self.at.plus(column, 0), value, colour);
        self.line(canvas, name, DIM);
    }

    /// A bar, such as the oxygen that is left. `share` goes from 0 to 1.
    pub fn gauge(&mut self, canvas: &mut Canvas, share: f64, colour: Colour) {
        let cells = self.width - 1;
        let full = ((share * cells as f64).ceil() as usize).min(cells);
        if canvas.is_plain() {
            canvas.text(self.at, &format!("{:.<cells$}", "#".repeat(full)), colour);
        } else {
            canvas.fill(self.at, Point { x: cells, y: 1 }, TRACK);
            canvas.fill(self.at, Point { x: full, y: 1 }, colour);
        }
        self.skip();
    }

    /// Lists the keys at the foot of the panel.
    pub fn keys(mut self, canvas: &mut Canvas, keys: Keys) {
        self.at.y = self.end - keys.len();
        let column = keys.iter().map(|(key, _)| key.len()).max().unwrap_or(0);
        for (key, action) in keys {
            canvas.text(self.at.plus(column + 2, 0), action, TEXT);
            self.line(canvas, key, CYAN);
        }
    }
}
