//! Turns a frame into the bytes that bring the terminal to it from the frame before.

use crate::play::draw::canvas::{COVERED, Canvas, Cell, LOWER_HALF};
use crate::play::draw::colour::{Colour, Look};

/// A terminal that knows these shows the frame all at once; others ignore them.
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";
const INK: u8 = 38;
const PAPER: u8 = 48;
/// Of the 16 colours, those from here up are bright.
const BRIGHT: u8 = 8;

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
        if before.get(index) == Some(cell) || cell.sign == COVERED {
            continue;
        }
        let (x, y) = (index % frame.size.x, index / frame.size.x);
        if cursor != Some(index) || x == 0 {
            bytes += &format!("\x1b[{};{}H", y + 1, x + 1);
        }
        let (sign, next_ink, next_paper) = spell(*cell, frame.look);
        if sign != ' ' && ink.replace(next_ink) != Some(next_ink) {
            bytes += &next_ink.select(INK);
        }
        if paper.replace(next_paper) != Some(next_paper) {
            bytes += &next_paper.select(PAPER);
        }
        bytes.push(sign);
        // Terminals differ on the width of a character from a name, so its row must not rest on it.
        cursor = (cell.sign.is_ascii() || cell.sign == LOWER_HALF).then_some(index + 1);
    }
    if bytes.is_empty() { bytes } else { format!("{BEGIN_FRAME}{bytes}{END_FRAME}") }
}

/// A colour as the terminal has it.
#[derive(Clone, Copy, PartialEq)]
enum Paint {
    None,
    Of16(u8),
    Of256(u8),
    True(Colour),
}

impl Paint {
    fn select(self, role: u8) -> String {
        match self {
            Paint::None => String::new(),
            Paint::Of16(index @ ..BRIGHT) => format!("\x1b[{}m", role - 8 + index),
            Paint::Of16(index) => format!("\x1b[{}m", 90 + index - BRIGHT),
            Paint::Of256(index) => format!("\x1b[{role};5;{index}m"),
            Paint::True(Colour(red, green, blue)) => format!("\x1b[{role};2;{red};{green};{blue}m"),
        }
    }
}

/// The sign, ink and paper that show a cell.
fn spell(cell: Cell, look: Look) -> (char, Paint, Paint) {
    let Cell { sign, ink, paper } = cell;
    match look {
        Look::Ascii | Look::Plain => (sign, Paint::None, Paint::None),
        Look::Colours16 => {
            let (sign, ink, paper) = on_dim_paper(sign, ink.basic_index(), paper.basic_index());
            (sign, Paint::Of16(ink), Paint::Of16(paper))
        }
        Look::Colours256 => (sign, Paint::Of256(ink.index()), Paint::Of256(paper.index())),
        Look::TrueColour => (sign, Paint::True(ink), Paint::True(paper)),
    }
}

/// The Linux console has bright inks but no bright papers.
fn on_dim_paper(sign: char, ink: u8, paper: u8) -> (char, u8, u8) {
    let dim = paper % BRIGHT;
    match sign {
        ' ' | LOWER_HALF if paper >= BRIGHT && ink == paper => ('█', ink, 0),
        LOWER_HALF if paper >= BRIGHT => ('▀', paper, ink % BRIGHT),
        ' ' | LOWER_HALF => (sign, ink, dim),
        // Text must not vanish into its paper.
        _ if ink == dim => (sign, if dim == 0 { BRIGHT } else { 0 }, dim),
        _ => (sign, ink, dim),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::draw::canvas::Point;
    use crate::play::draw::colour::TEXT;

    #[test]
    fn only_what_changed_is_written_in_the_terminals_colours() {
        for (look, colours) in [
            (Look::Plain, ""),
            (Look::Colours16, "\x1b[91m\x1b[40m"),
            (Look::Colours256, "\x1b[38;5;196m\x1b[48;5;233m"),
            (Look::TrueColour, "\x1b[38;2;255;0;0m\x1b[48;2;14;16;26m"),
        ] {
            let [before, mut after] = [0, 1].map(|_| Canvas::new(Point { x: 9, y: 4 }, look));
            assert_eq!(changes(Some(&before), &after), "");
            after.text(Point { x: 6, y: 1 }, "a\x1b off the edge", Colour(255, 0, 0));
            assert_eq!(
                changes(Some(&before), &after),
                format!("{BEGIN_FRAME}\x1b[2;7H{colours}a\\x{END_FRAME}")
            );
        }
    }

    #[test]
    fn a_wide_character_is_written_once_and_rubbed_out_whole() {
        let [blank, mut wide, mut spoilt] =
            [0; 3].map(|_| Canvas::new(Point { x: 5, y: 1 }, Look::Plain));
        for canvas in [&mut wide, &mut spoilt] {
            canvas.text(Point::default(), "月ab球", TEXT);
        }
        spoilt.text(Point { x: 1, y: 0 }, "x", TEXT);
        assert!(changes(Some(&blank), &wide).contains("\x1b[1;1H月\x1b[1;3Hab\x1b[?"));
        assert!(changes(Some(&wide), &spoilt).contains("\x1b[1;1H x\x1b[?"));
    }
}
