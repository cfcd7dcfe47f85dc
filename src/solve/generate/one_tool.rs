//! Easy, medium and hard puzzles. They have open ground and one tool, and are graded by how often
//! a simple player comes near par.

use std::ops::RangeInclusive;

use super::player;
use super::prover::Prover;
use super::terrain::Terrain;
use crate::moonlander::game::Ration;
use crate::random::Random;

const PLAUSIBLE_GAMES: usize = 100;

/// What a puzzle of one difficulty must have. The sizes are small enough that every proof is quick.
pub struct Grade {
    ration: Ration,
    cheeses: usize,
    target: u32,
    most_tank: u32,
    most_turns: u32,
    /// How many of the simulated games may come near par.
    near_par: RangeInclusive<usize>,
}

pub const EASY: Grade = Grade {
    ration: Ration { pairs: 0, digs: 1 },
    cheeses: 4,
    target: 3,
    most_tank: 10,
    most_turns: 22,
    near_par: 20..=100,
};

pub const MEDIUM: Grade = Grade {
    ration: Ration { pairs: 1, digs: 0 },
    cheeses: 4,
    target: 3,
    most_tank: 8,
    most_turns: 17,
    near_par: 1..=19,
};

pub const HARD: Grade = Grade {
    ration: Ration { pairs: 1, digs: 0 },
    cheeses: 3,
    target: 3,
    most_tank: 8,
    most_turns: 18,
    near_par: 0..=0,
};

/// The level file of one random terrain, if it fits the grade.
pub fn attempt(grade: &Grade, random: &mut Random, prover: &Prover) -> Option<String> {
    let terrain = Terrain::random(random, grade.cheeses)?;
    let game = terrain.game(grade.target, grade.most_tank, grade.ration);
    let par = prover.shortest_win(&game, grade.most_turns)?.len() as u32;
    let game = prover.with_least_tank(game, par)?;
    let is_near_par = |turns: Option<u32>| turns.is_some_and(|turns| turns <= par + par / 2);
    let greedy = player::play(game.clone(), &mut |_| 0);
    if is_near_par(greedy) || !prover.needs_every_tool(&game, par) {
        return None;
    }
    let games =
        (0..PLAUSIBLE_GAMES).map(|_| player::play(game.clone(), &mut |count| random.below(count)));
    let near_par = games.filter(|&turns| is_near_par(turns)).count();
    grade.near_par.contains(&near_par).then(|| terrain.text(&game))
}
