//! Decodes the terminal's bytes into keys and clicks, however they are split across reads.

use std::str;
use std::time::Duration;

use crate::direction::Direction;
use crate::play::draw::canvas::Point;

const ESCAPE: u8 = 0x1B;
/// Longer than any sequence that we understand.
const LONGEST_KEPT: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Char(char),
    Arrow(Direction),
    Enter,
    Backspace,
    Escape,
    PageUp,
    PageDown,
    Home,
    End,
    WheelUp,
    WheelDown,
    /// A key that no screen has a use for, such as Tab or F1.
    Other,
    Click(Point),
    Drag(Point),
    Interrupt,
    Suspend,
}

impl Key {
    pub fn direction(self) -> Option<Direction> {
        match self {
            Key::Arrow(direction) => Some(direction),
            Key::Char(character) => Direction::from_key(character),
            _ => None,
        }
    }

    pub fn confirms(self) -> bool {
        matches!(self, Key::Enter | Key::Char(' '))
    }
}

enum Parsed {
    Unfinished,
    Unknown,
    Known(Key),
}

#[derive(Default)]
pub struct KeyDecoder {
    pending: Vec<u8>,
    /// A lone Escape has been handed out. It is still held, in case a slow link brings the rest
    /// of a sequence after all.
    escape_given: bool,
}

impl KeyDecoder {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Key> {
        let mut keys = Vec::new();
        for &byte in bytes {
            if self.is_broken_off_by(byte) {
                if self.pending == [ESCAPE] && !self.escape_given {
                    keys.push(Key::Escape);
                }
                self.pending.clear();
            }
            self.escape_given = false;
            if self.pending.len() == LONGEST_KEPT {
                self.pending.remove(LONGEST_KEPT / 2);
            }
            self.pending.push(byte);
            match read(&self.pending) {
                Parsed::Unfinished => continue,
                Parsed::Unknown => {}
                Parsed::Known(key) => keys.push(key),
            }
            self.pending.clear();
        }
        keys
    }

    /// How long to wait for the rest of a sequence, if one has begun.
    pub fn timeout(&self) -> Option<Duration> {
        match self.pending[..] {
            [ESCAPE] if !self.escape_given => Some(Duration::from_millis(50)),
            [] | [ESCAPE] => None,
            _ => Some(Duration::from_secs(1)),
        }
    }

    /// Call this when that time has passed. A lone Escape byte was then the Escape key.
    pub fn time_out(&mut self) -> Option<Key> {
        self.escape_given = self.pending == [ESCAPE];
        if !self.escape_given {
            self.pending.clear();
        }
        self.escape_given.then_some(Key::Escape)
    }

    /// Whether this byte cannot belong to the unfinished sequence, and so begins something new.
    fn is_broken_off_by(&self, byte: u8) -> bool {
        match (&self.pending[..], byte) {
            (_, 0x03) => true,
            ([ESCAPE], _) if self.escape_given => !matches!(byte, b'[' | b'O'),
            ([ESCAPE, b']' | b'P' | b'X' | b'^' | b'_', ..], _) => false,
            ([0x80..=0xFF, ..], _) => !matches!(byte, 0x80..=0xBF),
            _ => byte == ESCAPE,
        }
    }
}

fn read(bytes: &[u8]) -> Parsed {
    match *bytes {
        [0x03] => Parsed::Known(Key::Interrupt),
        [0x1A] => Parsed::Known(Key::Suspend),
        [b'\r' | b'\n'] => Parsed::Known(Key::Enter),
        [0x08 | 0x7F] => Parsed::Known(Key::Backspace),
        [ESCAPE, ref sequence @ ..] => read_sequence(sequence),
        [..=0x1F] => Parsed::Known(Key::Other),
        _ => match str::from_utf8(bytes).map(str::parse::<char>) {
            Ok(Ok(character)) if !character.is_control() => Parsed::Known(Key::Char(character)),
            Err(error) if error.error_len().is_none() => Parsed::Unfinished,
            _ => Parsed::Unknown,
        },
    }
}

