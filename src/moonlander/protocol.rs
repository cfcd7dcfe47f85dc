//! The conversation on stdin and stdout: prompts, answers, commands and boards.

use std::io::{self, Write};

use super::board::Board;
use super::command::Command;
use super::event::Event;
use super::game::{Game, Outcome, Supplies};
use super::input::parse::{self, Entry};
use super::input::scanner::{Scan, Scanner, Stop};
use super::position::{Address, Position};
use super::print_cache::PrintCache;
use super::prompt::Prompt;
use super::reading::Reading;
use super::setup::{self, Placement};
use super::turn::{Refusal, Turn};
use crate::console::Console;
use crate::error::Error;
use crate::text::Reader;

pub const BANNER: &str = "<->        STARTING MOONLANDER        <->\n";
pub const BAD_CHEESE: &str = "That is not a valid cheese placement!\n";
pub const BAD_ROCK: &str = "That is not a valid rock placement!\n";
pub const BAD_TARGET: &str = "The target qty of cheese must be >= 0!\n";
pub const BAD_TANK: &str = "The oxygen tank capacity must be >= 0!\n";
pub const BAD_PLAYER: &str = "That is not a valid player placement!\n";
pub const UNKNOWN: &str = "Command not recognised!\n";
pub const WON: &str = "Congratulations, you won!\n";
pub const LOST: &str = "Sorry, you ran out of oxygen and lost!\n";

/// Plays on stdin and stdout, as if `level` had been typed first.
pub fn play(level: Option<Reader>) -> Result<(), Error> {
    let console = match level {
        Some(level) => Console::new(level, io::stdout()).followed_by(Reader::stdin()),
        None => Console::new(Reader::stdin(), io::stdout()),
    };
    Conversation::new(console, None).run(Reading::OURS)
}

/// How far a conversation has come.
#[derive(Clone, Copy)]
pub struct Progress {
    pub printed_bytes: usize,
    /// The line of input that was last read, from 1.
    pub line: usize,
}

/// Is told of each event, and of the game as it then stands.
pub type Observer<'a> = &'a mut dyn FnMut(Event, Option<&Game>, Progress);

/// Plays stored input. Nobody can retype a mistake here, so it is an error.
pub fn replay(
    input: Reader,
    reading: Reading,
    output: impl Write,
    observer: Observer,
) -> Result<(), Error> {
    Conversation::new(Console::new(input, output), Some(observer)).run(reading)
}

/// Like `replay`, but it prints nothing, and stops where the turns would begin.
pub fn replay_set_up(input: Reader, observer: Observer) -> Result<(), Error> {
    let mut conversation = Conversation::new(Console::new(input, io::sink()), Some(observer));
    match conversation.set_up(Reading::OURS) {
        Ok(_) | Err(Stop::EndOfInput) => Ok(()),
        Err(Stop::Mistake(error) | Stop::Failed(error)) => Err(error),
    }
}

struct Conversation<'a, W: Write> {
    scanner: Scanner<W>,
    printer: PrintCache,
    observer: Option<Observer<'a>>,
    printed: usize,
}

