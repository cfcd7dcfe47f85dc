//! Makes new puzzles. It draws random ground and solves it, until some ground fits the difficulty.
//! *Par* is the number of turns in the shortest win. Start with either `attempt`:
//! - `one_tool.rs` makes easy, medium and hard puzzles, using `terrain.rs` and `player.rs`.
//! - `expert.rs` makes expert puzzles, using `caves.rs`, `ideas.rs` and `wins.rs`.
//!
//! A seed must always give the same level. So a level is judged only on what the solver proves
//! (`prover.rs`), never on which win it finds or how.

mod caves;
mod difficulty;
mod expert;
mod ideas;
mod one_tool;
mod player;
mod prover;
mod terrain;
mod wins;

use crate::random::Random;
pub use difficulty::Difficulty;
use prover::Prover;

pub const DEFAULT_SEED: u64 = 1;
/// Far more terrains than a seed is seen to need.
const MOST_TRIES: usize = 2_000;

/// The text of a level file.
pub fn puzzle(difficulty: Difficulty, seed: u64) -> String {
    puzzle_unless_stopped(difficulty, seed, &|| false).unwrap_or_default()
}

/// Like `puzzle`, but it gives `None` soon after `should_stop` starts to return true.
pub fn puzzle_unless_stopped(
    difficulty: Difficulty,
    seed: u64,
    should_stop: &dyn Fn() -> bool,
) -> Option<String> {
    let prover = Prover { should_stop };
    // The default seed is known to give a level, so even the unluckiest seed ends with one.
    [seed, DEFAULT_SEED].into_iter().find_map(|seed| {
        // Mix in the difficulty, or one seed would give the same ground for each.
        let mut seeds = Random::new(seed ^ ((difficulty as u64) << 32));
        // Each try has a generator of its own, so that none depends on how much the last one drew.
        let tries = (0..MOST_TRIES).map(|_| Random::new(seeds.next()));
        tries.take_while(|_| !should_stop()).find_map(|mut random| match difficulty {
            Difficulty::Easy => one_tool::attempt(&one_tool::EASY, &mut random, &prover),
            Difficulty::Medium => one_tool::attempt(&one_tool::MEDIUM, &mut random, &prover),
            Difficulty::Hard => one_tool::attempt(&one_tool::HARD, &mut random, &prover),
            Difficulty::Expert => expert::attempt(seed, &mut random, &prover),
        })
    })
}