fn read_sequence(bytes: &[u8]) -> Parsed {
    match *bytes {
        [b'[' | b'O', b'A'] => Parsed::Known(Key::Arrow(Direction::Up)),
        [b'[' | b'O', b'B'] => Parsed::Known(Key::Arrow(Direction::Down)),
        [b'[' | b'O', b'C'] => Parsed::Known(Key::Arrow(Direction::Right)),
        [b'[' | b'O', b'D'] => Parsed::Known(Key::Arrow(Direction::Left)),
        [b'[', b'5', b'~'] => Parsed::Known(Key::PageUp),
        [b'[', b'6', b'~'] => Parsed::Known(Key::PageDown),
        [b'[' | b'O', b'H'] | [b'[', b'1' | b'7', b'~'] => Parsed::Known(Key::Home),
        [b'[' | b'O', b'F'] | [b'[', b'4' | b'8', b'~'] => Parsed::Known(Key::End),
        [b'[', b'<', ref numbers @ .., b'M'] => read_mouse(numbers),
        // The older mouse report: three bytes of any value, each 32 too large.
        [b'[', b'M', button @ (32..), x @ (32..), y @ (32..)] => {
            mouse([button - 32, x - 32, y - 32].map(usize::from))
        }
        [b'[', b'M', _, _, _] => Parsed::Unknown,
        // The Linux console's function keys have a second bracket.
        [] | [b'[' | b'O'] | [b'[', b'M', ..] | [b'[', b'['] => Parsed::Unfinished,
        [b'[' | b'O', .., 0x20..=0x3F] => Parsed::Unfinished,
        // Insert, Delete, the function keys, and arrows with Shift or Ctrl.
        [b'[' | b'O', .., b'~' | b'A'..=b'H' | b'P'..=b'S'] => Parsed::Known(Key::Other),
        // A string, such as a reply about colours, runs to a bell or a terminator.
        [b']' | b'P' | b'X' | b'^' | b'_', ..]
            if !matches!(bytes, [.., 0x07] | [.., ESCAPE, b'\\']) =>
        {
            Parsed::Unfinished
        }
        _ => Parsed::Unknown,
    }
}

fn read_mouse(numbers: &[u8]) -> Parsed {
    let numbers: Result<Vec<usize>, _> =
        String::from_utf8_lossy(numbers).split(';').map(str::parse).collect();
    match numbers.as_deref() {
        Ok(&[button, x, y]) => mouse([button, x, y]),
        _ => Parsed::Unknown,
    }
}

/// A report is a button, then a column and a row that count from 1. Button 0 is the left one,
/// 32 is a drag with it, and 64 and 65 are the wheel.
fn mouse(report: [usize; 3]) -> Parsed {
    match report {
        [0, x @ (1..), y @ (1..)] => Parsed::Known(Key::Click(Point { x: x - 1, y: y - 1 })),
        [32, x @ (1..), y @ (1..)] => Parsed::Known(Key::Drag(Point { x: x - 1, y: y - 1 })),
        [64, ..] => Parsed::Known(Key::WheelUp),
        [65, ..] => Parsed::Known(Key::WheelDown),
        _ => Parsed::Unknown,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &[u8], read_size: usize) -> Vec<Key> {
        let mut decoder = KeyDecoder::default();
        bytes.chunks(read_size).flat_map(|chunk| decoder.feed(chunk)).collect()
    }

    #[test]
    fn keys_decode_alike_however_they_are_split() {
        let bytes =
            "w\x1b[A\x1bOD\x1b\x1b[6~é\r\x1b[<0;120;3M\x1b[<0;120;3m\x1b[M !\"\x03".as_bytes();
        let keys = [
            Key::Char('w'),
            Key::Arrow(Direction::Up),
            Key::Arrow(Direction::Left),
            Key::Escape,
            Key::PageDown,
            Key::Char('é'),
            Key::Enter,
            Key::Click(Point { x: 119, y: 2 }),
            Key::Click(Point { x: 0, y: 1 }),
            Key::Interrupt,
        ];
        for read_size in 1..=bytes.len() {
            assert_eq!(decode(bytes, read_size), keys);
        }
    }

    #[test]
    fn an_unknown_sequence_is_swallowed_whole() {
        let long = format!("[{}q", "1;".repeat(99));
        for unknown in [
            "[?62;4c",
            "[<2;1;1M",
            "[<0;0;0M",
            "[M#wq",
            "q",
            "é",
            "]11;rgb:dd/aa\x07",
            "Pwasd\x1b\\",
            &long,
        ] {
            assert_eq!(
                decode(format!("\x1b{unknown}j").as_bytes(), 1),
                [Key::Char('j')],
                "{unknown}"
            );
        }
        assert_eq!(decode(b"\xC3j\xFF\x1b]never ended\x03", 1), [Key::Char('j'), Key::Interrupt]);
    }

    #[test]
    fn a_key_with_no_use_is_still_one_key() {
        for key in ["\t", "\x1b[15~", "\x1b[1;5A", "\x1bOP", "\x1bO2Q", "\x1b[[A", "\x1b[3~"] {
            let keys = decode(format!("{key}j").as_bytes(), 1);
            assert_eq!(keys, [Key::Other, Key::Char('j')], "{key:?}");
        }
    }

    #[test]
    fn a_lone_escape_is_a_key_once_nothing_follows() {
        for (late, keys) in [
            (&b"w"[..], vec![Key::Char('w')]),
            (b"[<0;1;1m", vec![]),
            (b"[B", vec![Key::Arrow(Direction::Down)]),
        ] {
            let mut decoder = KeyDecoder::default();
            assert!(decoder.feed(b"\x1b").is_empty() && decoder.timeout().is_some());
            assert_eq!((decoder.time_out(), decoder.timeout()), (Some(Key::Escape), None));
            assert_eq!(decoder.feed(late), keys);
        }
    }
}
