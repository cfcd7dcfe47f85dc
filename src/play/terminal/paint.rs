//! Turns a frame into the bytes that bring the terminal to it from the frame before.

use crate::play::draw::canvas::{COVERED, Canvas, Cell, LOWER_HALF};
use crate::play::draw::colour::{Colour, ColourMode};

/// A terminal that knows these shows the frame all at once; others ignore them.
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";
const FOREGROUND: u8 = 38;
const BACKGROUND: u8 = 48;
/// Of the 16 colours, those from here up are bright.
const BRIGHT: u8 = 8;

/// With no frame before, every cell is written. The screen is never cleared, so it cannot flicker.
pub fn changes(before: Option<&Canvas>, frame: &Canvas) -> String {
    let before = match before {
        Some(before) if before.size == frame.size => &before.cells[..],
        _ => &[],
    };
    let mut bytes = String::new();
    // The terminal's current colours and cursor, once we have set them.
    let mut foreground = String::new();
    let mut background = String::new();
    let mut cursor = None;
    for (index, cell) in frame.cells.iter().enumerate() {
        if before.get(index) == Some(cell) || cell.character == COVERED {
            continue;
        }
        let x = index % frame.size.x;
        let y = index / frame.size.x;
        if cursor != Some(index) || x == 0 {
            bytes += &format!("\x1b[{};{}H", y + 1, x + 1);
        }
        let next = paint_cell(*cell, frame.colour_mode);
        if next.character != ' ' && next.foreground != foreground {
            foreground = next.foreground;
            bytes += &foreground;
        }
        if next.background != background {
            background = next.background;
            bytes += &background;
        }
        bytes.push(next.character);
        // Terminals disagree on the width of other characters, so set the cursor again after one.
        cursor = (cell.character.is_ascii() || cell.character == LOWER_HALF).then_some(index + 1);
    }
    if bytes.is_empty() { bytes } else { format!("{BEGIN_FRAME}{bytes}{END_FRAME}") }
}

/// A cell as the terminal can show it. Each colour is the escape sequence that selects it.
struct PaintedCell {
    character: char,
    foreground: String,
    background: String,
}

fn paint_cell(cell: Cell, colour_mode: ColourMode) -> PaintedCell {
    let Cell { character, foreground, background } = cell;
    let select: fn(u8, Colour) -> String = match colour_mode {
        ColourMode::Ascii | ColourMode::Plain => |_, _| String::new(),
        ColourMode::Colours16 => {
            return in_16_colours(character, foreground.basic_index(), background.basic_index());
        }
        ColourMode::Colours256 => |role, colour| format!("\x1b[{role};5;{}m", colour.index()),
        ColourMode::TrueColour => {
            |role, Colour(red, green, blue)| format!("\x1b[{role};2;{red};{green};{blue}m")
        }
    };
    let foreground = select(FOREGROUND, foreground);
    PaintedCell { character, foreground, background: select(BACKGROUND, background) }
}

/// The Linux console has no bright backgrounds, so a bright pixel is drawn as a foreground block.
fn in_16_colours(character: char, foreground: u8, background: u8) -> PaintedCell {
    // The codes of the foregrounds count from 30, of the bright ones from 90, and of the
    // backgrounds from 40.
    let painted = |character, foreground: u8, background: u8| PaintedCell {
        character,
        foreground: format!(
            "\x1b[{}m",
            foreground % BRIGHT + if foreground < BRIGHT { 30 } else { 90 }
        ),
        background: format!("\x1b[{}m", 40 + background),
    };
    let dim = background % BRIGHT;
    match character {
        ' ' | LOWER_HALF if background >= BRIGHT && foreground == background => {
            painted('█', foreground, 0)
        }
        LOWER_HALF if background >= BRIGHT => painted('▀', background, foreground % BRIGHT),
        ' ' | LOWER_HALF => painted(character, foreground, dim),
        // Text must not vanish into its background.
        _ if foreground == dim => painted(character, if dim == 0 { BRIGHT } else { 0 }, dim),
        _ => painted(character, foreground, dim),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::draw::canvas::Point;
    use crate::play::draw::colour::TEXT;

    #[test]
    fn only_what_changed_is_written_in_the_terminals_colours() {
        for (colour_mode, colours) in [
            (ColourMode::Plain, ""),
            (ColourMode::Colours16, "\x1b[91m\x1b[40m"),
            (ColourMode::Colours256, "\x1b[38;5;196m\x1b[48;5;233m"),
            (ColourMode::TrueColour, "\x1b[38;2;255;0;0m\x1b[48;2;14;16;26m"),
        ] {
            let [before, mut after] =
                [0, 1].map(|_| Canvas::new(Point { x: 9, y: 4 }, colour_mode));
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
            [0; 3].map(|_| Canvas::new(Point { x: 5, y: 1 }, ColourMode::Plain));
        for canvas in [&mut wide, &mut spoilt] {
            canvas.text(Point::default(), "月ab球", TEXT);
        }
        spoilt.text(Point { x: 1, y: 0 }, "x", TEXT);
        assert!(changes(Some(&blank), &wide).contains("\x1b[1;1H月\x1b[1;3Hab\x1b[?"));
        assert!(changes(Some(&wide), &spoilt).contains("\x1b[1;1H x\x1b[?"));
    }
}
