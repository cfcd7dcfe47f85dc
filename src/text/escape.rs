//! Makes bytes from a user's file or program safe to print: no control code reaches the terminal.

const LONGEST_QUOTE: usize = 40;

/// Spells out control characters, invisible ones, and bytes that are not UTF-8.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match u8::try_from(character) {
                Ok(b' '..=b'~') => shown.push(character),
                Ok(byte @ 0..=0x7F) => shown.extend(byte.escape_ascii().map(char::from)),
                // A combining accent is harmless, though `escape_debug` would spell it out.
                _ if matches!(character, '\u{300}'..='\u{36F}') => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

/// Escaped, in quotes, and cut short if it is long.
pub fn quote(bytes: impl AsRef<[u8]>) -> String {
    let shown = escape(bytes);
    match shown.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("\"{}\"...", &shown[..end]),
        None => format!("\"{shown}\""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_cannot_be_seen_is_spelt_out() {
        assert_eq!(escape("/|\\ \"é\" 月"), "/|\\ \"é\" 月");
        assert_eq!(escape(b"\x1b[2J\t\n\x7f\xff"), r"\x1b[2J\t\n\x7f\xff");
        assert_eq!(escape("\u{9b}\u{202e}\u{a0}"), r"\u{9b}\u{202e}\u{a0}");
    }

    #[test]
    fn a_long_quote_is_cut() {
        assert_eq!(quote("é".repeat(41)), format!("\"{}\"...", "é".repeat(40)));
    }
}
