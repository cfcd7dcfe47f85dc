//! Finds the steps of a game from which right programs may print anything. The
//! assignment says nothing of `h` with a bad direction, for example, so we cannot judge what follows.

use super::step::Step;
use crate::check::Note;
use crate::moonlander::game::BASE_RATE;
use crate::moonlander::turn::{Action, Refusal, Turn};
use crate::moonlander::{Address, Command, Event, Supplies};

/// Right programs may round oxygen differently, so a turn is not judged if inexact oxygen comes
/// this near to 0 or to a tie in rounding. It is far more than a double's last bit, so that a
/// program that compares with a small tolerance passes too.
const MARGIN: f64 = 0.0002;

/// `None` unless the assignment leaves this step open.
pub fn why_open(previous: &Step, step: &Step) -> Option<Note> {
    match step.event {
        Event::CutShort => Some(Note::CutShort),
        Event::Turn(_, Err(Refusal::NotADirection)) => Some(Note::BadDirection),
        Event::Turn(_, Ok(turn))
            if depends_on_rounding(turn, previous.state?.supplies, step.state?.supplies) =>
        {
            Some(Note::LastBit)
        }
        event if has_huge_number(event) => Some(Note::HugeNumber),
        _ => None,
    }
}

/// Whether a number was typed that is too large for an int. The scanner clamps such a number.
fn has_huge_number(event: Event) -> bool {
    let is_huge = |number| number == i32::MAX || number == i32::MIN;
    let is_huge_tile = |tile: Address| [tile.layer, tile.row, tile.col].into_iter().any(is_huge);
    match event {
        Event::Target(target) => is_huge(target),
        Event::Lander(tile) | Event::Player(tile, _) => is_huge_tile(tile),
        Event::Turn(Command::Portal(_, tile), _) => is_huge_tile(tile),
        Event::NotPlaced(placement, _) => placement.corners().into_iter().any(is_huge_tile),
        _ => false,
    }
}

/// Whether another way of doing the arithmetic could change what this turn prints.
fn depends_on_rounding(turn: Turn, before: Supplies, after: Supplies) -> bool {
    let leaks = before.rate != BASE_RATE || after.rate != BASE_RATE;
    if !leaks && (after.capacity * 1024.0).fract() == 0.0 {
        return false; // a double holds every multiple of 1/1024 exactly
    }
    let margin = MARGIN.max(after.capacity * 1e-13);
    let portals = if let Action::Move { portals, .. } = turn.action { portals } else { 0 };
    let oxygen_between_portals =
        (1..portals).map(|paid| before.oxygen - f64::from(paid) * before.rate);
    let from_tie = ((after.oxygen.abs() * 100.0).fract() - 0.5).abs() / 100.0;
    oxygen_between_portals.chain([after.oxygen, from_tie]).any(|distance| distance.abs() < margin)
}
