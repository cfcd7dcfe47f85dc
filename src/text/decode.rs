//! Turns a file's bytes into UTF-8 with no byte-order mark, and with `\n` line ends.

use std::mem;

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, or anything else without a mark: the bytes pass as they are.
    Bytes,
    /// With the function that joins two bytes in the file's byte order.
    Utf16(fn([u8; 2]) -> u16),
}

const BYTE_ORDER_MARKS: [(&[u8], Encoding); 3] = [
    (b"\xEF\xBB\xBF", Encoding::Bytes),
    (b"\xFF\xFE", Encoding::Utf16(u16::from_le_bytes)),
    (b"\xFE\xFF", Encoding::Utf16(u16::from_be_bytes)),
];

/// Decodes a stream chunk by chunk, wherever the chunks happen to be cut.
#[derive(Default)]
pub struct Decoder {
    encoding: Option<Encoding>,
    /// The start of a mark or of a character, whose rest is still to come.
    pending: Vec<u8>,
    after_carriage_return: bool,
}

impl Decoder {
    /// An empty chunk is the end of the stream.
    pub fn decode(&mut self, chunk: &[u8]) -> Vec<u8> {
        let ended = chunk.is_empty();
        self.pending.extend_from_slice(chunk);
        if self.encoding.is_none() {
            self.encoding = self.take_mark(ended);
        }
        let mut text = match self.encoding {
            None => Vec::new(),
            Some(Encoding::Bytes) => mem::take(&mut self.pending),
            Some(Encoding::Utf16(to_code_unit)) => {
                self.take_utf16(to_code_unit, ended).into_bytes()
            }
        };
        self.unify_line_ends(&mut text);
        text
    }

    /// Removes any byte-order mark, and returns the encoding. Returns `None` while too few bytes
    /// have come to tell.
    fn take_mark(&mut self, ended: bool) -> Option<Encoding> {
        for (mark, encoding) in BYTE_ORDER_MARKS {
            if self.pending.starts_with(mark) {
                self.pending.drain(..mark.len());
                return Some(encoding);
            }
            if mark.starts_with(&self.pending) && !ended {
                return None;
            }
        }
        Some(Encoding::Bytes)
    }

    fn take_utf16(&mut self, to_code_unit: fn([u8; 2]) -> u16, ended: bool) -> String {
        let mut units: Vec<_> =
            self.pending.chunks_exact(2).map(|pair| to_code_unit([pair[0], pair[1]])).collect();
        if matches!(units.last(), Some(0xD800..=0xDBFF)) && !ended {
            units.pop(); // the first half of a surrogate pair waits for the second
        }
        self.pending.drain(..units.len() * 2);
        let mut text = String::from_utf16_lossy(&units);
        if ended && !self.pending.is_empty() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        text
    }

    /// Turns each `\r\n`, and each lone `\r`, into `\n`.
    fn unify_line_ends(&mut self, text: &mut Vec<u8>) {
        if !self.after_carriage_return && !text.contains(&b'\r') {
            return;
        }
        text.retain_mut(|byte| {
            let ends_crlf = self.after_carriage_return && *byte == b'\n';
            self.after_carriage_return = *byte == b'\r';
            if self.after_carriage_return {
                *byte = b'\n';
            }
            !ends_crlf
        });
    }
}

/// Decodes text that begins with a byte-order mark, and leaves any other as it is.
pub fn decode_marked(bytes: Vec<u8>) -> Vec<u8> {
    let mut decoder = Decoder::default();
    for (mark, _) in BYTE_ORDER_MARKS {
        if bytes.starts_with(mark) {
            return [decoder.decode(&bytes), decoder.decode(&[])].concat();
        }
    }
    bytes
}

/// Bytes 0x80 to 0x9F of Windows-1252. Its other bytes are the first 256 of Unicode.
const WINDOWS_CHARACTERS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Bytes that are not UTF-8 are read as Windows-1252, in which Excel saves a plain CSV file.
pub fn to_string(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| error.into_bytes().into_iter().map(from_windows).collect())
}

fn from_windows(byte: u8) -> char {
    WINDOWS_CHARACTERS.chars().nth(byte.wrapping_sub(0x80).into()).unwrap_or(byte.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode_in_chunks(bytes: &[u8], size: usize) -> Vec<u8> {
        let mut decoder = Decoder::default();
        let chunks = bytes.chunks(size).chain([&[][..]]);
        chunks.flat_map(|chunk| decoder.decode(chunk)).collect()
    }

    #[test]
    fn every_saved_form_decodes_alike_however_it_is_cut() {
        let saved = "\u{feff}é\r\n🌕\rb\n\r\n";
        let forms: [Vec<u8>; 4] = [
            saved.as_bytes()[3..].to_vec(),
            saved.into(),
            saved.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            saved.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for form in forms {
            for size in 1..=form.len() {
                assert_eq!(decode_in_chunks(&form, size), "é\n🌕\nb\n\n".as_bytes());
            }
        }
    }

    #[test]
    fn broken_ends_are_not_lost() {
        assert_eq!(decode_in_chunks(b"\xEF\xBB", 1), b"\xEF\xBB");
        assert_eq!(decode_in_chunks(b"\xFF\xFEa\0b", 1), "a\u{fffd}".as_bytes());
        assert_eq!(decode_in_chunks(b"\xFF\xFE\x00\xD8", 1), "\u{fffd}".as_bytes());
    }

    #[test]
    fn one_typed_byte_is_not_held_back() {
        assert_eq!(Decoder::default().decode(b"4"), b"4");
    }
}
