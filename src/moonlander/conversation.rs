//! The steps that `protocol.rs` is written in: print something, read something, and notify
//! whoever is observing. Recovery from a mistyped number is here too.

use super::board::Board;
use super::event::Event;
use super::game::{Game, Supplies};
use super::input::parse::Entry;
use super::input::scanner::{Scan, Scanner, Stop};
use super::print_board::print_board;
use super::print_cache::PrintCache;
use super::prompt::Prompt;
use crate::console::Console;

/// What to do when a number is due and something else stands there.
#[derive(Clone, Copy, PartialEq)]
pub enum OnMistake {
    WarnAndGoOn,
    Fail,
}

/// Where a conversation stands in its output and its input.
#[derive(Clone, Copy)]
pub struct StreamPosition {
    pub printed_bytes: usize,
    /// The line of input that was last read, from 1.
    pub line: usize,
}

/// A function that is called after each event, with the game if it has begun.
pub type Observer<'a> = &'a mut dyn FnMut(Event, Option<&Game>, StreamPosition);

pub struct Conversation<'a> {
    scanner: Scanner<'a>,
    on_mistake: OnMistake,
    observer: Observer<'a>,
    cache: PrintCache,
    printed_bytes: usize,
}

impl<'a> Conversation<'a> {
    pub fn new(console: Console<'a>, on_mistake: OnMistake, observer: Observer<'a>) -> Self {
        let scanner = Scanner::new(console);
        Conversation {
            scanner,
            on_mistake,
            observer,
            cache: PrintCache::default(),
            printed_bytes: 0,
        }
    }

    pub fn console(&mut self) -> &mut Console<'a> {
        &mut self.scanner.console
    }

    pub fn print(&mut self, text: &str) -> Scan<()> {
        self.printed_bytes += text.len();
        Ok(self.console().print(text)?)
    }

    /// The board during the set-up, which has no player and no oxygen yet.
    pub fn print_set_up(&mut self, board: &Board) -> Scan<()> {
        let draw = |out: &mut Vec<u8>| print_board(out, board, None, &Supplies::full_tank(0.0));
        self.printed_bytes += self.scanner.console.print_with(draw)?;
        Ok(())
    }

    pub fn print_game(&mut self, game: &Game) -> Scan<()> {
        let draw = |out: &mut Vec<u8>| self.cache.print_board(out, game);
        self.printed_bytes += self.scanner.console.print_with(draw)?;
        Ok(())
    }

    pub fn prompt(&mut self, prompt: Prompt) -> Scan<()> {
        self.print(prompt.text())?;
        self.console().set_reminder(prompt.help());
        self.notify(Event::Prompt(prompt), None);
        Ok(())
    }

    /// After a mistake, drops the rest of its line and reads the whole answer again.
    pub fn read_answer<T>(&mut self, parse: fn(&mut Scanner) -> Scan<T>) -> Scan<T> {
        loop {
            self.scanner.start_entry();
            match parse(&mut self.scanner) {
                Ok(answer) => return Ok(answer),
                Err(stop) => self.recover(stop)?,
            }
            self.console().skip_rest_of_line()?;
        }
    }

    /// Reads a placement or a command. After a mistake, drops it and the rest of the line on
    /// which it began.
    pub fn read_entry<T>(
        &mut self,
        parse: fn(&mut Scanner, u8) -> Scan<Entry<T>>,
    ) -> Scan<Entry<T>> {
        loop {
            self.scanner.start_entry();
            let first_byte = self.scanner.byte("a letter")?;
            let first_line = self.scanner.line;
            match parse(&mut self.scanner, first_byte) {
                Ok(entry) => return Ok(entry),
                Err(stop) => self.recover(stop)?,
            }
            if self.scanner.line == first_line {
                self.console().skip_rest_of_line()?;
            }
        }
    }

    /// Succeeds if the game can go on after a read that stopped halfway.
    fn recover(&mut self, stop: Stop) -> Scan<()> {
        match stop {
            Stop::Mistake(mistake) if self.on_mistake == OnMistake::WarnAndGoOn => {
                if !self.console().is_asked_for_help() {
                    self.console().warn(&mistake)?;
                }
                self.console().remind();
                Ok(())
            }
            Stop::EndOfInput => {
                self.notify(Event::CutShort, None);
                Err(stop)
            }
            _ => Err(stop),
        }
    }

    pub fn notify(&mut self, event: Event, game: Option<&Game>) {
        let line = self.scanner.line;
        (self.observer)(event, game, StreamPosition { printed_bytes: self.printed_bytes, line });
    }
}
