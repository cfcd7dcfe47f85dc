//! Splits C into tokens, only as finely as it takes to find statements, `main` and `#include`.

use std::iter;
use std::ops::Range;
use std::path::PathBuf;

pub struct Token {
    /// A word, a literal with its quotes, a whole preprocessor line, or an operator.
    pub text: String,
    pub bytes: Range<usize>,
    pub line: usize,
}

pub fn tokens(source: &[u8]) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut line = 1;
    let mut counted = 0;
    for bytes in ranges(source) {
        line += source[counted..bytes.start].iter().filter(|&&byte| byte == b'\n').count();
        counted = bytes.start;
        let text = String::from_utf8_lossy(&source[bytes.clone()]).into_owned();
        tokens.push(Token { text, bytes, line });
    }
    tokens
}

/// Only the text of each token, which is quicker to find.
pub fn pieces(source: &[u8]) -> impl Iterator<Item = &[u8]> {
    ranges(source).map(|bytes| &source[bytes])
}

/// Leaves out white space, comments, and code inside `#if 0`.
pub fn ranges(source: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    // How many `#if`s are open, counting from the `#if 0`.
    let mut disabled = 0;
    iter::from_fn(move || {
        loop {
            let rest = source[end..].trim_ascii_start();
            if rest.is_empty() {
                return None;
            }
            let start = source.len() - rest.len();
            end = start + length_of_first(rest);
            match directive(&source[start..end])[..] {
                [b"if", b"0"] => disabled += 1,
                [b"if" | b"ifdef" | b"ifndef", ..] if disabled > 0 => disabled += 1,
                [b"else" | b"elif", ..] if disabled == 1 => disabled = 0,
                [b"endif", ..] if disabled > 0 => disabled -= 1,
                _ if disabled > 0 || rest.starts_with(b"//") || rest.starts_with(b"/*") => {}
                _ => return Some(start..end),
            }
        }
    })
}

/// The name in the token, if that is an `#include "..."`.
pub fn included_name(token: &[u8]) -> Option<PathBuf> {
    let rest = token.strip_prefix(b"#")?.trim_ascii_start().strip_prefix(b"include")?;
    let quoted = rest.trim_ascii_start().strip_prefix(b"\"")?;
    Some(String::from_utf8_lossy(quoted).split('"').next()?.into())
}

/// The first words of a preprocessor line. Empty for any other token.
fn directive(token: &[u8]) -> Vec<&[u8]> {
    let line = token.strip_prefix(b"#").unwrap_or_default();
    let code = line.split(|&byte| byte == b'/').next().unwrap_or_default();
    code.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).take(3).collect()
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

    #[test]
    fn code_that_is_switched_off_is_left_out() {
        let source = b"a\n# if 0 // old\nit's {\n#ifdef B\n#else\nb\n#endif\nc\n#else\nd\n#if 0\ne\n#endif\nf";
        assert_eq!(Vec::from_iter(super::pieces(source)), [b"a", b"d", b"f"]);
    }
}
