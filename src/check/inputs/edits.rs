//! Simpler inputs that may show the same fault. The boldest come first.

use std::ops::Range;
use std::rc::Rc;

use super::trace::{Step, Trace};
use crate::direction::Direction;
use crate::moonlander::setup::Placement;
use crate::moonlander::{Address, Command, Event};

/// A longer input is only cut in large pieces, or there would be too many edits to try.
const MOST_EVENTS_TO_EDIT: usize = 200;
const LARGE_PIECES: usize = 16;

type Events = Vec<Event>;

/// `failing` is the step that goes wrong. They are made one at a time, as an input may be long.
pub fn simpler(trace: &Trace, failing: usize) -> impl Iterator<Item = Events> + '_ {
    let (events, steps) = (Rc::new(trace.events()), &trace.steps);
    let start = steps.partition_point(|step| step.state.is_none());
    let (count, kept) = (events.len(), steps.len().min(failing.max(start) + 1));
    let is_short = count <= MOST_EVENTS_TO_EDIT;
    let lengths = (1..count).filter(move |length| *length < 4 || length.is_power_of_two());
    let last_turns = lengths.clone().filter(move |turns| start + turns < kept);
    let later_starts = last_turns.flat_map(move |turns| later_start(&steps[..kept], kept - turns));
    let pieces = lengths.rev().filter(move |&length| is_short || length >= count / LARGE_PIECES);
    let stride = |length| if length < 4 { 1 } else { length };
    let cuts =
        pieces.flat_map(move |size| (0..count).step_by(stride(size)).map(move |at| at..at + size));
    let all = Rc::clone(&events);
    let without = move |cut: Range<usize>| [&all[..cut.start], &all[cut.end.min(count)..]].concat();
    let edits = (0..count).filter(move |_| is_short).flat_map(move |at| edits_at(&events, at));
    later_starts.chain([kept..count, 0..0].into_iter().chain(cuts).map(without)).chain(edits)
}

/// Drops the turns before `first`, and starts the player where they led: with a full tank, or
/// with a tank of what was left.
fn later_start(steps: &[Step], first: usize) -> Vec<Events> {
    let Some(state) = steps[first - 1].state else { return Vec::new() };
    let is_kept = |step: &&Step| !matches!(step.event, Event::Capacity(_) | Event::Player(_));
    let set_up = steps.iter().take_while(|step| step.state.is_none()).filter(is_kept);
    let mut set_up: Events = set_up.map(|step| step.event).collect();
    let quakes =
        steps[..first].iter().filter(|step| matches!(step.event, Event::Turn(Command::Quake, _)));
    for _ in 0..quakes.count() % 4 {
        set_up = set_up.into_iter().map(rotated).collect();
    }
    let player = Event::Player(Address { layer: 0, ..state.player.address() });
    let rest: Events = steps[first..].iter().map(|step| step.event).collect();
    let with_tank = |tank| [&set_up[..], &[Event::Capacity(tank), player], &rest].concat();
    vec![with_tank(state.supplies.capacity), with_tank(state.supplies.oxygen.ceil())]
}

/// Takes one event out and makes up for it, or makes its numbers more ordinary.
fn edits_at(events: &[Event], index: usize) -> Vec<Events> {
    let instead = |event| [&events[..index], &[event], &events[index + 1..]].concat();
    let dropped = |adjust: &dyn Fn(Event) -> Event| {
        let before = events[..index].iter().copied().map(adjust);
        before.chain(events[index + 1..].iter().copied()).collect()
    };
    let nearer = |tile: Address| {
        [(4, 4), (7, 7), (1, 1), (4, tile.col), (tile.row, 4)]
            .map(|it| Address::surface(it.0, it.1))
    };
    match events[index] {
        Event::Lander(tile) => nearer(tile).map(Event::Lander).map(instead).into(),
        Event::Player(tile) => nearer(tile).map(Event::Player).map(instead).into(),
        Event::Target(target) => [9, 1, target / 2].map(Event::Target).map(instead).into(),
        Event::Capacity(tank) => {
            let tanks = [9.0, 20.0, tank.floor(), (tank / 2.0).floor(), tank.floor() + 0.5];
            tanks.map(Event::Capacity).map(instead).into()
        }
        Event::Turn(Command::Quake, _) => vec![dropped(&rotated)],
        // It may be there only to get somewhere, or to use up oxygen, which any step does.
        Event::Turn(command, result) => {
            let ahead = |event| match (event, command) {
                (Event::Player(tile), Command::Move(way)) => Event::Player(tile.step(way)),
                _ => event,
            };
            let less_air = |event| match event {
                Event::Capacity(tank) => Event::Capacity(tank - 1.0),
                _ => ahead(event),
            };
            let steps = Direction::ALL.map(|way| instead(Event::Turn(Command::Move(way), result)));
            [&[dropped(&ahead), dropped(&less_air)], &steps[..]].concat()
        }
        _ => Vec::new(),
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
