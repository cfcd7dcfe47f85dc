//! The facts that can be explained, and which of them a failure gets wrong.

use crate::check::Feature;
use crate::check::decide::boards::Boards;
use crate::check::decide::compare::{begins_with_game_text, messages};
use crate::check::decide::failure::Failure;
use crate::check::decide::findings::Fault;
use crate::moonlander::game::BASE_RATE;
use crate::moonlander::protocol::*;
use crate::moonlander::{Command, Event, Position, Supplies};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    /// What the latest command does, or why it does nothing.
    Command,
    /// Whether the latest placement is allowed.
    Placement,
    Tile(Position),
    /// Where the player is.
    Player,
    /// That the player is not beside the lander, so that this rule does not apply.
    NoVisit(Feature),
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

/// Asks why a fact is as it is after the step with this index.
#[derive(Clone, Copy)]
pub struct Question {
    pub fact: Fact,
    pub step: usize,
}

/// In the order in which the board prints them.
pub const FIGURES: [Fact; 5] =
    [Fact::Held, Fact::Delivered, Fact::Oxygen, Fact::Capacity, Fact::Rate];

/// Asks about the first wrong fact, and about whatever else shows why it has not changed.
pub fn questions(fault: &Fault) -> Vec<Question> {
    let failure = &fault.failure;
    // A slip in the text gets no fact wrong.
    if fault.allowance.is_some() || failure.difference.is_none() || failure.is_cut_off() {
        return Vec::new();
    }
    let step = failure.step();
    let now = |fact| Question { fact, step };
    let Some(boards) = failure.boards() else { return Vec::from_iter(in_text(failure).map(now)) };
    let mut questions: Vec<_> = in_boards(failure, &boards).into_iter().map(now).collect();
    // An unknown command prints no board, so this is the first that could show it to do something.
    if let Event::Unknown(_) = failure.trial.trace.steps[step - 1].event {
        questions.push(Question { fact: Fact::Command, step: step - 1 });
    }
    questions
}

fn in_boards(failure: &Failure, boards: &Boards) -> Vec<Fact> {
    match (failure.at().event, wrong_tile(failure, boards)) {
        // A refused command changes nothing, so the refusal explains the whole board.
        (Event::Turn(_, Err(_)), _) => vec![Fact::Command],
        // A moonquake settles every tile. Any other command may only bring this one into view.
        (Event::Turn(Command::Quake, _), Some(tile)) => vec![tile],
        (_, Some(tile)) => vec![tile, Fact::Command],
        (Event::Turn(..), None) => {
            let no_visit = shown_visit(failure, boards).map(Fact::NoVisit);
            no_visit.into_iter().chain([FIGURES[boards.figures[0]]]).collect()
        }
        (_, None) => vec![FIGURES[boards.figures[0]]],
    }
}

/// Of several wrong tiles, the player's has the most to explain, and an empty one the least.
fn wrong_tile(failure: &Failure, boards: &Boards) -> Option<Fact> {
    let player = failure.at().state.map(|state| state.player);
    if player.is_some_and(|player| boards.tiles.contains(&player.spot())) {
        return Some(Fact::Player);
    }
    let spot = boards.tiles.iter().min_by_key(|&&spot| boards.expected.tiles[spot].is_empty())?;
    player.unwrap_or(Position::DEFAULT_LANDER).whole_layer().nth(*spot).map(Fact::Tile)
}

/// If the first wrong figure has the value that it would have beside the lander, the rule for that.
fn shown_visit(failure: &Failure, boards: &Boards) -> Option<Feature> {
    let Supplies { held, delivered, capacity, .. } = failure.at().state?.supplies;
    let figure = boards.figures[0];
    let (beside_lander, rule) = match FIGURES[figure] {
        Fact::Held => ("0".to_owned(), Feature::Deliver),
        Fact::Delivered => ((held + delivered).to_string(), Feature::Deliver),
        Fact::Oxygen => (format!("{capacity:.2}"), Feature::Refill),
        Fact::Rate => (format!("{BASE_RATE:.6}"), Feature::Mend),
        _ => return None,
    };
    // The lander plays no part in the games of the earlier stages.
    let has_lander = failure.so_far().stage() >= Feature::Refill.stage();
    (has_lander && boards.actual.figures[figure] == beside_lander).then_some(rule)
}

/// The fact behind a message or a board that is missing or extra. A misspelling has none.
fn in_text(failure: &Failure) -> Option<Fact> {
    let (expected, actual) = failure.pieces();
    let is_same = expected.trim_ascii() == actual.trim_ascii();
    if is_same || !(actual.is_empty() || begins_with_game_text(actual)) {
        return None;
    }
    let is_whole_line = expected.is_empty() || begins_with_game_text(expected);
    let command = (failure.at().is_command() && is_whole_line).then_some(Fact::Command);
    told_by(expected).or(told_by(actual)).or(command)
}

/// The fact that a message tells of.
fn told_by(line: &[u8]) -> Option<Fact> {
    Some(match messages().find(|message| line.trim_ascii() == message.trim().as_bytes())? {
        BAD_CHEESE | BAD_ROCK => Fact::Placement,
        BAD_TARGET => Fact::Target,
        BAD_TANK => Fact::Capacity,
        BAD_PLAYER => Fact::Player,
        UNKNOWN => Fact::Command,
        WON => Fact::Win,
        LOST => Fact::Loss,
        _ => return None,
    })
}
