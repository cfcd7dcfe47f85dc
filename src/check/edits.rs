//! Smaller inputs that may show the same fault. The boldest come first.

use super::judge::Failure;
use super::trace::Step;
use crate::direction::Direction;
use crate::moonlander::command::Command;
use crate::moonlander::event::{Event, script};
use crate::moonlander::position::{Address, Position};
use crate::moonlander::setup::Placement;

/// A longer input is only cut in large pieces, or there would be too many edits to try.
const MOST_LINES_TO_EDIT: usize = 200;
const LARGE_PIECES: usize = 64;

pub fn smaller_inputs(failure: &Failure) -> Vec<String> {
    let events = failure.trace.events();
    let lines: Vec<&str> = failure.trace.input.lines().collect();
    let mut inputs = vec![script(&events)];
    if failure.at().state.is_some() {
        let until_fault = script(&events[..=failure.step]);
        inputs.splice(0..0, [until_fault.clone(), until_fault + "q\n"]);
    }
    let is_short = lines.len().max(events.len()) <= MOST_LINES_TO_EDIT;
    if is_short {
        inputs.extend(later_starts(&failure.trace.steps));
    }
    let mut piece = lines.len() / 2;
    while piece > if is_short { 0 } else { lines.len() / LARGE_PIECES } {
        let stride = if is_short && piece <= 3 { 1 } else { piece };
        for start in (0..lines.len()).step_by(stride) {
            inputs.push(without(&lines, |line| (start..start + piece).contains(&line)));
        }
        piece = if piece <= 4 { piece - 1 } else { (piece / 2).max(4) };
    }
    if is_short {
        for first in 0..lines.len() {
            for second in first + 2..lines.len().min(first + 5) {
                inputs.push(without(&lines, |line| line == first || line == second));
            }
        }
        for index in 0..events.len() {
            for edited in edits_at(&events, index) {
                inputs.push(script(&edited));
            }
        }
    }
    inputs
}

fn without(lines: &[&str], is_dropped: impl Fn(usize) -> bool) -> String {
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        if !is_dropped(index) {
            text += line;
            text.push('\n');
        }
    }
    text
}

/// Drops the first turns, and starts the player where they led: with a full tank, or with
/// a tank of what was left.
fn later_starts(steps: &[Step]) -> Vec<String> {
    let mut inputs = Vec::new();
    let mut set_up = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        match (step.event, step.state) {
            (Event::Target(..0) | Event::Capacity(_) | Event::Player(_), _) => {}
            (event, None) => set_up.push(event),
            (event, Some(state)) => {
                if let Event::Turn(Command::Quake, _) = event {
                    set_up = set_up.into_iter().map(rotated).collect();
                }
                for tank in [state.supplies.oxygen.ceil(), state.supplies.capacity] {
                    let player = Address { layer: 0, ..state.player.address() };
                    let mut events = set_up.clone();
                    events.extend([Event::Capacity(tank), Event::Player(player)]);
                    events.extend(steps[index + 1..].iter().map(|step| step.event));
                    inputs.push(script(&events));
                }
            }
        }
    }
    inputs.reverse();
    inputs
}

/// Takes one event out and makes up for it, or makes its number smaller.
fn edits_at(events: &[Event], index: usize) -> Vec<Vec<Event>> {
    let instead = |event: Event| [&events[..index], &[event], &events[index + 1..]].concat();
    let dropped = |adjust: &dyn Fn(Event) -> Event| {
        events[..index]
            .iter()
            .copied()
            .map(adjust)
            .chain(events[index + 1..].iter().copied())
            .collect()
    };
    match events[index] {
        Event::Target(target) => {
            [9, 1, target / 2, target.saturating_sub(1)].map(Event::Target).map(instead).into()
        }
        Event::Capacity(tank) => {
            [9.0, tank.floor(), (tank / 2.0).floor()].map(Event::Capacity).map(instead).into()
        }
        Event::Lander(_) => vec![instead(Event::Lander(Position::DEFAULT_LANDER.address()))],
        Event::Turn(Command::Quake, _) => vec![dropped(&rotated)],
        Event::Turn(Command::Move(direction), _) => vec![
            dropped(&|event| head_start(event, direction)),
            dropped(&|event| less_air(head_start(event, direction))),
        ],
        // It may be there only to use up oxygen, which a plain step does too.
        Event::Turn(_, result) => {
            let step = |way: Direction| instead(Event::Turn(Command::Move(way), result));
            [dropped(&less_air)].into_iter().chain(Direction::ALL.map(step)).collect()
        }
        _ => Vec::new(),
    }
}

fn head_start(event: Event, direction: Direction) -> Event {
    match event {
        Event::Player(tile) => Event::Player(tile.step(direction)),
        other => other,
    }
}

fn less_air(event: Event) -> Event {
    match event {
        Event::Capacity(tank) => Event::Capacity(tank - 1.0),
        other => other,
    }
}

/// What to type for the same effect in a world that a quake has already turned.
fn rotated(event: Event) -> Event {
    let turn = |tile: Address| tile.position().map_or(tile, |tile| tile.rotated().address());
    match event {
        Event::Lander(tile) => Event::Lander(turn(tile)),
        Event::Player(tile) => Event::Player(turn(tile)),
        Event::Placed(Placement::Cheese(tile)) => Event::Placed(Placement::Cheese(turn(tile))),
        Event::Placed(Placement::Rock(tile)) => Event::Placed(Placement::Rock(turn(tile))),
        Event::Placed(Placement::LargeRock(first, last)) => Event::Placed(Placement::LargeRock(
            turn(Address { row: last.row, ..first }),
            turn(Address { row: first.row, ..last }),
        )),
        Event::Turn(command, result) => {
            let turned = match command {
                Command::Move(way) => Command::Move(way.clockwise()),
                Command::Dig(way) => Command::Dig(way.map(Direction::clockwise)),
                Command::Portal(way, far) => {
                    Command::Portal(way.map(Direction::clockwise), turn(far))
                }
                Command::Quake | Command::Jump => command,
            };
            Event::Turn(turned, result)
        }
        other => other,
    }
}
