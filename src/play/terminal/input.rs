//! Tells pasted text from typed keys. In bracketed paste mode, the terminal puts a marker before
//! and after each paste.

use std::time::Duration;

use super::Input;
use super::keys::KeyDecoder;

const START: &[u8] = b"\x1b[200~";
const END: &[u8] = b"\x1b[201~";
const CTRL_C: &[u8] = b"\x03";
/// Room for a long path. The rest of a paste is dropped.
const MOST_BYTES_KEPT: usize = 4096;
/// After this much silence, the end of a paste may have been lost.
const PATIENCE: Duration = Duration::from_millis(500);
/// A letter or an arrow key is no longer than this.
const BYTES_OF_A_KEY: usize = 3;

#[derive(Default)]
pub struct InputDecoder {
    keys: KeyDecoder,
    /// The latest bytes, since a marker may be split across reads.
    latest: [u8; START.len()],
    paste: Option<Paste>,
}

struct Paste {
    /// `None` once it has been handed out.
    bytes: Option<Vec<u8>>,
    is_stalled: bool,
}

impl Paste {
    /// Only the first line counts, as far as its first control character. So a paste never holds
    /// Enter or Escape.
    fn take_text(&mut self) -> Option<Input> {
        let bytes = self.bytes.take()?;
        let text = String::from_utf8_lossy(&bytes);
        Some(Input::Paste(text.chars().take_while(|character| !character.is_control()).collect()))
    }
}

impl InputDecoder {
    /// Takes the bytes of one read.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Input> {
        // The end of a paste may never come. A key that arrives alone after a silence was typed,
        // while a burst is the rest of the paste on a slow link.
        if let Some(paste) = &mut self.paste {
            let is_typed = paste.is_stalled && bytes.len() <= BYTES_OF_A_KEY;
            paste.is_stalled = false;
            if is_typed || bytes == CTRL_C {
                self.paste = None;
            }
        }
        let mut inputs = Vec::new();
        for &byte in bytes {
            self.latest.rotate_left(1);
            self.latest[START.len() - 1] = byte;
            match &mut self.paste {
                None if self.latest == START => {
                    self.keys = KeyDecoder::default();
                    self.paste = Some(Paste { bytes: Some(Vec::new()), is_stalled: false });
                }
                None => inputs.extend(self.keys.feed(&[byte]).into_iter().map(Input::Key)),
                Some(paste) if self.latest == END => {
                    inputs.extend(paste.take_text());
                    self.paste = None;
                }
                Some(Paste { bytes: Some(kept), .. }) if kept.len() < MOST_BYTES_KEPT => {
                    kept.push(byte)
                }
                Some(_) => {}
            }
        }
        inputs
    }

    /// How long to wait for the rest of a key or a paste, if one has begun.
    pub fn timeout(&self) -> Option<Duration> {
        match &self.paste {
            Some(paste) => (!paste.is_stalled).then_some(PATIENCE),
            None => self.keys.timeout(),
        }
    }

    /// Call this when that time has passed.
    pub fn time_out(&mut self) -> Option<Input> {
        let Some(paste) = &mut self.paste else { return self.keys.time_out().map(Input::Key) };
        paste.is_stalled = true;
        paste.take_text()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::terminal::keys::Key;
    use crate::random::Random;

    fn typed(character: char) -> Input {
        Input::Key(Key::Char(character))
    }

    fn pasted(text: &str) -> Input {
        Input::Paste(text.to_owned())
    }

    #[test]
    fn no_byte_of_a_paste_is_a_key_however_it_is_split() {
        let pieces =
            ["q", "é", "\r", "\x1a", "a\x03b", "\x1b", "\x1b[A", "\x1b]", "\x1b[200~", "\x1b[201"];
        for seed in 0..200 {
            let mut random = Random::new(seed);
            let rest: String = (0..random.below(20)).map(|_| random.pick(pieces)).collect();
            let bytes = format!("w\x1b[200~mój\n{rest}\x1b[201~s").into_bytes();
            // Ctrl-C in a read of its own was typed.
            let read_size = 1 + random.below(9) + usize::from(rest.contains('\x03'));
            let mut decoder = InputDecoder::default();
            let inputs: Vec<_> =
                bytes.chunks(read_size).flat_map(|read| decoder.feed(read)).collect();
            assert_eq!(inputs, [typed('w'), pasted("mój"), typed('s')], "{rest:?}");
        }
    }

    #[test]
    fn a_huge_paste_is_cut_short() {
        let bytes = [START, &[b'd'; 10 * MOST_BYTES_KEPT], END].concat();
        assert_eq!(InputDecoder::default().feed(&bytes), [pasted(&"d".repeat(MOST_BYTES_KEPT))]);
    }

    #[test]
    fn a_stalled_paste_gives_way_to_a_typed_key_but_not_to_its_own_rest() {
        for (late, inputs) in [(&b"q"[..], [typed('q')]), (b"dddd\x1b[201~s", [typed('s')])] {
            let mut decoder = InputDecoder::default();
            assert!(decoder.feed(b"\x1b[200~ww").is_empty() && decoder.timeout().is_some());
            assert_eq!((decoder.time_out(), decoder.timeout()), (Some(pasted("ww")), None));
            assert_eq!(decoder.feed(late), inputs);
        }
    }

    #[test]
    fn ctrl_c_works_in_the_middle_of_a_paste() {
        let mut decoder = InputDecoder::default();
        decoder.feed(START);
        assert_eq!(decoder.feed(CTRL_C), [Input::Key(Key::Interrupt)]);
    }
}
