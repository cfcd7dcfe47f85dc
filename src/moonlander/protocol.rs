//! The conversation on stdin and stdout: prompts, answers, commands and boards.

use std::io::{self, Write};

use super::board::Board;
use super::game::{Game, Supplies};
use super::parse::{self, Entry};
use super::position::Position;
use super::print_board::Printer;
use super::scanner::{Scan, Scanner, Stop};
use super::setup::{self, Placement};
use super::turn::{Outcome, Refusal, Turn};
use crate::console::Console;
use crate::error::Error;
use crate::text::Reader;

const LANDER_PROMPT: &str = "Please enter the [row] [col] of the lander: ";
const TERRAIN_PROMPT: &str = "Please enter cheese and rock locations:\n";
const TARGET_PROMPT: &str = "Please enter the target qty of cheese: ";
const TANK_PROMPT: &str = "Please enter the player's oxygen tank capacity: ";
const PLAYER_PROMPT: &str = "Please enter the [row] [col] of the player: ";
const BANNER: &str = "<->        STARTING MOONLANDER        <->\n";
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
    let console: Console<io::Stdout> = match level {
        Some(level) => Console::new(level, io::stdout()).followed_by(Reader::stdin()),
        None => Console::new(Reader::stdin(), io::stdout()),
    };
    let mut talk: Conversation<io::Stdout> =
        Conversation { scanner: Scanner::new(console), printer: Printer::new() };
    match talk.whole_game() {
        Ok(()) | Err(Stop::EndOfInput) => talk.scanner.console.flush(),
        Err(Stop::Mistake(error) | Stop::Failed(error)) => Err(error),
    }
}

struct Conversation<W: Write> {
    scanner: Scanner<W>,
    printer: Printer,
}

impl<W: Write> Conversation<W> {
    fn whole_game(&mut self) -> Scan<()> {
        let mut board: Board = self.ask_lander()?;
        self.ask_terrain(&mut board)?;
        let target: u32 = self.ask_target()?;
        let capacity: f64 = self.ask_capacity()?;
        let player: Position = self.ask_player(&board)?;
        self.take_turns(Game::new(board, target, capacity, player))
    }

    fn ask_lander(&mut self) -> Scan<Board> {
        self.say(LANDER_PROMPT)?;
        let board: Board = setup::land(self.answer(parse::surface_tile)?);
        self.show(&board, None, &Supplies::full_tank(0.0))?;
        Ok(board)
    }

    fn ask_terrain(&mut self, board: &mut Board) -> Scan<()> {
        self.say(TERRAIN_PROMPT)?;
        let ending: Scan<()> = self.place_terrain(board);
        // The board is printed even if the input ends here.
        self.show(board, None, &Supplies::full_tank(0.0))?;
        ending
    }

    fn place_terrain(&mut self, board: &mut Board) -> Scan<()> {
        loop {
            match self.entry(parse::placement)? {
                Entry::Known(placement) if setup::place(board, placement) => {}
                Entry::Known(Placement::Cheese(_)) => self.say(BAD_CHEESE)?,
                Entry::Known(_) => self.say(BAD_ROCK)?,
                Entry::Unknown => {}
                Entry::Quit => return Ok(()),
            }
        }
    }

    fn ask_target(&mut self) -> Scan<u32> {
        self.say(TARGET_PROMPT)?;
        loop {
            match setup::target(self.answer(parse::target)?) {
                Some(target) => return Ok(target),
                None => self.say(BAD_TARGET)?,
            }
        }
    }

    fn ask_capacity(&mut self) -> Scan<f64> {
        self.say(TANK_PROMPT)?;
        loop {
            match setup::capacity(self.answer(parse::capacity)?) {
                Some(capacity) => return Ok(capacity),
                None => self.say(BAD_TANK)?,
            }
        }
    }

    fn ask_player(&mut self, board: &Board) -> Scan<Position> {
        self.say(PLAYER_PROMPT)?;
        loop {
            match setup::player(board, self.answer(parse::surface_tile)?) {
                Some(player) => return Ok(player),
                None => self.say(BAD_PLAYER)?,
            }
        }
    }

    fn take_turns(&mut self, mut game: Game) -> Scan<()> {
        self.say(BANNER)?;
        self.show(&game.board, Some(game.player), &game.supplies)?;
        loop {
            match self.entry(parse::command)? {
                Entry::Known(command) => {
                    let turn: Result<Turn, Refusal> = game.take_turn(command);
                    self.show(&game.board, Some(game.player), &game.supplies)?;
                    if let Ok(Turn { outcome: Some(outcome), .. }) = turn {
                        return self.say(if outcome == Outcome::Won { WON } else { LOST });
                    }
                }
                Entry::Unknown => self.say(UNKNOWN)?,
                Entry::Quit => return Ok(()),
            }
        }
    }

    /// After a mistake, drops the rest of its line and reads the whole answer again.
    fn answer<T>(&mut self, read: fn(&mut Scanner<W>) -> Scan<T>) -> Scan<T> {
        loop {
            match read(&mut self.scanner) {
                Err(Stop::Mistake(mistake)) => self.scanner.console.warn(&mistake)?,
                answer => return answer,
            }
            self.scanner.console.skip_rest_of_line()?;
        }
    }

    /// After a mistake, drops the command and the rest of the line on which it began.
    fn entry<T>(&mut self, read: fn(&mut Scanner<W>, u8) -> Scan<Entry<T>>) -> Scan<Entry<T>> {
        loop {
            let first_byte: u8 = self.scanner.byte()?;
            let first_line: u64 = self.scanner.line();
            match read(&mut self.scanner, first_byte) {
                Err(Stop::Mistake(mistake)) => self.scanner.console.warn(&mistake)?,
                entry => return entry,
            }
            if self.scanner.line() == first_line {
                self.scanner.console.skip_rest_of_line()?;
            }
        }
    }

    fn say(&mut self, text: &str) -> Scan<()> {
        Ok(self.scanner.console.print(text)?)
    }

    fn show(&mut self, board: &Board, player: Option<Position>, supplies: &Supplies) -> Scan<()> {
        Ok(self.scanner.console.print(self.printer.print_board(board, player, supplies))?)
    }
}
