//! Tells a person's words from the game's input, a line at a time.

use crate::text::is_space;

/// The game's letters. Capitals count too: `WASD` is a typing mistake, not a sentence.
const COMMAND_LETTERS: &str = "wasdmhjtq";
/// The commands' letters, and those of the set-up.
const ALL_LETTERS: &str = "wasdmhjtqcrb";

/// Gives the part of a line that is input.
pub type Part = fn(&[u8]) -> &[u8];

/// A recording may have millions, so they are never collected.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n')
}

/// What would be played of each line, if it were in the set-up. That is nothing of the title: all
/// before the first line that starts with a number.
pub fn set_up_parts(written: &[u8], part: Part) -> impl Iterator<Item = &[u8]> {
    let title_lines = lines(written).map(part).position(starts_with_number).unwrap_or(0);
    let parts = lines(written).map(part).enumerate();
    parts.map(move |(index, part)| if index < title_lines { &[] } else { part })
}

fn starts_with_number(line: &[u8]) -> bool {
    let start = line.iter().take_while(|&&byte| is_space(byte)).count();
    matches!(line[start..], [b'0'..=b'9', ..] | [b'+' | b'-', b'0'..=b'9', ..])
}

/// A line of the set-up without its comment, or nothing if it is prose.
pub fn set_up_part(line: &[u8]) -> &[u8] {
    if !has_stray_byte(line) {
        return line;
    }
    let line = before_comment(line);
    let begins_as_input = match line.trim_ascii_start() {
        [b'c' | b'r' | b'R' | b'q' | b'B', next, ..] => !next.is_ascii_alphabetic(),
        [first, ..] => first.is_ascii_digit(),
        [] => true,
    };
    if !begins_as_input && is_prose(line, ALL_LETTERS) { &[] } else { line }
}

/// A line of commands without its comment, or nothing if it is prose. Here a `#` with no words
/// after it is an unknown command, not a comment.
pub fn command_part(line: &[u8]) -> &[u8] {
    if !has_stray_byte(line) {
        return line;
    }
    let before = before_comment(line);
    let has_words = line[before.len()..].iter().any(u8::is_ascii_alphanumeric);
    let line = if has_words { before } else { line };
    if is_prose(line, COMMAND_LETTERS) { &[] } else { line }
}

/// The line that ends the set-up, without any prose after its last number.
pub fn last_answer_part(line: &[u8]) -> &[u8] {
    let numbers_end = line.iter().rposition(u8::is_ascii_digit).map_or(0, |last| last + 1);
    &line[..numbers_end + command_part(&line[numbers_end..]).len()]
}

/// Whether something in it belongs to no command. A comment or prose always has such a byte, so
/// this is also a quick way past the millions of lines of a long recording.
pub fn has_stray_byte(line: &[u8]) -> bool {
    let is_known = |&byte: &u8| {
        is_space(byte)
            || matches!(byte, b'0'..=b'9' | b'+' | b'-')
            || COMMAND_LETTERS.bytes().any(|letter| letter == byte)
    };
    !line.iter().all(is_known)
}

pub fn is_comment(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"#")
}

fn before_comment(line: &[u8]) -> &[u8] {
    let starts_comment =
        |&at: &usize| line[at] == b'#' && (at == 0 || line[at - 1].is_ascii_whitespace());
    &line[..(0..line.len()).find(starts_comment).unwrap_or(line.len())]
}

/// A line is prose if its words hold two different letters that are not among `letters`.
/// One such letter could be a typing mistake. A letter that stands alone is not a word.
fn is_prose(line: &[u8], letters: &str) -> bool {
    let line = String::from_utf8_lossy(line);
    let words = line.split(|character: char| !character.is_alphabetic());
    let mut foreign = words
        .filter(|word| word.chars().nth(1).is_some())
        .flat_map(str::chars)
        .filter(|letter| !letters.contains(letter.to_ascii_lowercase()));
    foreign.next().is_some_and(|first| foreign.any(|letter| letter != first))
}
