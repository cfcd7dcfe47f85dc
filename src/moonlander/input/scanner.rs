//! Reads commands and numbers as C's `scanf` does, in constant memory.

use super::decimal::Decimal;
use crate::console::Console;
use crate::error::Error;
use crate::text::{is_space, quote};

/// How much of a bad word is kept for quoting. It is a little more than a message shows.
const REMEMBERED_BYTES: usize = 48;

/// Why a read gave no value.
pub enum Stop {
    EndOfInput,
    /// Something else stands where a number is due.
    Mistake(Error),
    /// The input could not be read, or the output could not be written.
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Failed(error)
    }
}

pub type Scan<T> = Result<T, Stop>;

/// The end of the input is no error, and gives `None`.
pub fn unless_ended<T>(scan: Scan<T>) -> Result<Option<T>, Error> {
    match scan {
        Ok(value) => Ok(Some(value)),
        Err(Stop::EndOfInput) => Ok(None),
        Err(Stop::Mistake(error) | Stop::Failed(error)) => Err(error),
    }
}

pub struct Scanner<'a> {
    pub console: Console<'a>,
    /// The start of each word of the answer or command being read, to quote in a message.
    words: Vec<u8>,
    /// Where the last of those words begins.
    word_start: usize,
    /// The line that was last read, from 1.
    pub line: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(console: Console<'a>) -> Scanner<'a> {
        Scanner { console, words: Vec::new(), word_start: 0, line: 1 }
    }

    /// Call this before each answer, placement or command.
    pub fn start_entry(&mut self) {
        self.words.clear();
    }

    /// `scanf(" %c")`
    pub fn byte(&mut self, what: &str) -> Scan<u8> {
        let byte = self.start_word(what)?;
        self.words.push(byte);
        self.console.advance();
        Ok(byte)
    }

    /// `scanf("%d")`, except that a number too large becomes the largest.
    pub fn whole_number(&mut self, what: &str) -> Scan<i32> {
        self.start_word(what)?;
        match self.signed_digits()? {
            Some(number) if !self.at_punctuation()? => {
                Ok(number.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
            }
            number => Err(self.mistake(&format!("a whole number for {what}"), number.is_none())),
        }
    }

    /// `scanf("%lf")`, for finite decimal numbers.
    pub fn number(&mut self, what: &str) -> Scan<f64> {
        self.start_word(what)?;
        let negative = self.sign()?;
        let decimal = self.decimal()?;
        match decimal.as_ref().and_then(Decimal::value) {
            Some(value) if !self.at_punctuation()? => Ok(if negative { -value } else { value }),
            _ => {
                let expected = format!("a number such as 20 or 20.5 for {what}");
                Err(self.mistake(&expected, decimal.is_none()))
            }
        }
    }

    fn decimal(&mut self) -> Scan<Option<Decimal>> {
        let mut decimal = Decimal::default();
        let mut has_digits = false;
        while let Some(digit) = self.digit()? {
            decimal.push_whole_digit(digit);
            has_digits = true;
        }
        if self.take(b".")?.is_some() {
            while let Some(digit) = self.digit()? {
                decimal.push_fraction_digit(digit);
                has_digits = true;
            }
        }
        if has_digits && self.take(b"eE")?.is_some() {
            match self.signed_digits()? {
                Some(power) => decimal.scale(power),
                None => return Ok(None),
            }
        }
        Ok(has_digits.then_some(decimal))
    }

    fn signed_digits(&mut self) -> Scan<Option<i64>> {
        let sign = if self.sign()? { -1 } else { 1 };
        let mut number: Option<i64> = None;
        while let Some(digit) = self.digit()? {
            let tens = number.unwrap_or(0).saturating_mul(10);
            number = Some(tens.saturating_add(sign * i64::from(digit - b'0')));
        }
        Ok(number)
    }

    /// True for a minus.
    fn sign(&mut self) -> Scan<bool> {
        Ok(self.take(b"+-")? == Some(b'-'))
    }

    fn digit(&mut self) -> Scan<Option<u8>> {
        self.take(b"0123456789")
    }

    /// Reads the next byte only if it is one of these.
    fn take(&mut self, wanted: &[u8]) -> Scan<Option<u8>> {
        match self.console.peek()? {
            Some(byte) if wanted.contains(&byte) => {
                self.console.advance();
                if self.words.len() - self.word_start < REMEMBERED_BYTES {
                    self.words.push(byte);
                }
                Ok(Some(byte))
            }
            _ => Ok(None),
        }
    }

    /// `scanf` would read `20,5` as 20 without a word, which is never what was meant.
    fn at_punctuation(&mut self) -> Scan<bool> {
        Ok(matches!(self.console.peek()?, Some(b',' | b';' | b'.')))
    }

    /// Skips white space, and gives the byte after it without reading it.
    fn start_word(&mut self, what: &str) -> Scan<u8> {
        let is_inside_entry = !self.words.is_empty();
        if is_inside_entry {
            self.words.push(b' ');
        }
        self.word_start = self.words.len();
        loop {
            if is_inside_entry && self.console.must_wait()? {
                self.ask_for(what)?;
            }
            let byte = self.console.peek()?.ok_or(Stop::EndOfInput)?;
            if !is_space(byte) {
                return Ok(byte);
            }
            self.line += usize::from(byte == b'\n');
            self.console.advance();
        }
    }

    /// `scanf` reads past the end of a line in silence, which a person would not expect.
    fn ask_for(&mut self, what: &str) -> Result<(), Error> {
        let begun = quote(self.words.trim_ascii_end());
        self.console.help(&format!("{begun} is not finished: type {what}"))
    }

    /// Quotes the whole word, but leaves its rest unread: it may be the next command.
    /// An `unfinished` number, such as `-` or `1e`, is no mistake if the input ends there.
    fn mistake(&mut self, expected: &str, unfinished: bool) -> Stop {
        let rest = self.console.input().buffered();
        if unfinished && rest.is_empty() {
            return Stop::EndOfInput;
        }
        self.words.extend(rest.iter().take(REMEMBERED_BYTES).take_while(|&&byte| !is_space(byte)));
        let found = quote(&self.words[self.word_start..]);
        let cause = format!("expected {expected}, but found {found}");
        Stop::Mistake(self.console.input().mistake(cause))
    }
}
