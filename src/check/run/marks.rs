//! A program built with `watch.h` writes a mark into its stdout whenever a line prints, reads or
//! loops. This file takes the marks out again, and remembers where in the output each one stood. A
//! mark is `OPENING`, a letter for its kind, the line number, a space, the file's name and
//! `CLOSING`. A caller's mark has its depth and a space before the line number.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

const OPENING: &[u8] = b"\x01\x03";
const CLOSING: u8 = 2;
const LONGEST_MARK: usize = 4096;

/// A line of source.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: Arc<str>,
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Print,
    Read,
    Loop,
    /// The innermost call on the stack of both the next print and the one before it.
    Caller {
        depth: u32,
    },
    /// A print or a read has returned.
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// The bytes of real output before it.
    pub at: usize,
    pub kind: Kind,
    pub place: Arc<Place>,
}

#[derive(Clone, Default)]
pub struct Marks {
    pub list: Vec<Mark>,
    /// By their text. A long game has very many marks, so they share their places.
    places: HashMap<String, Arc<Place>>,
}

impl Marks {
    /// Moves the real output from `raw` to `stdout`, and records the marks. A mark that has not
    /// fully arrived stays in `raw` for the next call.
    pub fn extract(&mut self, raw: &mut Vec<u8>, stdout: &mut Vec<u8>) {
        let mut rest = &raw[..];
        while let Some(&byte) = rest.first() {
            if byte == OPENING[0] && (rest.len() == 1 || rest.starts_with(OPENING)) {
                match rest.iter().take(LONGEST_MARK).position(|&next| next == CLOSING) {
                    Some(end) if self.add(&rest[OPENING.len()..end], stdout.len()).is_some() => {
                        rest = &rest[end + 1..];
                        continue;
                    }
                    None if rest.len() < LONGEST_MARK => break,
                    _ => {}
                }
            }
            stdout.push(byte);
            rest = &rest[1..];
        }
        raw.drain(..raw.len() - rest.len());
    }

    /// Records a mark. `None` if the text only looked like one.
    fn add(&mut self, text: &[u8], at: usize) -> Option<()> {
        let (letter, text) = text.split_first()?;
        let text = String::from_utf8_lossy(text);
        let (kind, place) = match letter {
            b'p' => (Kind::Print, &*text),
            b'r' => (Kind::Read, &*text),
            b'l' => (Kind::Loop, &*text),
            b'e' => (Kind::End, &*text),
            b'c' => {
                let (depth, place) = text.split_once(' ')?;
                (Kind::Caller { depth: depth.parse().ok()? }, place)
            }
            _ => return None,
        };
        let mark = Mark { at, kind, place: self.place(place)? };
        // Keep one mark of a kind at each byte, or a loop that prints nothing would fill the memory.
        let mut here = self.list.iter().rev().take_while(|earlier| earlier.at == at);
        if let Some(back) = here.position(|earlier| earlier.kind == kind) {
            self.list.remove(self.list.len() - 1 - back);
        }
        self.list.push(mark);
        Some(())
    }

    fn place(&mut self, text: &str) -> Option<Arc<Place>> {
        if !self.places.contains_key(text) {
            let (line, file) = text.split_once(' ')?;
            let place = Place { file: file.into(), line: line.parse().ok()? };
            self.places.insert(text.to_owned(), Arc::new(place));
        }
        self.places.get(text).cloned()
    }

    /// The call that printed this byte, if it was a watched one.
    pub fn printer_of(&self, byte: usize) -> Option<&Place> {
        let mark = self.list.iter().rfind(|mark| mark.at <= byte && mark.kind != Kind::Loop)?;
        (mark.kind == Kind::Print).then_some(&*mark.place)
    }

    /// The innermost call that all the prints which begin at these bytes were inside, along with
    /// the print before them.
    pub fn call_around(&self, bytes: Range<usize>) -> Option<&Place> {
        let inside = self.list.iter().filter(|mark| bytes.contains(&mark.at));
        let calls = inside.filter_map(|mark| match mark.kind {
            Kind::Caller { depth } => Some((depth, &*mark.place)),
            _ => None,
        });
        calls.min_by_key(|&(depth, _)| depth).map(|(_, place)| place)
    }

    /// The line of the last mark of this kind, if that stands at or after the byte `from`.
    pub fn last(&self, kind: Kind, from: usize) -> Option<&Place> {
        self.list.iter().rfind(|mark| mark.kind == kind && mark.at >= from).map(|mark| &*mark.place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_come_out_however_the_output_is_cut() {
        let raw = b"a\x01\x03p7 my file.c\x02b\x01\x01\x03e0 \x02c\x01\x03?\x02";
        for size in 1..raw.len() {
            let mut marks = Marks::default();
            let mut held = Vec::new();
            let mut stdout = Vec::new();
            for chunk in raw.chunks(size) {
                held.extend(chunk);
                marks.extract(&mut held, &mut stdout);
            }
            assert_eq!(stdout, b"ab\x01c\x01\x03?\x02");
            let lines = [0, 1, 2, 3].map(|byte| marks.printer_of(byte).map(|place| place.line));
            assert_eq!(lines, [None, Some(7), Some(7), None]);
        }
    }
}
