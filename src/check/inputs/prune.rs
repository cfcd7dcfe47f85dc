//! Takes out of a game the steps that a program cannot be judged on yet.
//!
//! Suppose that we are checking stage 2.3, and a random game's third move steps on cheese, which is
//! stage 2.4. We could judge only the first two moves. It is better to delete the third, so that
//! the moves after it count too. A step that would bring on a known fault is deleted likewise.

use std::mem::discriminant;

use super::trace::{PlacementsEnd, Trace};
use super::trial::Trial;
use crate::check::{Features, Note, Stage};
use crate::error::Result;
use crate::moonlander::event::script;
use crate::moonlander::{Event, Reading};

/// After this many steps have been taken out of a game, it is cut short instead.
const MOST_DELETED: usize = 10;

/// Deletes the first step that cannot be judged, until there is none that can go. Deleting a step
/// changes what follows it, so the game is replayed each time.
pub fn prune(
    mut input: String,
    stage: Stage,
    placements_end: PlacementsEnd,
    must_avoid: impl Fn(Features) -> bool,
) -> Result<Trial> {
    let mut deleted = 0;
    loop {
        let trace = Trace::of("", input, placements_end, Reading::OURS)?;
        let trial = Trial::new(trace, stage, &must_avoid);
        let mut events = trial.trace.events();
        let unjudged = trial.judged;
        // A bad direction is there on purpose, to see what the program makes of it.
        let is_on_purpose = trial.stops_at() == Some(Note::BadDirection);
        if trial.is_whole() || is_on_purpose || !can_delete(&events, unjudged) {
            return Ok(trial);
        }
        let has_left_over = events.len() > trial.trace.steps.len();
        if deleted >= MOST_DELETED && trial.trace.steps[unjudged].turn > 0 {
            events.truncate(unjudged);
        } else if has_left_over {
            events.pop(); // the input after the game's end may be all that must be avoided
        } else {
            events.remove(unjudged);
        }
        input = input_of(&events);
        deleted += 1;
    }
}

/// Whether the input is still a whole game without this event. An answer to a prompt can go only
/// if it was refused, so that another answer follows it.
fn can_delete(events: &[Event], index: usize) -> bool {
    let is_repeated = events.get(index + 1).map(discriminant) == Some(discriminant(&events[index]));
    match events[index] {
        Event::Target(_) | Event::Capacity(_) | Event::Player(..) => is_repeated,
        Event::Lander(_) | Event::TerrainDone => false,
        other => other.typed().is_some(),
    }
}

/// Events as input. If nothing follows the placements, it was the end of input that ended them.
pub fn input_of(events: &[Event]) -> String {
    match events {
        [placements @ .., Event::TerrainDone, Event::EndOfInput] => script(placements),
        _ => script(events),
    }
}
