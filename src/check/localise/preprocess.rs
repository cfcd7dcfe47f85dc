//! Has the compiler's preprocessor deal with macros, `#if` and continued lines, and reads its output.

use std::fs;

use crate::check::run::builds::Build;
use crate::check::run::compiler::{Compiler, Header};
use crate::check::tokens::{Token, tokens};

/// Each file of the source after preprocessing, with `probes.h` before it.
pub fn preprocess(compiler: &Compiler, build: &Build) -> Option<Vec<Vec<u8>>> {
    let flags = format!("{} -E -w", build.dialect_flags.join(" "));
    let mut outputs = Vec::new();
    for (file, text) in build.source.texts().enumerate() {
        let mut alone = build.source.with_no_files().ok()?;
        fs::write(&alone.header, include_str!("probes.h")).ok()?;
        alone.add(build.source.name(file), text.into()).ok()?;
        let path = compiler.build(&alone, "preprocessed", &flags, Header::Included).ok()?.ok()?;
        outputs.push(fs::read(path).ok()?);
    }
    Some(outputs)
}

/// The code that came from the file itself and not from its headers, with the file's line numbers.
///
/// The preprocessor writes line markers such as `# 12 "game.c" 2`, which gives the next line the
/// number 12. A flag of 1 after the name means that a header begins, and 2 that one has ended.
pub fn own_tokens(preprocessed: &[u8]) -> Vec<Token> {
    let mut own = Vec::new();
    let mut open_headers = 0;
    let (mut marked_line, mut marked_number) = (1, 1);
    for token in tokens(preprocessed) {
        if let Some(directive) = token.text.strip_prefix('#') {
            let words = tokens(directive.as_bytes());
            let Some(number) = words.first().and_then(|word| word.text.parse().ok()) else {
                continue;
            };
            (marked_line, marked_number) = (token.line + 1, number);
            match words.get(2).map(|flag| flag.text.as_str()) {
                Some("1") => open_headers += 1,
                Some("2") => open_headers -= 1,
                _ => {}
            }
        } else if open_headers == 0 {
            own.push(Token { line: marked_number + token.line - marked_line, ..token });
        }
    }
    own
}

#[cfg(test)]
mod tests {
    use super::own_tokens;

    #[test]
    fn markers_give_the_lines_and_leave_out_the_headers() {
        let output = b"# 1 \"a 1.c\"\na\n# 1 \"b.h\" 1 3\nb\n# 3 \"a 1.c\" 2\n#pragma c\nd\n\
            # 4 \"a 1.c\" 3 4\ne\n";
        let found: Vec<_> = own_tokens(output).into_iter().map(|it| (it.line, it.text)).collect();
        assert_eq!(found, [(1, "a".into()), (4, "d".into()), (4, "e".into())]);
    }
}
