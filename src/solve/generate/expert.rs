//! Expert puzzles. They have caves and two tools, and every shortest win uses several of the
//! campaign's ideas.

use std::ops::RangeInclusive;

use super::caves::{self, Layout};
use super::ideas::Idea::{self, Chain, Refill, SeveralSides, Shaft};
use super::prover::Prover;
use super::{ideas, wins};
use crate::moonlander::game::Ration;
use crate::moonlander::{Command, Game};
use crate::random::Random;

const LEAST_TARGET: u32 = 3;
const LEAST_PAR: u32 = 13;
/// A longer win would take too long to prove.
const MOST_PAR: u32 = 18;
/// With more shortest wins than this, a player could find one by luck. Wins that differ only in
/// the layer of a portal are counted separately.
const MOST_WINS: usize = 24;

struct Recipe {
    ration: Ration,
    /// Every shortest win must use all of these, and no others.
    ideas: &'static [Idea],
    /// Ground on which those ideas often turn out to be needed.
    layout: Layout,
    most_tank: RangeInclusive<usize>,
}

/// The seeds take these in turn.
const RECIPES: [Recipe; 4] = [
    Recipe {
        ration: Ration { pairs: 2, digs: 0 },
        ideas: &[SeveralSides, Refill],
        layout: Layout {
            home_tiles: 3..=4,
            home_cheeses: 0..=0,
            far_caves: 1,
            branches: 2..=3,
            more_tiles: 1..=1,
            more_bare_tiles: 0,
        },
        most_tank: 4..=7,
    },
    Recipe {
        ration: Ration { pairs: 1, digs: 1 },
        ideas: &[SeveralSides, Shaft, Refill],
        layout: Layout {
            home_tiles: 4..=5,
            home_cheeses: 1..=1,
            far_caves: 1,
            branches: 2..=3,
            more_tiles: 0..=1,
            more_bare_tiles: 0,
        },
        most_tank: 4..=7,
    },
    Recipe {
        ration: Ration { pairs: 2, digs: 0 },
        ideas: &[Chain, Refill],
        layout: Layout {
            home_tiles: 2..=2,
            home_cheeses: 0..=0,
            far_caves: 2,
            branches: 2..=2,
            more_tiles: 2..=2,
            more_bare_tiles: 0,
        },
        most_tank: 7..=9,
    },
    Recipe {
        ration: Ration { pairs: 1, digs: 1 },
        ideas: &[Shaft, Refill],
        layout: Layout {
            home_tiles: 3..=5,
            home_cheeses: 0..=1,
            far_caves: 1,
            branches: 1..=2,
            more_tiles: 1..=2,
            more_bare_tiles: 1,
        },
        most_tank: 6..=10,
    },
];

/// The level file of one random terrain, if it fits the seed's recipe with some target.
pub fn attempt(seed: u64, random: &mut Random, prover: &Prover) -> Option<String> {
    let recipe = &RECIPES[(seed % RECIPES.len() as u64) as usize];
    let terrain = caves::random(&recipe.layout, random)?;
    let tank = caves::draw(&recipe.most_tank, random) as u32;
    // Each cheese takes a turn, so the target is below par.
    for target in LEAST_TARGET..MOST_PAR {
        let game = terrain.game(target, tank, recipe.ration);
        let win = prover.shortest_win(&game, MOST_PAR)?;
        let par = win.len() as u32;
        if par >= LEAST_PAR && needs_ideas(&game, &win, recipe.ideas, prover) {
            return Some(terrain.text(&prover.with_least_tank(game, par)?));
        }
        // The next target would very likely pass `MOST_PAR`, and to prove that is slow.
        if par + 1 >= MOST_PAR {
            break;
        }
    }
    None
}

/// `win` is any shortest win. The quickest test comes first.
fn needs_ideas(game: &Game, win: &[Command], needed: &[Idea], prover: &Prover) -> bool {
    let par = win.len() as u32;
    let has_the_ideas = |win: &[Command]| {
        let used = ideas::used_by(win, game);
        needed.iter().all(|idea| used.contains(idea))
            && used.iter().all(|idea| needed.contains(idea))
    };
    let mut count = 0;
    let mut is_good = |win: &[Command]| {
        count += 1;
        count <= MOST_WINS && has_the_ideas(win)
    };
    has_the_ideas(win)
        && prover.needs_every_tool(game, par)
        && wins::all_shortest(&[], game, par, prover, &mut is_good)
}
