//! How many columns of a terminal a text takes.

use super::escape;

/// The emoji among the older symbols, which are outside the wide blocks.
const WIDE_SYMBOLS: &str = "⌚⌛⏰⏳☔☕⚓⚡⚪⚫⚽⚾⛄⛅⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❓❗⬛⬜⭐⭕";

/// The wide blocks are East Asian scripts and emoji. A rare character may be misjudged.
pub fn character_width(character: char) -> usize {
    match u32::from(character) {
        0x300..=0x36F => 0, // combining accents
        0x1100..=0x115F
        | 0x2E80..=0xA4CF
        | 0xAC00..=0xD7A3
        | 0xF900..=0xFAFF
        | 0xFE30..=0xFE6F
        | 0xFF01..=0xFF60
        | 0xFFE0..=0xFFE6
        | 0x1F300..=0x1FAFF
        | 0x20000..=0x3FFFD => 2,
        _ if WIDE_SYMBOLS.contains(character) => 2,
        _ => 1,
    }
}

/// The width of the text once it is escaped.
pub fn width(text: &str) -> usize {
    escape(text).chars().map(character_width).sum()
}

/// Escapes the text, and cuts or pads it to exactly this many columns.
pub fn fit(text: &str, columns: usize) -> String {
    let mut fitted = String::new();
    let mut columns_left = columns;
    for character in escape(text).chars() {
        let Some(rest) = columns_left.checked_sub(character_width(character)) else { break };
        fitted.push(character);
        columns_left = rest;
    }
    fitted + &" ".repeat(columns_left)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_character_takes_two_columns_and_is_never_split() {
        assert_eq!(
            ["é", "e\u{301}", "月", "달", "🚀", "⭐", "\u{202e}"].map(width),
            [1, 1, 2, 2, 2, 2, 8]
        );
        assert_eq!([3, 4, 6].map(|columns| fit("月球a", columns)), ["月 ", "月球", "月球a "]);
    }
}