impl<'a, W: Write> Conversation<'a, W> {
    fn new(console: Console<W>, observer: Option<Observer<'a>>) -> Conversation<'a, W> {
        Conversation {
            scanner: Scanner::new(console),
            printer: PrintCache::new(),
            observer,
            printed: 0,
        }
    }

    fn run(mut self, reading: Reading) -> Result<(), Error> {
        match self.set_up(reading).and_then(|game| self.take_turns(game)) {
            Ok(()) => {}
            Err(Stop::EndOfInput) => self.tell(Event::EndOfInput, None),
            Err(Stop::Mistake(error) | Stop::Failed(error)) => return Err(error),
        }
        self.scanner.console.flush()
    }

    fn set_up(&mut self, reading: Reading) -> Scan<Game> {
        let mut board = self.ask_lander()?;
        self.ask_terrain(&mut board)?;
        let target =
            self.ask(Prompt::Target, parse::target, setup::target, BAD_TARGET, Event::Target)?;
        let tank =
            self.ask(Prompt::Tank, parse::capacity, setup::capacity, BAD_TANK, Event::Capacity)?;
        let free_tile = |tile: Address| setup::player(&board, tile);
        let player =
            self.ask(Prompt::Player, parse::surface_tile, free_tile, BAD_PLAYER, Event::Player)?;
        let game = Game { reading, ..Game::new(board, target, tank, player) };
        self.say(BANNER)?;
        self.show(&game.board, Some(game.player), &game.supplies)?;
        self.tell(Event::Start, Some(&game));
        Ok(game)
    }

    fn ask_lander(&mut self) -> Scan<Board> {
        self.prompt(Prompt::Lander)?;
        let tile = self.answer(parse::surface_tile)?;
        let board = setup::land(tile);
        self.show(&board, None, &Supplies::full_tank(0.0))?;
        self.tell(Event::Lander(tile), None);
        Ok(board)
    }

    fn ask_terrain(&mut self, board: &mut Board) -> Scan<()> {
        self.prompt(Prompt::Terrain)?;
        let ending = self.place_terrain(board);
        // The board is printed even if the input ends here.
        self.show(board, None, &Supplies::full_tank(0.0))?;
        self.tell(Event::TerrainDone, None);
        ending
    }

    fn place_terrain(&mut self, board: &mut Board) -> Scan<()> {
        loop {
            let event = match self.entry(parse::placement)? {
                Entry::Known(placement) if setup::place(board, placement) => {
                    Event::Placed(placement)
                }
                Entry::Known(placement) => {
                    self.say(if let Placement::Cheese(_) = placement {
                        BAD_CHEESE
                    } else {
                        BAD_ROCK
                    })?;
                    Event::NotPlaced(placement)
                }
                Entry::Unknown(byte) => Event::Skipped(byte),
                Entry::Quit => return Ok(()),
            };
            self.tell(event, None);
        }
    }

    /// Prompts once, then reads answers until one is accepted.
    fn ask<A: Copy, T>(
        &mut self,
        prompt: Prompt,
        read: fn(&mut Scanner<W>) -> Scan<A>,
        accept: impl Fn(A) -> Option<T>,
        complaint: &str,
        event: fn(A) -> Event,
    ) -> Scan<T> {
        self.prompt(prompt)?;
        loop {
            let answer = self.answer(read)?;
            if let Some(accepted) = accept(answer) {
                self.tell(event(answer), None);
                return Ok(accepted);
            }
            self.say(complaint)?;
            self.tell(event(answer), None);
        }
    }

    fn take_turns(&mut self, mut game: Game) -> Scan<()> {
        loop {
            let event = match self.entry(parse::command)? {
                Entry::Known(command) => Event::Turn(command, self.take_turn(&mut game, command)?),
                Entry::Unknown(byte) => {
                    self.say(UNKNOWN)?;
                    Event::Unknown(byte)
                }
                Entry::Quit => Event::Quit,
            };
            self.tell(event, Some(&game));
            if matches!(event, Event::Quit) || game.outcome.is_some() {
                return Ok(());
            }
        }
    }

    fn take_turn(&mut self, game: &mut Game, command: Command) -> Scan<Result<Turn, Refusal>> {
        let turn = game.take_turn(command);
        self.show(&game.board, Some(game.player), &game.supplies)?;
        if let Some(outcome) = game.outcome {
            self.say(if outcome == Outcome::Won { WON } else { LOST })?;
        }
        Ok(turn)
    }

    /// After a mistake, drops the rest of its line and reads the whole answer again.
    fn answer<T>(&mut self, read: fn(&mut Scanner<W>) -> Scan<T>) -> Scan<T> {
        loop {
            match read(&mut self.scanner) {
                Ok(answer) => return Ok(answer),
                Err(stop) => self.recover(stop)?,
            }
            self.scanner.console.skip_rest_of_line()?;
        }
    }

    /// After a mistake, drops the command and the rest of the line on which it began.
    fn entry<T>(&mut self, read: fn(&mut Scanner<W>, u8) -> Scan<Entry<T>>) -> Scan<Entry<T>> {
        loop {
            let first_byte = self.scanner.byte()?;
            let first_line = self.scanner.line();
            match read(&mut self.scanner, first_byte) {
                Ok(entry) => return Ok(entry),
                Err(stop) => self.recover(stop)?,
            }
            if self.scanner.line() == first_line {
                self.scanner.console.skip_rest_of_line()?;
            }
        }
    }

    /// Succeeds if the game can go on after a read that stopped halfway.
    fn recover(&mut self, stop: Stop) -> Scan<()> {
        match stop {
            Stop::Mistake(mistake) if self.observer.is_none() => {
                Ok(self.scanner.console.warn(&mistake)?)
            }
            Stop::EndOfInput => {
                self.tell(Event::CutShort, None);
                Err(stop)
            }
            _ => Err(stop),
        }
    }

    fn tell(&mut self, event: Event, game: Option<&Game>) {
        if let Some(observer) = &mut self.observer {
            let line = self.scanner.line() as usize + 1;
            observer(event, game, Progress { printed_bytes: self.printed, line });
        }
    }

    fn prompt(&mut self, prompt: Prompt) -> Scan<()> {
        self.say(prompt.text())?;
        self.tell(Event::Prompt(prompt), None);
        Ok(())
    }

    fn say(&mut self, text: &str) -> Scan<()> {
        self.printed += text.len();
        Ok(self.scanner.console.print(text)?)
    }

    fn show(&mut self, board: &Board, player: Option<Position>, supplies: &Supplies) -> Scan<()> {
        let draw = |out: &mut Vec<u8>| self.printer.print_board(out, board, player, supplies);
        self.printed += self.scanner.console.print_with(draw)?;
        Ok(())
    }
}
