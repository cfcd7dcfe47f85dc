//! Finds the shortest win of a Moonlander game, and proves that no win is shorter. It does no I/O,
//! and can be stopped at any time.
//!
//! The method is beam search: a breadth-first search that keeps only so many positions from one
//! turn to the next. A narrow beam finds some win quickly. Wider beams find shorter wins, and a
//! beam that never has to drop a position gives a proof.
//!
//! Start with `solve` below, and then read `search.rs`, which runs one pass with one beam width.
//! - `map.rs` and `world.rs` hold a game's state compactly, and `moves.rs` lists its next turns.
//! - `bound.rs` prunes the positions that cannot win in time, using `distances.rs`.
//! - `beam.rs` chooses which of the other positions to keep, using `heuristic.rs`.
//! - `plan.rs` turns a win into real commands.
//! - `generate/` uses the solver to make puzzles.

mod answer;
mod beam;
mod bound;
mod distances;
pub mod generate;
mod hasher;
mod heuristic;
mod map;
mod moves;
mod plan;
mod search;
#[cfg(test)]
mod tests;
mod world;

use crate::moonlander::{Game, Outcome};
pub use answer::Answer;
use search::{Pass, Search};

/// How many positions a pass keeps from turn to turn. The widths are tried in this order.
const BEAM_WIDTHS: [usize; 6] = [8, 64, 512, 4_000, 32_000, 500_000];
/// An exhaustive pass tries every use of the tools, so a narrower beam would overflow at once.
const LEAST_EXHAUSTIVE_WIDTH: usize = 512;
/// The same, for a game with many tools.
const LEAST_EXHAUSTIVE_WIDTH_WITH_MANY_TOOLS: usize = 32_000;

/// Searches from this position, with the tools that are left, until it has a proof or `should_stop`
/// returns true. That is called after each small, fixed amount of work, with the answer so far.
pub fn solve(game: &Game, should_stop: &mut dyn FnMut(&Answer) -> bool) -> Answer {
    match game.outcome {
        Some(Outcome::Won) => return Answer { win: Some(Vec::new()), at_least: Some(0) },
        Some(Outcome::Lost) => return Answer { win: None, at_least: None },
        None => {}
    }
    let mut search = Search::new(game, should_stop);
    let has_few_tools = game.pairs_left() <= 2 && game.digs_left() <= 2;
    for width in BEAM_WIDTHS {
        let is_exhaustive = if has_few_tools {
            width >= LEAST_EXHAUSTIVE_WIDTH
        } else {
            // This is slow, but nothing else can show that there is no win at all.
            search.answer.win.is_none() && width >= LEAST_EXHAUSTIVE_WIDTH_WITH_MANY_TOOLS
        };
        find_shorter_win(&mut search, width, is_exhaustive);
        if width >= LEAST_EXHAUSTIVE_WIDTH {
            raise_lower_bound(&mut search, width, is_exhaustive);
        }
    }
    search.answer
}

fn find_shorter_win(search: &mut Search, width: usize, is_exhaustive: bool) {
    while !search.is_finished() {
        let turn_limit = search.limit_for_shorter_win();
        let should_repeat = search.run(Pass { width, is_exhaustive, turn_limit });
        if !should_repeat {
            break;
        }
    }
}

/// Iterative deepening: rules out one length of win after another, starting at the lower bound.
/// A low turn limit prunes so much that such a pass may fit a beam that `find_shorter_win` overflowed.
fn raise_lower_bound(search: &mut Search, width: usize, was_exhaustive: bool) {
    while !search.is_finished() {
        let turn_limit = search.answer.at_least.unwrap_or(0);
        if was_exhaustive && turn_limit == search.limit_for_shorter_win() {
            break; // this is the pass that `find_shorter_win` runs
        }
        let should_repeat = search.run(Pass { width, is_exhaustive: true, turn_limit });
        let has_risen = search.answer.at_least != Some(turn_limit);
        if !should_repeat && !has_risen {
            break;
        }
    }
}
