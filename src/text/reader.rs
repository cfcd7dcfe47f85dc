//! Reads decoded text in constant memory, and knows which line it is on.

use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::Path;

use super::decode::Decoder;
use crate::error::{Error, Result, at};

const CHUNK_BYTES: usize = 8192;

pub struct Reader {
    name: String,
    source: Box<dyn Read>,
    decoder: Decoder,
    decoded: Vec<u8>,
    used: usize,
    /// The end is for good, as in C, though a terminal could give more after Ctrl-D.
    ended: bool,
    line: u64,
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
        }
    }

    pub fn stdin() -> Reader {
        Reader::new("input", io::stdin().lock())
    }

    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Reader {
        Reader::new(name, Cursor::new(bytes.into()))
    }

    pub fn open(path: &Path) -> Result<Reader> {
        if path.is_dir() {
            return Err(Error::at(path.display(), "this is a folder, not a file"));
        }
        let file: File = File::open(path).map_err(at(path.display()))?;
        Ok(Reader::new(&path.to_string_lossy(), file))
    }

    /// Where the next byte stands, for messages.
    pub fn place(&self) -> String {
        format!("{}, line {}", self.name, self.line)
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

    fn refill(&mut self) -> Result<()> {
        let mut chunk: [u8; CHUNK_BYTES] = [0; CHUNK_BYTES];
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
    let mut reader: Reader = Reader::open(path)?;
    let mut text: Vec<u8> = Vec::new();
    while let Some(byte) = reader.peek()? {
        if byte == 0 {
            return Err(Error::at(
                reader.place(),
                "a zero byte: this is not text; save it as UTF-8",
            ));
        }
        if text.len() == most_bytes {
            return Err(Error::at(
                path.display(),
                format!("longer than the limit of {most_bytes} bytes"),
            ));
        }
        text.push(byte);
        reader.advance();
    }
    Ok(text)
}
