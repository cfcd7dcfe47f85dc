//! Turns a frame into the bytes that bring the terminal to it from the frame before.

use crate::play::draw::canvas::Canvas;
use crate::play::draw::colour::{Colour, Look};

/// A terminal that knows these shows the frame all at once; others ignore them.
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";
const INK: u8 = 38;
const PAPER: u8 = 48;

/// With no frame before, every cell is written. The screen is never cleared, so it cannot flicker.
pub fn changes(before: Option<&Canvas>, frame: &Canvas) -> String {
    let before = match before {
        Some(before) if before.size == frame.size => &before.cells[..],
        _ => &[],
    };
    let mut bytes = String::new();
    let (mut ink, mut paper) = (None, None);
    let mut cursor = None;
    for (index, cell) in frame.cells.iter().enumerate() {
        if before.get(index) == Some(cell) {
            continue;
        }
        let (x, y) = (index % frame.size.x, index / frame.size.x);
        if cursor != Some(index) || x == 0 {
            bytes += &format!("\x1b[{};{}H", y + 1, x + 1);
        }
        if cell.sign != ' ' && ink.replace(cell.ink) != Some(cell.ink) {
            bytes += &select(INK, cell.ink, frame.look);
        }
        if paper.replace(cell.paper) != Some(cell.paper) {
            bytes += &select(PAPER, cell.paper, frame.look);
        }
        bytes.push(cell.sign);
        cursor = Some(index + 1);
    }
    if bytes.is_empty() { bytes } else { format!("{BEGIN_FRAME}{bytes}{END_FRAME}") }
}

fn select(role: u8, colour: Colour, look: Look) -> String {
    match look {
        Look::Plain => String::new(),
        Look::Colours256 => format!("\x1b[{role};5;{}m", colour.index()),
        Look::TrueColour => format!("\x1b[{role};2;{};{};{}m", colour.0, colour.1, colour.2),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::draw::canvas::Point;

    #[test]
    fn only_what_changed_is_written_in_the_terminals_colours() {
        for (look, colours) in [
            (Look::Plain, ""),
            (Look::Colours256, "\x1b[38;5;196m\x1b[48;5;233m"),
            (Look::TrueColour, "\x1b[38;2;255;0;0m\x1b[48;2;14;16;26m"),
        ] {
            let [before, mut after] = [0, 1].map(|_| Canvas::new(Point { x: 9, y: 4 }, look));
            assert_eq!(changes(Some(&before), &after), "");
            after.text(Point { x: 6, y: 1 }, "a\x1b月 off the edge", Colour(255, 0, 0));
            assert_eq!(
                changes(Some(&before), &after),
                format!("{BEGIN_FRAME}\x1b[2;7H{colours}a??{END_FRAME}")
            );
        }
    }
}
