//! Input and output for the stdin/stdout games, and help for a person who is typing.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::{env, mem, str};

use crate::error::{Error, Result};
use crate::text::{LONGEST_LINE, Reader, escape, wrap};

const OUTPUT_BUFFER_BYTES: usize = 64 * 1024;
const HELP_WIDTH: usize = 78;
/// It works at every prompt, even inside a command, and on every system.
const HOW_TO_LEAVE: &str = "Ctrl-C leaves the game";

/// Output is buffered for speed, and flushed before any read that may block,
/// so that whoever must answer a prompt has seen it.
pub struct Console<'a> {
    input: Reader,
    /// Takes over when `input` ends.
    next_input: Option<Reader>,
    output: Box<dyn Write + 'a>,
    unwritten: Vec<u8>,
    /// Only a person who is typing gets help.
    is_interactive: bool,
    /// What can be typed at this point of the game.
    reminder: String,
    is_reminder_due: bool,
}

impl<'a> Console<'a> {
    pub fn new(input: Reader, output: impl Write + 'a) -> Console<'a> {
        Console {
            input,
            next_input: None,
            output: Box::new(output),
            unwritten: Vec::with_capacity(2 * OUTPUT_BUFFER_BYTES),
            is_interactive: false,
            reminder: String::new(),
            is_reminder_due: false,
        }
    }

    pub fn on_stdin() -> Console<'a> {
        let is_interactive = io::stdin().is_terminal() && io::stderr().is_terminal();
        Console {
            is_interactive,
            ..Console::new(Reader::new("input", io::stdin().lock()), io::stdout())
        }
    }

    /// Reads all of `first` before the input that it has now.
    pub fn read_first(&mut self, first: Reader) {
        self.next_input = Some(mem::replace(&mut self.input, first));
    }

    pub fn input(&self) -> &Reader {
        &self.input
    }

    pub fn is_interactive(&self) -> bool {
        self.is_interactive
    }

    #[inline]
    pub fn peek(&mut self) -> Result<Option<u8>> {
        match self.input.buffered().first() {
            Some(&byte) => Ok(Some(byte)),
            None => self.wait_for_input(),
        }
    }

    fn wait_for_input(&mut self) -> Result<Option<u8>> {
        if self.must_wait()? {
            // A terminal hands over one line at a time, so a line gets at most one reminder.
            if self.is_reminder_due {
                self.help(&self.reminder.clone())?;
            }
            self.flush()?;
        }
        self.input.peek()
    }

    /// Whether all that has been typed so far has been read.
    pub fn must_wait(&mut self) -> Result<bool> {
        if self.next_input.is_some() && self.input.peek()?.is_some() {
            return Ok(false);
        }
        if let Some(next_input) = self.next_input.take() {
            self.input = next_input;
            // This is where a person begins to type.
            self.remind();
        }
        Ok(self.input.buffered().is_empty())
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

    /// The next line that is not empty, trimmed. One that is too long gets a warning, and is
    /// returned as an empty line.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        while self.peek()?.is_some() {
            let mut bytes = Vec::new();
            while let Some(byte) = self.peek()?.filter(|&byte| byte != b'\n') {
                if bytes.len() == LONGEST_LINE {
                    self.warn(&self.input.long_line())?;
                    self.skip_rest_of_line()?;
                    return Ok(Some(String::new()));
                }
                bytes.push(byte);
                self.advance();
            }
            self.advance();
            let line = String::from_utf8_lossy(&bytes);
            if !line.trim().is_empty() {
                return Ok(Some(line.trim().to_owned()));
            }
        }
        Ok(None)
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

    /// Call this when the game moves on to another kind of input.
    pub fn set_reminder(&mut self, reminder: &str) {
        reminder.clone_into(&mut self.reminder);
        self.is_reminder_due = false;
    }

    /// Shows the reminder when the line that was typed has been dealt with.
    pub fn remind(&mut self) {
        self.is_reminder_due = true;
    }

    /// Whether a person has typed `?` or `help`, which is still unread.
    pub fn is_asked_for_help(&self) -> bool {
        self.is_interactive && matches!(self.input.buffered().trim_ascii(), b"?" | b"help")
    }

    /// A message on stderr, if a person is typing, in place of any reminder that is due. Its prefix
    /// and its dimness show that it is ours, so that no student copies it into their own game.
    pub fn help(&mut self, text: &str) -> Result<()> {
        self.is_reminder_due = false;
        if self.is_interactive {
            self.flush()?;
            let (dim, plain) = if allows_colour() { ("\x1b[2m", "\x1b[0m") } else { ("", "") };
            let text =
                wrap(&format!("moonlander: {text}. {HOW_TO_LEAVE}"), HELP_WIDTH).join("\n  ");
            io::stderr().write_all(format!("{dim}{text}{plain}\n").as_bytes()).ok();
        }
        Ok(())
    }
}

/// A console that sets no `TERM`, as on Windows, may print escape sequences as text.
fn allows_colour() -> bool {
    let variable = |name| env::var_os(name).unwrap_or_default();
    variable("NO_COLOR").is_empty() && !variable("TERM").is_empty() && variable("TERM") != "dumb"
}

/// Unlike `print!`, this does not panic on a closed pipe or a full disk.
pub fn print(text: &(impl Display + ?Sized)) -> Result<()> {
    let mut stdout = BufWriter::new(io::stdout());
    write!(stdout, "{text}").and_then(|()| stdout.flush()).map_err(Error::writing)
}

/// One line on stderr, safe to show whatever file names or input it quotes.
pub fn warn(message: impl Display) {
    let line = format!("moonlander: {}\n", escape(message.to_string()));
    // If stderr is broken too, there is nobody left to tell.
    io::stderr().write_all(line.as_bytes()).ok();
}
