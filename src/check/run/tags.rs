//! A program built with `watch.h` writes a tag into its stdout whenever a line prints, reads or
//! loops. This file takes the tags out again, and remembers where in the output each one stood. A
//! tag is `OPENING`, a letter for its kind, the line number, a space, the file's name and
//! `CLOSING`. A caller's tag has its depth and a space before the line number.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::place::Place;

const OPENING: &[u8] = b"\x01\x03";
const CLOSING: u8 = 2;
const LONGEST_TAG: usize = 4096;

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

#[derive(Clone, Default)]
pub struct Tags {
    pub list: Vec<Tag>,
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
            b'c' => {
                let (depth, place) = text.split_once(' ')?;
                (TagKind::Caller { depth: depth.parse().ok()? }, place)
            }
            _ => return None,
        };
        let tag = Tag { at, kind, place: self.place(place)? };
        // Keep one tag of a kind at each byte, or a loop that prints nothing would fill the memory.
        let mut here = self.list.iter().rev().take_while(|earlier| earlier.at == at);
        if let Some(back) = here.position(|earlier| earlier.kind == kind) {
            self.list.remove(self.list.len() - 1 - back);
        }
        self.list.push(tag);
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
        let tag = self.list.iter().rfind(|tag| tag.at <= byte && tag.kind != TagKind::Loop)?;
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

    /// The line of the last tag of this kind, if that stands at or after the byte `from`.
    pub fn last(&self, kind: TagKind, from: usize) -> Option<&Place> {
        self.list.iter().rfind(|tag| tag.kind == kind && tag.at >= from).map(|tag| &*tag.place)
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
