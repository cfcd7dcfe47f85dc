//! A program built with `watch.h` writes a tag into its stdout whenever a line prints, reads or
//! loops. This file takes the tags out again, and remembers where in the output each one stood. A
//! tag is `OPENING`, a letter for its kind, the line number, a space, the file's name and
//! `CLOSING`. A caller's tag has its depth and a space before the line number. The tag that
//! follows a read has two offsets in the input there.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::place::Place;

const OPENING: &[u8] = b"\x01\x03";
const CLOSING: u8 = 2;
const LONGEST_TAG: usize = 4096;
/// A loop counts as endless once it has set this many records in a row, and no other loop has.
const RECORDS_OF_ENDLESS_LOOP: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TagKind {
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
pub struct Tag {
    /// The bytes of real output before it.
    pub at: usize,
    pub kind: TagKind,
    pub place: Arc<Place>,
}

/// What one call took from stdin.
#[derive(Clone, Debug)]
pub struct Read {
    /// The bytes of real output before it.
    pub at: usize,
    /// Finding the end of the input counts as taking one more byte.
    pub bytes: Range<usize>,
    pub place: Arc<Place>,
}

impl Read {
    pub fn took_some(&self, bytes: &Range<usize>) -> bool {
        self.bytes.start.max(bytes.start) < self.bytes.end.min(bytes.end)
    }
}

#[derive(Clone, Default)]
pub struct Tags {
    pub list: Vec<Tag>,
    pub reads: Vec<Read>,
    /// One for each time that a loop doubled its record of rounds without ending.
    loops: Vec<Tag>,
    /// By their text. A long game has very many tags, so they share their places.
    places: HashMap<String, Arc<Place>>,
}

impl Tags {
    /// Moves the real output from `raw` to `stdout`, and records the tags. A tag that has not
    /// fully arrived stays in `raw` for the next call.
    pub fn extract(&mut self, raw: &mut Vec<u8>, stdout: &mut Vec<u8>) {
        let mut rest = &raw[..];
        while let Some(&byte) = rest.first() {
            if byte == OPENING[0] && (rest.len() == 1 || rest.starts_with(OPENING)) {
                match rest.iter().take(LONGEST_TAG).position(|&next| next == CLOSING) {
                    Some(end) if self.add(&rest[OPENING.len()..end], stdout.len()).is_some() => {
                        rest = &rest[end + 1..];
                        continue;
                    }
                    None if rest.len() < LONGEST_TAG => break,
                    _ => {}
                }
            }
            stdout.push(byte);
            rest = &rest[1..];
        }
        raw.drain(..raw.len() - rest.len());
    }

    /// Records a tag. `None` if the text only looked like one.
    fn add(&mut self, text: &[u8], at: usize) -> Option<()> {
        let (letter, text) = text.split_first()?;
        let text = String::from_utf8_lossy(text);
        let (kind, place) = match letter {
            b'p' => (TagKind::Print, &*text),
            b'r' => (TagKind::Read, &*text),
            b'l' => (TagKind::Loop, &*text),
            b'e' => (TagKind::End, &*text),
            b't' => return self.add_read(&text, at),
            b'c' => {
                let (depth, place) = text.split_once(' ')?;
                (TagKind::Caller { depth: depth.parse().ok()? }, place)
            }
            _ => return None,
        };
        let tag = Tag { at, kind, place: self.place(place)? };
        if kind == TagKind::Loop {
            self.loops.push(tag);
            return Some(());
        }
        // Keep one tag of a kind at each byte, or a loop that prints nothing would fill the memory.
        let mut here = self.list.iter().rev().take_while(|earlier| earlier.at == at);
        if let Some(back) = here.position(|earlier| earlier.kind == kind) {
            self.list.remove(self.list.len() - 1 - back);
        }
        self.list.push(tag);
        Some(())
    }

    fn add_read(&mut self, text: &str, at: usize) -> Option<()> {
        let (from, text) = text.split_once(' ')?;
        let (to, place) = text.split_once(' ')?;
        let place = self.place(place)?;
        // A program that has closed its stdin has no offset in it.
        let (Ok(from), Ok(to)) = (from.parse(), to.parse()) else { return Some(()) };
        // A loop that gets no further would fill the memory.
        if self.reads.last().is_none_or(|last| last.at < at || last.bytes.end < to) {
            self.reads.push(Read { at, bytes: from..to, place });
        }
        Some(())
    }

    /// Forgets all that came after this much output.
    pub fn truncate(&mut self, bytes: usize) {
        self.list.retain(|tag| tag.at <= bytes);
        self.reads.retain(|read| read.at <= bytes);
        self.loops.retain(|tag| tag.at <= bytes);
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
        let tag = self.list.iter().rfind(|tag| tag.at <= byte)?;
        (tag.kind == TagKind::Print).then_some(&*tag.place)
    }

    /// The innermost call that all the prints which begin at these bytes were inside, along with
    /// the print before them.
    pub fn call_around(&self, bytes: Range<usize>) -> Option<&Place> {
        let inside = self.list.iter().filter(|tag| bytes.contains(&tag.at));
        let calls = inside.filter_map(|tag| match tag.kind {
            TagKind::Caller { depth } => Some((depth, &*tag.place)),
            _ => None,
        });
        calls.min_by_key(|&(depth, _)| depth).map(|(_, place)| place)
    }

    /// The one loop that was still setting records at or after the byte `from`. A loop inside it
    /// that ends sets none after its first time, and a loop around it has stopped going round.
    pub fn endless_loop(&self, from: usize) -> Option<&Place> {
        let [earlier @ .., last] = self.loops.last_chunk::<RECORDS_OF_ENDLESS_LOOP>()?;
        let is_alone = earlier.iter().all(|tag| tag.place == last.place);
        (is_alone && last.at >= from).then_some(&*last.place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_come_out_however_the_output_is_cut() {
        let raw = b"a\x01\x03p7 my file.c\x02b\x01\x01\x03e0 \x02c\x01\x03?\x02";
        for size in 1..raw.len() {
            let mut tags = Tags::default();
            let mut held = Vec::new();
            let mut stdout = Vec::new();
            for chunk in raw.chunks(size) {
                held.extend(chunk);
                tags.extract(&mut held, &mut stdout);
            }
            assert_eq!(stdout, b"ab\x01c\x01\x03?\x02");
            let lines = [0, 1, 2, 3].map(|byte| tags.printer_of(byte).map(|place| place.line));
            assert_eq!(lines, [None, Some(7), Some(7), None]);
        }
    }
}
