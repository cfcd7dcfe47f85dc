//! Chooses which passes of the search to run, and in what order. They close in on the shortest win
//! from both sides: some look for a shorter win, and others raise the lower bound.

use super::greedy;
use super::map::Map;
use super::moves::Tools;
use super::search::{Pass, Search};
use super::tracker::{NO_LIMIT, Stopped, Tracker};
use crate::moonlander::Game;

/// How many positions a pass keeps from turn to turn. The widths are tried in this order.
const BEAM_WIDTHS: [usize; 6] = [8, 64, 512, 4_000, 32_000, 500_000];
/// An exhaustive pass tries every use of the tools, so a narrower beam would overflow at once.
const LEAST_EXHAUSTIVE_WIDTH: usize = 512;
/// The same, for a game with many tools.
const LEAST_EXHAUSTIVE_WIDTH_WITH_MANY_TOOLS: usize = 32_000;

/// Searches among the wins that use at most `most_layers`.
pub fn run(game: &Game, most_layers: u32, tracker: &mut Tracker) -> Result<(), Stopped> {
    let map = Map::of(&game.board);
    let mut search = Search::new(game, &map, most_layers);
    search.find_first_lower_bound(tracker)?;
    if tracker.turn_limit() == NO_LIMIT && !tracker.is_finished() {
        greedy::play(game, tracker)?;
    }
    for width in BEAM_WIDTHS {
        let is_exhaustive = if game.pairs_left() <= 2 && game.digs_left() <= 2 {
            width >= LEAST_EXHAUSTIVE_WIDTH
        } else {
            // This is slow, but nothing else can show that there is no win at all.
            tracker.turn_limit() == NO_LIMIT && width >= LEAST_EXHAUSTIVE_WIDTH_WITH_MANY_TOOLS
        };
        let tools = if is_exhaustive { Tools::Every } else { Tools::Likely };
        let mut should_repeat = true;
        while should_repeat && !tracker.is_finished() {
            let pass = Pass { width, tools, turn_limit: tracker.turn_limit() };
            should_repeat = search.run(pass, tracker)?;
        }
        if width >= LEAST_EXHAUSTIVE_WIDTH {
            raise_lower_bound(&mut search, width, is_exhaustive, tracker)?;
        }
    }
    Ok(())
}

/// Iterative deepening: rules out one length of win after another, starting at the lower bound.
/// A low limit prunes so much that a pass may fit a beam that overflowed with a higher limit.
fn raise_lower_bound(
    search: &mut Search,
    width: usize,
    was_exhaustive: bool,
    tracker: &mut Tracker,
) -> Result<(), Stopped> {
    while !tracker.is_finished() {
        let turn_limit = tracker.answer.at_least.unwrap_or(0);
        if was_exhaustive && turn_limit == tracker.turn_limit() {
            break; // `run` has just tried this very pass
        }
        let should_repeat = search.run(Pass { width, tools: Tools::Every, turn_limit }, tracker)?;
        let has_risen = tracker.answer.at_least != Some(turn_limit);
        if !should_repeat && !has_risen {
            break;
        }
    }
    Ok(())
}
