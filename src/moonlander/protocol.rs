//! The conversation on stdin and stdout: prompts, answers, commands and boards.
//!
//! Start at `set_up` and `take_turns`. They say what is printed and read, in order.

use std::io::Write;

use super::board::Board;
use super::command::Command;
use super::conversation::{Conversation, OnMistake};
pub use super::conversation::{Observer, StreamPosition};
use super::event::Event;
use super::game::{Game, Outcome};
use super::input::parse::{self, Entry};
use super::input::scanner::{Scan, Scanner, unless_ended};
use super::prompt::Prompt;
use super::reading::Reading;
use super::setup::{self, Placement};
use super::turn::Refusal;
use crate::console::Console;
use crate::error::Result;
use crate::text::{Reader, counted};

pub const BANNER: &str = "<->        STARTING MOONLANDER        <->\n";
pub const BAD_CHEESE: &str = "That is not a valid cheese placement!\n";
pub const BAD_ROCK: &str = "That is not a valid rock placement!\n";
pub const BAD_TARGET: &str = "The target qty of cheese must be >= 0!\n";
pub const BAD_TANK: &str = "The oxygen tank capacity must be >= 0!\n";
pub const BAD_PLAYER: &str = "That is not a valid player placement!\n";
pub const UNKNOWN: &str = "Command not recognised!\n";
pub const WON: &str = "Congratulations, you won!\n";
pub const LOST: &str = "Sorry, you ran out of oxygen and lost!\n";

const OPENING_HELP: &str = "type ROW COL, then c ROW COL for each cheese, then q. ? gives help";
const TURN_HELP: &str = "Type w a s d (move), m (moonquake), h DIR (dig), j (jump), \
                         t DIR LAYER ROW COL (portals) or q (quit), then Enter. DIR is w, a, s or d";

/// Plays on stdin and stdout, as if `level` had been typed first.
pub fn play(level: Option<Reader>) -> Result<()> {
    let mut console = Console::on_stdin();
    match level {
        Some(level) => console.read_first(level),
        None => console.help(OPENING_HELP)?,
    }
    let mut nobody = |_: Event, _: Option<&Game>, _: StreamPosition| {};
    run(Conversation::new(console, OnMistake::WarnAndGoOn, &mut nobody), Reading::OURS)
}

/// Plays stored input. Nobody can retype a mistake here, so it is an error.
pub fn replay(input: Reader, reading: Reading, out: impl Write, observer: Observer) -> Result<()> {
    run(Conversation::new(Console::new(input, out), OnMistake::Fail, observer), reading)
}

fn run(mut conversation: Conversation, reading: Reading) -> Result<()> {
    let played =
        set_up(&mut conversation, reading).and_then(|game| take_turns(&mut conversation, game));
    if unless_ended(played)?.is_none() {
        conversation.notify(Event::EndOfInput, None);
    }
    conversation.console().flush()
}

pub fn set_up(conversation: &mut Conversation, reading: Reading) -> Scan<Game> {
    conversation.prompt(Prompt::Lander)?;
    let lander = conversation.read_answer(parse::surface_tile)?;
    let mut board = setup::land(lander);
    conversation.print_set_up(&board)?;
    conversation.notify(Event::Lander(lander), None);

    conversation.prompt(Prompt::Terrain)?;
    let placed = place_terrain(conversation, &mut board);
    // This board is printed even if the input ended among the placements.
    conversation.print_set_up(&board)?;
    conversation.notify(Event::TerrainDone, None);
    placed?;

    conversation.prompt(Prompt::Target)?;
    let target = insist(conversation, parse::target, setup::target, BAD_TARGET, Event::Target)?;

    conversation.prompt(Prompt::Tank)?;
    let tank = insist(conversation, parse::capacity, setup::capacity, BAD_TANK, Event::Capacity)?;

    conversation.prompt(Prompt::Player)?;
    let free_tile = |tile| setup::empty_tile(&board, tile).ok();
    let event = |tile| Event::Player(tile, setup::empty_tile(&board, tile).err());
    let player = insist(conversation, parse::surface_tile, free_tile, BAD_PLAYER, event)?;

    let game = Game { reading, ..Game::new(board, target, tank, player) };
    conversation.print(BANNER)?;
    conversation.print_game(&game)?;
    conversation.notify(Event::Start, Some(&game));
    Ok(game)
}

fn place_terrain(conversation: &mut Conversation, board: &mut Board) -> Scan<()> {
    loop {
        let event = match conversation.read_entry(parse::placement)? {
            Entry::Known(placement) => match setup::place(board, placement) {
                Ok(()) => Event::Placed(placement),
                Err(why) => {
                    let is_cheese = matches!(placement, Placement::Cheese(_));
                    conversation.print(if is_cheese { BAD_CHEESE } else { BAD_ROCK })?;
                    Event::NotPlaced(placement, why)
                }
            },
            Entry::Unknown(byte) => {
                conversation.console().remind();
                Event::Skipped(byte)
            }
            Entry::Quit => return Ok(()),
        };
        conversation.notify(event, None);
    }
}

/// Reads answers until `accept` takes one, and prints `complaint` after each that it refuses.
fn insist<Typed: Copy, Accepted>(
    conversation: &mut Conversation,
    parse: fn(&mut Scanner) -> Scan<Typed>,
    accept: impl Fn(Typed) -> Option<Accepted>,
    complaint: &str,
    event: impl Fn(Typed) -> Event,
) -> Scan<Accepted> {
    loop {
        let answer = conversation.read_answer(parse)?;
        if let Some(accepted) = accept(answer) {
            conversation.notify(event(answer), None);
            return Ok(accepted);
        }
        conversation.print(complaint)?;
        conversation.notify(event(answer), None);
    }
}

fn take_turns(conversation: &mut Conversation, mut game: Game) -> Scan<()> {
    // No board shows the target, and whoever plays a level has not typed it.
    let target = counted(game.target as usize, "cheese");
    conversation.console().set_reminder(&format!("bring {target} to the lander. {TURN_HELP}"));
    conversation.console().remind();
    while game.outcome.is_none() {
        match conversation.read_entry(parse::command)? {
            Entry::Known(command) => take_turn(conversation, &mut game, command)?,
            Entry::Unknown(byte) => {
                conversation.print(UNKNOWN)?;
                conversation.console().remind();
                conversation.notify(Event::Unknown(byte), Some(&game));
            }
            Entry::Quit => {
                conversation.notify(Event::Quit, Some(&game));
                break;
            }
        }
    }
    Ok(())
}

fn take_turn(conversation: &mut Conversation, game: &mut Game, command: Command) -> Scan<()> {
    let turn = game.take_turn(command);
    conversation.print_game(game)?;
    match game.outcome {
        Some(Outcome::Won) => conversation.print(WON)?,
        Some(Outcome::Lost) => conversation.print(LOST)?,
        None => {}
    }
    if turn == Err(Refusal::NotADirection) {
        conversation.console().remind();
    }
    conversation.notify(Event::Turn(command, turn), Some(game));
    Ok(())
}
