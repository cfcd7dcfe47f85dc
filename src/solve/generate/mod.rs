//! Makes new puzzles. It draws random ground (`terrain.rs`), solves it, and has a simple player try
//! it (`player.rs`), until one fits the difficulty's recipe (`difficulty.rs`). Start with `attempt`.
//! *Par* is the number of turns in the shortest win.
//!
//! A seed must always give the same level. So a level is judged only on what the solver proves,
//! never on which win it finds or how: a better solver must give the same levels.

mod difficulty;
mod player;
mod terrain;

use std::iter;

use super::{Answer, solve};
use crate::moonlander::Game;
use crate::moonlander::game::Ration;
use crate::random::Random;
pub use difficulty::Difficulty;
use difficulty::Recipe;
use terrain::Terrain;

pub const DEFAULT_SEED: u64 = 1;
/// Far more terrains than a seed is seen to need.
const MOST_TRIES: usize = 2_000;
/// A limit on one search, in units of about a millisecond. The recipes need far less.
const MOST_WORK: u32 = 3_000;
const PLAUSIBLE_GAMES: usize = 100;

type ShouldStop<'a> = &'a dyn Fn() -> bool;

/// The text of a level file.
pub fn puzzle(difficulty: Difficulty, seed: u64) -> String {
    puzzle_unless_stopped(difficulty, seed, &|| false).unwrap_or_default()
}

/// Like `puzzle`, but it gives `None` soon after `should_stop` starts to return true.
pub fn puzzle_unless_stopped(
    difficulty: Difficulty,
    seed: u64,
    should_stop: ShouldStop,
) -> Option<String> {
    let recipe = difficulty.recipe();
    // The default seed is known to give a level, so even the unluckiest seed ends with one.
    let all = tries(difficulty, seed).take(MOST_TRIES).chain(tries(difficulty, DEFAULT_SEED));
    let level = all
        .take_while(|_| !should_stop())
        .find_map(|mut random| attempt(&recipe, &mut random, should_stop));
    level.filter(|_| !should_stop())
}

/// A random generator for each try, so that no try depends on how many numbers the last one drew.
fn tries(difficulty: Difficulty, seed: u64) -> impl Iterator<Item = Random> {
    // Mix in the difficulty, or one seed would give the same ground for all three.
    let mut seeds = Random::new(seed ^ ((difficulty as u64) << 32));
    iter::repeat_with(move || Random::new(seeds.next()))
}

/// The level file of one random terrain, if it fits the recipe.
fn attempt(recipe: &Recipe, random: &mut Random, should_stop: ShouldStop) -> Option<String> {
    let terrain = Terrain::random(random, recipe.cheeses)?;
    let Solved { game, par } = with_least_tank(&terrain, recipe, should_stop)?;
    let is_near_par = |turns: Option<u32>| turns.is_some_and(|turns| turns <= par + par / 2);
    if is_near_par(player::greedy(&game)) || !needs_every_tool(&game, par, should_stop) {
        return None;
    }
    let games = (0..PLAUSIBLE_GAMES).map(|_| player::plausible(&game, random));
    let near_par = games.filter(|&turns| is_near_par(turns)).count();
    recipe.near_par.contains(&near_par).then(|| terrain.text(&game))
}

struct Solved {
    game: Game,
    par: u32,
}

/// Finds par with the recipe's largest tank, and then the least whole tank that still allows par.
fn with_least_tank(terrain: &Terrain, recipe: &Recipe, should_stop: ShouldStop) -> Option<Solved> {
    let game = |tank| terrain.game(recipe.target, tank, recipe.ration);
    let mut tank = recipe.most_tank;
    let par = par(&game(tank), recipe.most_turns, should_stop)?;
    while tank > 0 && can_win(&game(tank - 1), par, should_stop)? {
        tank -= 1;
    }
    Some(Solved { game: game(tank), par })
}

/// With one pair fewer, or one dig fewer, there is no win or only a longer one.
fn needs_every_tool(game: &Game, par: u32, should_stop: ShouldStop) -> bool {
    let Ration { pairs, digs } = game.ration;
    let is_worse =
        |ration| can_win(&Game { ration, ..game.clone() }, par, should_stop) == Some(false);
    let needs_every_pair = pairs == 0 || is_worse(Ration { pairs: pairs - 1, digs });
    let needs_every_dig = digs == 0 || is_worse(Ration { pairs, digs: digs - 1 });
    needs_every_pair && needs_every_dig
}

/// `None` unless par is proved, and is at most `most_turns`.
fn par(game: &Game, most_turns: u32, should_stop: ShouldStop) -> Option<u32> {
    let answer = solve_until(game, should_stop, |answer| rules_out(answer, most_turns));
    answer.turns().filter(|&turns| answer.is_proved() && turns <= most_turns)
}

/// Whether a win takes at most `turns`, which is much quicker to settle than whether there is one
/// at all. `None` if the work ran out.
fn can_win(game: &Game, turns: u32, should_stop: ShouldStop) -> Option<bool> {
    let verdict = |answer: &Answer| {
        if answer.turns().is_some_and(|found| found <= turns) {
            Some(true)
        } else if rules_out(answer, turns) {
            Some(false)
        } else {
            None
        }
    };
    verdict(&solve_until(game, should_stop, |answer| verdict(answer).is_some()))
}

fn rules_out(answer: &Answer, turns: u32) -> bool {
    answer.at_least.is_none_or(|least| least > turns)
}

fn solve_until(
    game: &Game,
    should_stop: ShouldStop,
    is_enough: impl Fn(&Answer) -> bool,
) -> Answer {
    let mut work = 0;
    solve(game, &mut |answer| {
        work += 1;
        work > MOST_WORK || is_enough(answer) || should_stop()
    })
}
