//! Input and output for the stdin/stdout games.

use std::fmt::Display;
use std::io::{self, Write};
use std::{mem, str};

use crate::error::{Error, Result};
use crate::text::{LONGEST_LINE, Reader, escape};

const OUTPUT_BUFFER_BYTES: usize = 64 * 1024;

/// Output is buffered for speed, and flushed before any read that may block,
/// so that whoever must answer a prompt has seen it.
pub struct Console<W: Write> {
    input: Reader,
    /// Takes over when `input` ends.
    next_input: Option<Reader>,
    output: W,
    unwritten: Vec<u8>,
}

impl<W: Write> Console<W> {
    pub fn new(input: Reader, output: W) -> Console<W> {
        let unwritten = Vec::with_capacity(2 * OUTPUT_BUFFER_BYTES);
        Console { input, next_input: None, output, unwritten }
    }

    pub fn followed_by(mut self, next_input: Reader) -> Console<W> {
        self.next_input = Some(next_input);
        self
    }

    pub fn input(&self) -> &Reader {
        &self.input
    }

    pub fn peek(&mut self) -> Result<Option<u8>> {
        match self.input.buffered().first() {
            Some(&byte) => Ok(Some(byte)),
            None => self.wait_for_input(),
        }
    }

    #[cold]
    fn wait_for_input(&mut self) -> Result<Option<u8>> {
        self.flush()?;
        if self.input.peek()?.is_none() {
            self.input = match self.next_input.take() {
                Some(next_input) => next_input,
                None => return Ok(None),
            };
        }
        self.input.peek()
    }

    pub fn advance(&mut self) {
        self.input.advance();
    }

    pub fn skip_rest_of_line(&mut self) -> Result<()> {
        while !matches!(self.peek()?, None | Some(b'\n')) {
            self.advance();
        }
        Ok(())
    }

    /// The next line that is not empty, trimmed. One that is too long is reported, and comes back empty.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        loop {
            let byte = self.peek()?;
            if let None | Some(b'\n') = byte {
                match String::from_utf8_lossy(&mem::take(&mut bytes)).trim() {
                    "" if byte.is_none() => return Ok(None),
                    "" => {}
                    line => return Ok(Some(line.to_owned())),
                }
            } else if bytes.len() == LONGEST_LINE {
                self.warn(&self.input.long_line())?;
                self.skip_rest_of_line()?;
                return Ok(Some(String::new()));
            } else {
                bytes.extend(byte);
            }
            self.advance();
        }
    }

    /// One character, or else a replacement character for each byte of a broken one.
    pub fn next_characters(&mut self) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        while let Some(byte) = self.peek()? {
            if !bytes.is_empty() && !matches!(byte, 0x80..=0xBF) {
                break; // this byte begins the next character
            }
            self.advance();
            bytes.push(byte);
            match str::from_utf8(&bytes) {
                Ok(character) => return Ok(Some(character.to_owned())),
                Err(error) if error.error_len().is_some() => break,
                Err(_) => {}
            }
        }
        Ok((!bytes.is_empty()).then(|| "\u{fffd}".repeat(bytes.len())))
    }

    pub fn print(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.print_with(|out| out.extend_from_slice(text.as_ref())).map(drop)
    }

    /// Lets `draw` add to the output in place, which saves a copy. Gives the bytes that it added.
    pub fn print_with(&mut self, draw: impl FnOnce(&mut Vec<u8>)) -> Result<usize> {
        if self.unwritten.len() >= OUTPUT_BUFFER_BYTES {
            self.flush()?;
        }
        let before = self.unwritten.len();
        draw(&mut self.unwritten);
        Ok(self.unwritten.len() - before)
    }

    pub fn flush(&mut self) -> Result<()> {
        let written = self.output.write_all(&self.unwritten);
        self.unwritten.clear();
        written.and_then(|()| self.output.flush()).map_err(Error::writing)
    }

    /// Flushes first, so that on a terminal the warning stands after what led to it.
    pub fn warn(&mut self, error: &Error) -> Result<()> {
        self.flush()?;
        warn(error);
        Ok(())
    }
}

/// Unlike `print!`, this does not panic on a closed pipe or a full disk.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout();
    stdout.write_all(text.as_bytes()).map_err(Error::writing)?;
    stdout.flush().map_err(Error::writing)
}

/// One line on stderr, safe to show whatever file names or input it quotes.
pub fn warn(message: impl Display) {
    let line = format!("moonlander: {}\n", escape(message.to_string()));
    // If stderr is broken too, there is nobody left to tell.
    io::stderr().write_all(line.as_bytes()).ok();
}
