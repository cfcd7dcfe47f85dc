//! Simpler inputs that may show the same fault. The boldest come first.

use std::iter;

use super::trace::{Step, Trace};
use crate::direction::Direction;
use crate::moonlander::command::Command;
use crate::moonlander::event::Event;
use crate::moonlander::position::Address;
use crate::moonlander::setup::Placement;

/// A longer input is only cut in large pieces, or there would be too many edits to try.
const MOST_EVENTS_TO_EDIT: usize = 200;
const LARGE_PIECES: usize = 16;

type Events = Vec<Event>;

/// `failing` is the step that goes wrong. They are made one at a time, as an input may be long.
pub fn simpler(trace: &Trace, failing: usize) -> impl Iterator<Item = Events> + '_ {
    let events = trace.events();
    let start = trace.steps.partition_point(|step| step.state.is_none());
    let kept = events.len().min(failing.max(start) + 1);
    let is_short = events.len() <= MOST_EVENTS_TO_EDIT;
    let last_turns =
        iter::successors(Some(1), move |count| Some(if is_short { count + 1 } else { count * 4 }));
    let later_starts =
        last_turns.take_while(move |count| start + count < kept).flat_map(move |count| {
            later_start(&trace.steps[..kept.min(trace.steps.len())], kept - count)
        });
    let whole = [events[..kept].to_vec(), events.clone()];
    let cuts = pieces(events.len(), is_short).into_iter().map({
        let events = events.clone();
        move |(first, length)| {
            [&events[..first], &events[events.len().min(first + length)..]].concat()
        }
    });
    let edits = (0..if is_short { events.len() } else { 0 })
        .flat_map(move |index| edits_at(&events, index));
    let [cut_off, tidied] = whole;
    let (first, then) = if is_short { (Some(cut_off), None) } else { (None, Some(cut_off)) };
    first.into_iter().chain(later_starts).chain(then).chain([tidied]).chain(cuts).chain(edits)
}

/// The first index and the length of each run of events to try without.
fn pieces(count: usize, is_short: bool) -> Vec<(usize, usize)> {
    let shorter = |&length: &usize| {
        Some(if length <= 4 { length.saturating_sub(1) } else { (length / 2).max(4) })
    };
    let least = if is_short { 1 } else { count / LARGE_PIECES };
    let lengths = iter::successors(Some(count / 2), shorter).take_while(|&length| length >= least);
    let places = |length| {
        (0..count).step_by(if length <= 3 { 1 } else { length }).map(move |first| (first, length))
    };
    lengths.flat_map(places).collect()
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
        let middles = [4, 7, 1].map(|number| Address::surface(number, number));
        let near = [Address { row: 4, ..tile }, Address { col: 4, ..tile }];
        middles.into_iter().chain(near)
    };
    match events[index] {
        Event::Lander(tile) => nearer(tile).map(Event::Lander).map(instead).collect(),
        Event::Player(tile) => nearer(tile).map(Event::Player).map(instead).collect(),
        Event::Target(target) => {
            [9, 1, target / 2, target.saturating_sub(1)].map(Event::Target).map(instead).into()
        }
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
            let less_air = |event| {
                if let Event::Capacity(tank) = event {
                    Event::Capacity(tank - 1.0)
                } else {
                    ahead(event)
                }
            };
            let step = |way| instead(Event::Turn(Command::Move(way), result));
            [dropped(&ahead), dropped(&less_air)]
                .into_iter()
                .chain(Direction::ALL.map(step))
                .collect()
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
