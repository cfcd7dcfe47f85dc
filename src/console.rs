//! Input and output for the stdin/stdout games.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use crate::error::{Error, Result};
use crate::text::{Reader, escape};

const OUTPUT_BUFFER_BYTES: usize = 64 * 1024;

/// Output is buffered for speed, and flushed before any read that may block,
/// so that whoever must answer a prompt has seen it.
pub struct Console<W: Write> {
    input: Reader,
    /// Takes over when `input` ends.
    next_input: Option<Reader>,
    output: BufWriter<W>,
}

impl<W: Write> Console<W> {
    pub fn new(input: Reader, output: W) -> Console<W> {
        let output: BufWriter<W> = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, output);
        Console { input, next_input: None, output }
    }

    pub fn followed_by(mut self, next_input: Reader) -> Console<W> {
        self.next_input = Some(next_input);
        self
    }

    pub fn input(&self) -> &Reader {
        &self.input
    }

    pub fn peek(&mut self) -> Result<Option<u8>> {
        if let Some(&byte) = self.input.buffered().first() {
            return Ok(Some(byte));
        }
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

    pub fn print(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.output.write_all(text.as_ref()).map_err(Error::writing)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.output.flush().map_err(Error::writing)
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
    let mut stdout: io::Stdout = io::stdout();
    stdout.write_all(text.as_bytes()).map_err(Error::writing)?;
    stdout.flush().map_err(Error::writing)
}

/// One line on stderr, safe to show whatever file names or input it quotes.
pub fn warn(message: impl Display) {
    let line: String = format!("moonlander: {}\n", escape(message.to_string()));
    // If stderr is broken too, there is nobody left to tell.
    io::stderr().write_all(line.as_bytes()).ok();
}
