//! Reads decoded text in constant memory, and knows which line it is on.

use std::fmt::Display;
use std::fs::File;
use std::io::{Cursor, ErrorKind, Read};
use std::mem;
use std::path::Path;

use super::decode::Decoder;
use crate::error::{Error, Result, at};

const CHUNK_BYTES: usize = 8192;
pub const LONGEST_LINE: usize = 64 * 1024;
const NOT_TEXT: &str = "a zero byte: this is not text; save it as UTF-8";

pub struct Reader {
    name: String,
    source: Box<dyn Read>,
    decoder: Decoder,
    decoded: Vec<u8>,
    used: usize,
    /// Once the input has ended it stays ended, as in C, though a terminal could give more after Ctrl-D.
    ended: bool,
    line: u64,
    /// The `\n` after the last line is still unread, so that a mistake names that line.
    at_line_end: bool,
}

impl Reader {
    pub fn new(name: &str, source: impl Read + 'static) -> Reader {
        Reader {
            name: name.to_owned(),
            source: Box::new(source),
            decoder: Decoder::default(),
            decoded: Vec::new(),
            used: 0,
            ended: false,
            line: 1,
            at_line_end: false,
        }
    }

    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Reader {
        Reader::new(name, Cursor::new(bytes.into()))
    }

    pub fn open(path: &Path) -> Result<Reader> {
        if path.is_dir() {
            return Err(Error::at(path.display(), "this is a folder, not a file"));
        }
        let file = File::open(path).map_err(at(path.display()))?;
        Ok(Reader::new(&path.to_string_lossy(), file))
    }

    /// An error that names the line being read.
    pub fn mistake(&self, cause: impl Display) -> Error {
        Error::at(format!("{}, line {}", self.name, self.line), cause)
    }

    /// For `map_err`: adds the line being read to a cause.
    pub fn at_current_line(&self) -> impl FnOnce(String) -> Error {
        |cause| self.mistake(cause)
    }

    pub fn long_line(&self) -> Error {
        self.mistake(format!("the line is over the limit of {LONGEST_LINE} bytes"))
    }

    /// What can be read without waiting.
    pub fn buffered(&self) -> &[u8] {
        &self.decoded[self.used..]
    }

    pub fn peek(&mut self) -> Result<Option<u8>> {
        while self.buffered().is_empty() && !self.ended {
            self.refill()?;
        }
        Ok(self.buffered().first().copied())
    }

    /// Steps over the byte that `peek` gave.
    pub fn advance(&mut self) {
        if let Some(&byte) = self.buffered().first() {
            self.used += 1;
            self.line += u64::from(byte == b'\n');
        }
    }

    /// The next line of a text file. A binary file, or a line with no end, is refused.
    pub fn next_line(&mut self) -> Result<Option<Vec<u8>>> {
        if mem::replace(&mut self.at_line_end, true) {
            self.advance();
        }
        if self.peek()?.is_none() {
            return Ok(None);
        }
        let line = self.read_up_to(LONGEST_LINE + 1, Some(b'\n'))?;
        if line.len() > LONGEST_LINE { Err(self.long_line()) } else { Ok(Some(line)) }
    }

    /// The next `most_bytes` of a text file, or fewer if it ends or the byte `stop` comes first.
    /// A binary file is refused.
    pub fn read_up_to(&mut self, most_bytes: usize, stop: Option<u8>) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        while text.len() < most_bytes {
            match self.peek()? {
                Some(0) => return Err(self.mistake(NOT_TEXT)),
                Some(byte) if Some(byte) != stop => text.push(byte),
                _ => break,
            }
            self.advance();
        }
        Ok(text)
    }

    fn refill(&mut self) -> Result<()> {
        let mut chunk = [0; CHUNK_BYTES];
        match self.source.read(&mut chunk) {
            Ok(count) => {
                self.decoded = self.decoder.decode(&chunk[..count]);
                self.used = 0;
                self.ended = count == 0;
                Ok(())
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
            Err(error) => Err(Error::at(&self.name, error)),
        }
    }
}

/// The whole of a text file, decoded. A binary or endless one is refused.
pub fn read_file(path: &Path, most_bytes: usize) -> Result<Vec<u8>> {
    let mut reader = Reader::open(path)?;
    let text = reader.read_up_to(most_bytes, None)?;
    if reader.peek()?.is_some() {
        let cause = format!("longer than the limit of {most_bytes} bytes");
        return Err(Error::at(path.display(), cause));
    }
    Ok(text)
}
