//! Finds the shortest win of a Moonlander game, and proves that no win is shorter. It does no I/O,
//! and can be stopped at any time.
//!
//! The method is beam search: a breadth-first search that keeps only so many positions from one
//! turn to the next. A narrow beam finds some win quickly. Wider beams find shorter wins, and a
//! beam that never has to drop a position gives a proof.
//!
//! Start with `schedule.rs`, which chooses the passes, and then read `search.rs`, which runs one.
//! - `tracker.rs` holds the best answer, and stops the search in time.
//! - `greedy.rs` finds a first win with no beam, by always taking the nearest cheese.
//! - `walks.rs` lists where the player can walk, for `greedy.rs`, `generate/` and `play`.
//! - `map.rs` and `world.rs` hold a game's state compactly, and `moves.rs` lists its next turns.
//! - `bound.rs` prunes the positions that cannot win in time, using `distances.rs`.
//! - `beam.rs` chooses which of the other positions to keep, using `heuristic.rs`.
//! - `plan.rs` turns a win into real commands.
//! - `plainest.rs` looks for an equally short win that is easier to follow.
//! - `generate/` uses the solver to make puzzles.

mod answer;
mod beam;
mod bound;
mod distances;
pub mod generate;
mod greedy;
mod heuristic;
mod map;
mod moves;
mod plainest;
mod plan;
mod schedule;
mod search;
#[cfg(test)]
mod tests;
mod tracker;
mod walks;
mod world;

use crate::moonlander::position::LAYERS;
use crate::moonlander::{Game, Outcome};
pub use answer::Answer;
pub use plainest::plainest;
pub use plan::after;
use search::NO_LIMIT;
use tracker::Tracker;
pub use walks::Walks;

/// Searches from this position, with the tools that are left, until it has a proof or `should_stop`
/// returns true. That is called after each small, fixed amount of work, with the answer so far.
pub fn solve(game: &Game, should_stop: &mut dyn FnMut(&Answer) -> bool) -> Answer {
    solve_within(game, NO_LIMIT, LAYERS.into(), should_stop)
}

/// Like `solve`, but it looks only for wins of up to `most_turns` and `most_layers`.
fn solve_within(
    game: &Game,
    most_turns: u32,
    most_layers: u32,
    should_stop: &mut dyn FnMut(&Answer) -> bool,
) -> Answer {
    match game.outcome {
        Some(Outcome::Won) => return Answer { win: Some(Vec::new()), at_least: Some(0) },
        Some(Outcome::Lost) => return Answer { win: None, at_least: None },
        None => {}
    }
    let mut tracker = Tracker::new(should_stop);
    // Whether it finishes or is stopped, the tracker holds all that is known.
    schedule::run(game, most_turns, most_layers, &mut tracker).ok();
    tracker.answer
}
