//! Splits C into tokens, only as finely as `outline.rs` needs.

use std::ops::Range;

pub struct Token {
    /// A word, a literal with its quotes, a whole preprocessor line, or an operator.
    pub text: String,
    pub bytes: Range<usize>,
    pub line: usize,
}

/// Leaves out white space and comments.
pub fn tokens(source: &[u8]) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut start = 0;
    let mut line = 1;
    while start < source.len() {
        let rest = &source[start..];
        let piece = &rest[..length_of_first(rest)];
        let is_comment = piece.starts_with(b"//") || piece.starts_with(b"/*");
        let end = start + piece.len();
        if !is_comment && !piece[0].is_ascii_whitespace() {
            let text = String::from_utf8_lossy(piece).into_owned();
            tokens.push(Token { text, bytes: start..end, line });
        }
        line += piece.iter().filter(|&&byte| byte == b'\n').count();
        start = end;
    }
    tokens
}

fn length_of_first(text: &[u8]) -> usize {
    match text {
        [b'/', b'*', rest @ ..] => {
            rest.windows(2).position(|pair| pair == b"*/").map_or(text.len(), |end| end + 4)
        }
        [b'/', b'/', ..] | [b'#', ..] => length_through(text, b'\n'),
        [quote @ (b'"' | b'\''), ..] => length_through(text, *quote),
        [b'-', b'>', ..] | [b'&', b'&', ..] | [b'|', b'|', ..] => 2,
        _ => text.iter().take_while(|&&byte| is_in_word(byte)).count().max(1),
    }
}

/// The length up to and including the next `end`, or line end, that no backslash escapes.
fn length_through(text: &[u8], end: u8) -> usize {
    let mut index = 1;
    while index < text.len() && text[index] != end && text[index] != b'\n' {
        index += if text[index] == b'\\' { 2 } else { 1 };
    }
    text.len().min(index + 1)
}

pub fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

#[cfg(test)]
mod tests {
    use super::tokens;

    #[test]
    fn comments_literals_and_directives_hide_what_is_in_them() {
        let source = b"a_1/* ;\n*/'\\''// {\n#define B \\\n }\n\"\\\";//\";";
        let found: Vec<_> = tokens(source).into_iter().map(|it| (it.line, it.text)).collect();
        let expected =
            [(1, "a_1"), (2, r"'\''"), (3, "#define B \\\n }\n"), (5, r#""\";//""#), (5, ";")];
        assert_eq!(found, expected.map(|(line, text)| (line, text.to_owned())));
    }
}
