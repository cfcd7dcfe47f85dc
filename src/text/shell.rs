//! Commands that we print for people to paste, into `sh` or into PowerShell.

use std::ffi::OsStr;

use super::escape;
use crate::sys::SHELL_IS_POWERSHELL;

/// One word of a command, in quotes only if it needs them.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    if SHELL_IS_POWERSHELL {
        powershell_word(&word.as_ref().to_string_lossy())
    } else {
        sh_word(word.as_ref().as_encoded_bytes())
    }
}

/// The command that runs a program with its arguments.
pub fn command(words: &[impl AsRef<OsStr>]) -> String {
    let line = words.iter().map(shell_word).collect::<Vec<_>>().join(" ");
    // Without the `&`, PowerShell prints a quoted name instead of running it.
    if SHELL_IS_POWERSHELL && line.starts_with(['\'', '"']) { format!("& {line}") } else { line }
}

/// The command, with a file as its stdin.
pub fn with_stdin_file(command: &str, file: impl AsRef<OsStr>) -> String {
    if SHELL_IS_POWERSHELL {
        format!("Get-Content -LiteralPath {} | {command}", shell_word(file))
    } else {
        format!("{command} < {}", shell_word(file))
    }
}

/// The command, with this text as its stdin.
pub fn with_stdin_text(command: &str, text: &str) -> String {
    if SHELL_IS_POWERSHELL {
        let lines: Vec<_> = text.lines().map(powershell_string).collect();
        format!("@({}) | {command}", lines.join(","))
    } else {
        format!("{} | {command}", printf(text.as_bytes()))
    }
}

/// Puts this text in a temporary file, for `with_saved_input`. Unlike a pipe, that can be rewound.
pub fn save_input(text: &str) -> String {
    if SHELL_IS_POWERSHELL {
        return String::new();
    }
    format!(r#"input=$(mktemp); {} > "$input"; "#, printf(text.as_bytes()))
}

/// The command, with the text that `save_input` was given. PowerShell can only give it as a pipe.
pub fn with_saved_input(command: &str, text: &str) -> String {
    if SHELL_IS_POWERSHELL {
        with_stdin_text(command, text)
    } else {
        format!(r#"{command} < "$input""#)
    }
}

/// Shows the lines in which the outputs of two commands differ.
pub fn diff(right: &str, theirs: &str) -> String {
    if SHELL_IS_POWERSHELL {
        format!("Compare-Object -CaseSensitive -SyncWindow 0 @({right}) @({theirs})")
    } else {
        format!(r#"right=$(mktemp); {right} > "$right"; {theirs} | diff "$right" -"#)
    }
}

/// The commands, in a shell of their own that has these limits, each a flag of `ulimit` and its
/// value. PowerShell has no such limits.
pub fn with_limits(commands: &str, limits: &[(char, u64)]) -> String {
    if SHELL_IS_POWERSHELL {
        return commands.to_owned();
    }
    let limits = limits.iter().map(|(flag, value)| format!("ulimit -{flag} {value}; "));
    format!("({}{commands})", limits.collect::<String>())
}

/// The second runs if the first succeeds. The PowerShell that comes with Windows has no `&&`.
pub fn and_then(first: &str, second: &str) -> String {
    if SHELL_IS_POWERSHELL {
        format!("{first}; if ($LASTEXITCODE -eq 0) {{ {second} }}")
    } else {
        format!("{first} && {second}")
    }
}

pub fn first_lines(command: &str, lines: usize) -> String {
    let first = if SHELL_IS_POWERSHELL { "Select-Object -First" } else { "head -n" };
    format!("{command} | {first} {lines}")
}

/// The command, with its stdout and stderr cut to about this many bytes.
pub fn cut_short(command: &str, bytes: usize) -> String {
    if SHELL_IS_POWERSHELL {
        const USUAL_LINE: usize = 40;
        first_lines(&format!("{command} 2>&1"), bytes / USUAL_LINE)
    } else {
        format!("{command} 2>&1 | head -c {bytes}")
    }
}

fn powershell_word(word: &str) -> String {
    let is_plain =
        |character: char| character.is_ascii_alphanumeric() || r"./\:_-".contains(character);
    let is_bare = !word.is_empty() && !word.starts_with('-') && word.chars().all(is_plain);
    if is_bare { word.to_owned() } else { powershell_string(word) }
}

fn powershell_string(text: &str) -> String {
    // PowerShell treats curly quotes as quotes too.
    if escape(text) == text && !text.contains(['‘', '’', '‚', '‛']) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    // In double quotes, `$([char]N)` stands for any UTF-16 code unit.
    let escape_unit = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') if !b"\"$`".contains(&byte) => char::from(byte).to_string(),
        _ => format!("$([char]{unit})"),
    };
    format!("\"{}\"", text.encode_utf16().map(escape_unit).collect::<String>())
}

fn sh_word(bytes: &[u8]) -> String {
    let text = escape(bytes);
    // Any other word with `=` could be taken for an assignment.
    let plain_marks: &[u8] = if bytes.starts_with(b"-") { b"./_-,=" } else { b"./_-" };
    if text.as_bytes() != bytes {
        // Some bytes are unsafe to show, so the shell gets them from `printf`.
        format!("\"$({})\"", printf(bytes))
    } else if !bytes.is_empty()
        && bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || plain_marks.contains(byte))
    {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// A command that prints these bytes.
fn printf(bytes: &[u8]) -> String {
    let mut format = String::new();
    for &byte in bytes {
        match byte {
            b'\n' => format += r"\n",
            b'%' | b'\\' | b'\'' | ..b' ' | 0x7F.. => format += &format!("\\{byte:03o}"),
            _ => format.push(byte.into()),
        }
    }
    format!("printf {}'{format}'", if bytes.starts_with(b"-") { "-- " } else { "" })
}

#[cfg(test)]
mod tests {
    use super::powershell_word;

    #[test]
    fn powershell_takes_each_word_literally() {
        for (word, quoted) in [
            (r".\moon.exe", r".\moon.exe"),
            ("", "''"),
            ("-a.b", "'-a.b'"),
            ("zoe's $5", "'zoe''s $5'"),
            ("zoe’s $5", r#""zoe$([char]8217)s $([char]36)5""#),
            ("a\x1bb", r#""a$([char]27)b""#),
        ] {
            assert_eq!(powershell_word(word), quoted);
        }
    }
}
