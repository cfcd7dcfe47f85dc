//! The facts that can be explained, and which of them a failure gets wrong.

use crate::check::decide::compare::begins_with_game_text;
use crate::check::decide::failure::Failure;
use crate::check::decide::snapshot::Boards;
use crate::moonlander::game::BASE_RATE;
use crate::moonlander::protocol::*;
use crate::moonlander::{Event, Position, Supplies};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    /// What the latest command does, or why it does nothing.
    Command,
    /// Whether the latest placement is allowed.
    Placement,
    Tile(Position),
    /// Where the player is.
    Player,
    /// That the player is not beside the lander.
    NoVisit,
    Held,
    Delivered,
    Oxygen,
    Capacity,
    Rate,
    Target,
    /// Whether the game is won.
    Win,
    /// Whether the game is lost.
    Loss,
}

/// In the order in which the board prints them.
pub const FIGURES: [Fact; 5] =
    [Fact::Held, Fact::Delivered, Fact::Oxygen, Fact::Capacity, Fact::Rate];

/// The fact that each message tells of.
const MESSAGES: [(&str, Fact); 8] = [
    (BAD_CHEESE, Fact::Placement),
    (BAD_ROCK, Fact::Placement),
    (BAD_TARGET, Fact::Target),
    (BAD_TANK, Fact::Capacity),
    (BAD_PLAYER, Fact::Player),
    (UNKNOWN, Fact::Command),
    (WON, Fact::Win),
    (LOST, Fact::Loss),
];

/// The first wrong fact, and any that is needed to see why it has not changed.
pub fn in_question(failure: &Failure) -> Vec<Fact> {
    if failure.difference.is_none() || failure.is_cut_off() {
        return Vec::new();
    }
    let Some(boards) = failure.boards() else { return Vec::from_iter(in_text(failure)) };
    let is_refused = matches!(failure.at().event, Event::Turn(_, Err(_)));
    match wrong_tile(failure, &boards) {
        // A refused command changes nothing, so the refusal explains the whole board.
        _ if is_refused => vec![Fact::Command],
        Some(tile) => vec![tile, Fact::Command],
        None if shows_a_visit(failure, &boards) => vec![FIGURES[boards.figures[0]], Fact::NoVisit],
        None => vec![FIGURES[boards.figures[0]]],
    }
}

/// Of several wrong tiles, the player's has the most to explain, and an empty one the least.
fn wrong_tile(failure: &Failure, boards: &Boards) -> Option<Fact> {
    let player = failure.at().state.map(|state| state.player);
    if player.is_some_and(|player| boards.tiles.contains(&player.spot())) {
        return Some(Fact::Player);
    }
    let spot = boards.tiles.iter().min_by_key(|&&spot| boards.expected.tiles[spot] == *b"   ")?;
    player.unwrap_or(Position::DEFAULT_LANDER).whole_layer().nth(*spot).map(Fact::Tile)
}

/// Whether the first wrong figure has the value that it would have beside the lander.
fn shows_a_visit(failure: &Failure, boards: &Boards) -> bool {
    let Some(state) = failure.at().state else { return false };
    let Supplies { held, delivered, capacity, .. } = state.supplies;
    let figure = boards.figures[0];
    let shown = &boards.actual.figures[figure];
    let is_turn = matches!(failure.at().event, Event::Turn(..));
    is_turn
        && match FIGURES[figure] {
            Fact::Held => shown == "0",
            Fact::Delivered => *shown == (held + delivered).to_string(),
            Fact::Oxygen => *shown == format!("{capacity:.2}"),
            Fact::Rate => *shown == format!("{BASE_RATE:.6}"),
            _ => false,
        }
}

/// The fact behind a message or a board that is missing or extra. A misspelling has none.
fn in_text(failure: &Failure) -> Option<Fact> {
    let (expected, actual) = failure.pieces();
    let is_same = expected.trim_ascii() == actual.trim_ascii();
    if is_same || !(actual.is_empty() || begins_with_game_text(actual)) {
        return None;
    }
    let told_by = |line: &[u8]| {
        let mut messages = MESSAGES.into_iter();
        let found = messages.find(|(message, _)| line.trim_ascii() == message.trim().as_bytes());
        found.map(|(_, fact)| fact)
    };
    let is_whole_line = expected.is_empty() || begins_with_game_text(expected);
    let command = (failure.at().is_command() && is_whole_line).then_some(Fact::Command);
    told_by(expected).or(told_by(actual)).or(command)
}
