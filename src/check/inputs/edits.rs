//! Suggests simpler versions of an input that fails, for the shrinker to try. The edits that remove
//! most come first.

use std::ops::Range;
use std::rc::Rc;

use super::step::Step;
use super::trace::Trace;
use crate::direction::Direction;
use crate::moonlander::position::SIDE;
use crate::moonlander::setup::Placement;
use crate::moonlander::{Address, Command, Event};

/// A longer input is only cut in large pieces, or there would be too many edits to try.
const MOST_EVENTS_TO_EDIT: usize = 200;
const LARGE_PIECES: usize = 16;

type Events = Vec<Event>;

/// `failing` is the step that goes wrong. The edits are made lazily, as an input may be long.
pub fn simpler(trace: &Trace, failing: usize) -> impl Iterator<Item = Events> + '_ {
    let events = Rc::new(trace.events());
    let count = events.len();
    let set_up_steps = trace.steps.partition_point(|step| step.state.is_none());
    let needed = trace.steps.len().min(failing.max(set_up_steps) + 1);

    // Keep only the last few turns before the failure.
    let later_starts = piece_lengths(count)
        .filter(move |turns| set_up_steps + turns < needed)
        .flat_map(move |turns| later_start(&trace.steps[..needed], needed - turns));

    // Cut what follows the failure; then nothing, which only tidies the layout; then each piece.
    let cuts = [needed..count, 0..0].into_iter().chain(pieces(count));
    let uncut = Rc::clone(&events);
    let shortened = cuts.map(move |cut| [&uncut[..cut.start], &uncut[cut.end..]].concat());

    // Change one event at a time.
    let editable = if count <= MOST_EVENTS_TO_EDIT { count } else { 0 };
    let edited = (0..editable).flat_map(move |index| edits_at(&events, index));

    later_starts.chain(shortened).chain(edited)
}

/// 1, 2, 3, 4, 8, 16 and so on, below `count`.
fn piece_lengths(count: usize) -> impl DoubleEndedIterator<Item = usize> {
    (1..count).filter(|length| *length < 4 || length.is_power_of_two())
}

/// The ranges to try cutting from `count` events, longest first. Only short ones overlap.
fn pieces(count: usize) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    for length in piece_lengths(count).rev() {
        if count > MOST_EVENTS_TO_EDIT && length < count / LARGE_PIECES {
            break;
        }
        let stride = if length < 4 { 1 } else { length };
        for start in (0..count).step_by(stride) {
            pieces.push(start..count.min(start + length));
        }
    }
    pieces
}

/// Drops the turns before `first`, and starts the player where they led: with a full tank, or
/// with a tank of what was left.
fn later_start(steps: &[Step], first: usize) -> Vec<Events> {
    let Some(state) = steps[first - 1].state else { return Vec::new() };
    let is_kept = |step: &&Step| !matches!(step.event, Event::Capacity(_) | Event::Player(..));
    let set_up = steps.iter().take_while(|step| step.state.is_none()).filter(is_kept);
    let mut set_up: Events = set_up.map(|step| step.event).collect();
    let quakes =
        steps[..first].iter().filter(|step| matches!(step.event, Event::Turn(Command::Quake, _)));
    for _ in 0..quakes.count() % 4 {
        set_up = set_up.into_iter().map(rotated).collect();
    }
    let player = Event::Player(Address { layer: 0, ..state.player.address() }, None);
    let rest: Events = steps[first..].iter().map(|step| step.event).collect();
    let with_tank = |tank| [&set_up[..], &[Event::Capacity(tank), player], &rest].concat();
    vec![with_tank(state.supplies.capacity), with_tank(state.supplies.oxygen.ceil())]
}

/// Takes one event out and makes up for it, or makes its numbers more ordinary.
fn edits_at(events: &[Event], index: usize) -> Vec<Events> {
    let replaced_by = |event| [&events[..index], &[event], &events[index + 1..]].concat();
    // Drops the event, and adjusts those before it to make up for that.
    let dropped = |adjust: &dyn Fn(Event) -> Event| {
        let before = events[..index].iter().copied().map(adjust);
        before.chain(events[index + 1..].iter().copied()).collect()
    };
    let plainer_tiles = |tile: Address| {
        [(4, 4), (7, 7), (1, 1), (4, tile.col), (tile.row, 4)]
            .map(|(row, col)| Address::surface(row, col))
    };
    match events[index] {
        Event::Lander(tile) => plainer_tiles(tile).map(Event::Lander).map(replaced_by).into(),
        Event::Player(tile, _) => {
            plainer_tiles(tile).map(|tile| Event::Player(tile, None)).map(replaced_by).into()
        }
        Event::Target(target) => [9, 1, target / 2].map(Event::Target).map(replaced_by).into(),
        Event::Capacity(tank) => {
            let tanks = [9.0, 20.0, tank.floor(), (tank / 2.0).floor(), tank.floor() + 0.5];
            tanks.map(Event::Capacity).map(replaced_by).into()
        }
        Event::Turn(Command::Quake, _) => vec![dropped(&rotated)],
        // The turn may be there only to get somewhere, so try starting one tile further on. Or it
        // may only use up oxygen, so try a smaller tank, or a plain move in its place.
        Event::Turn(command, result) => {
            let ahead = |event| match (event, command) {
                (Event::Player(tile, _), Command::Move(way)) => Event::Player(tile.step(way), None),
                _ => event,
            };
            let less_air = |event| match event {
                Event::Capacity(tank) => Event::Capacity(tank - 1.0),
                _ => ahead(event),
            };
            let steps =
                Direction::ALL.map(|way| replaced_by(Event::Turn(Command::Move(way), result)));
            [&[dropped(&ahead), dropped(&less_air)], &steps[..]].concat()
        }
        _ => Vec::new(),
    }
}

/// What to type for the same effect in a world that a quake has already turned.
pub fn rotated(event: Event) -> Event {
    let last = i32::from(SIDE) - 1;
    let turn =
        |tile: Address| Address { row: tile.col, col: last.saturating_sub(tile.row), ..tile };
    match event {
        Event::Lander(tile) => Event::Lander(turn(tile)),
        Event::Player(tile, _) => Event::Player(turn(tile), None),
        Event::Placed(placement) | Event::NotPlaced(placement, _) => {
            Event::Placed(match placement {
                Placement::Cheese(tile) => Placement::Cheese(turn(tile)),
                Placement::Rock(tile) => Placement::Rock(turn(tile)),
                Placement::LargeRock(first, last) => Placement::LargeRock(
                    turn(Address { row: last.row, ..first }),
                    turn(Address { row: first.row, ..last }),
                ),
            })
        }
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
