//! Words for shell commands that we print for people to paste.

use std::ffi::OsStr;

use super::escape;

/// Quoted only if it must be.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    let bytes = word.as_ref().as_encoded_bytes();
    let text = escape(bytes);
    if text.as_bytes() != bytes {
        format!("\"$({})\"", printf(bytes))
    } else if !bytes.is_empty()
        && bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || b"./_-".contains(byte))
    {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// A command that prints these bytes.
pub fn printf(bytes: &[u8]) -> String {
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
