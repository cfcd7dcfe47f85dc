//! Chooses which passes of the search to run, and in what order.
//!
//! A level often has several shortest wins, and scripts rely on `solve` printing the same one in
//! every release. That win is the one that `MainSearch` finds. So the greedy player and the direct
//! passes only supply a win until it has one as short, and it never looks at theirs.

use super::greedy;
use super::map::Map;
use super::moves::Tools;
use super::search::{NO_LIMIT, Pass, Search};
use super::tracker::{Stopped, Tracker};
use crate::moonlander::Game;

/// How many positions a pass keeps from turn to turn. The widths are tried in this order.
const BEAM_WIDTHS: [usize; 6] = [8, 64, 512, 4_000, 32_000, 500_000];
/// An exhaustive pass tries every use of the tools, so a narrower beam would overflow at once.
const LEAST_EXHAUSTIVE_WIDTH: usize = 512;
/// The same, for a game with many tools.
const LEAST_EXHAUSTIVE_WIDTH_WITH_MANY_TOOLS: usize = 32_000;

pub fn run(
    game: &Game,
    most_turns: u32,
    most_layers: u32,
    tracker: &mut Tracker,
) -> Result<(), Stopped> {
    let map = Map::of(&game.board);
    let search = Search::new(game, &map, most_layers);
    let mut main = MainSearch { search, turn_limit: most_turns };
    main.search.find_first_lower_bound(tracker)?;
    if most_turns == NO_LIMIT && !main.is_finished(tracker) {
        greedy::play(game, tracker)?;
    }
    let has_few_tools = game.pairs_left() <= 2 && game.digs_left() <= 2;
    for width in BEAM_WIDTHS {
        if !has_few_tools && !main.is_finished(tracker) {
            let turn_limit = tracker.answer.turns().map_or(most_turns, |turns| turns - 1);
            let pass = Pass { width, tools: Tools::Direct, turn_limit, is_only_for_proof: false };
            Search::new(game, &map, most_layers).run(pass, tracker)?;
        }
        let is_exhaustive = if has_few_tools {
            width >= LEAST_EXHAUSTIVE_WIDTH
        } else {
            // This is slow, but nothing else can show that there is no win at all.
            main.turn_limit == NO_LIMIT && width >= LEAST_EXHAUSTIVE_WIDTH_WITH_MANY_TOOLS
        };
        let tools = if is_exhaustive { Tools::Every } else { Tools::Likely };
        // A pass is repeated for as long as it finds more tiles to watch.
        while !main.is_finished(tracker) && main.run(width, tools, main.turn_limit, tracker)? {}
        if width >= LEAST_EXHAUSTIVE_WIDTH {
            main.raise_lower_bound(width, is_exhaustive, tracker)?;
        }
    }
    Ok(())
}

/// Closes in on the shortest win from above and from below.
struct MainSearch<'a> {
    search: Search<'a>,
    /// One turn less than its own best win.
    turn_limit: u32,
}

impl MainSearch<'_> {
    fn is_finished(&self, tracker: &Tracker) -> bool {
        tracker.answer.at_least.is_none_or(|least| least > self.turn_limit)
    }

    /// Iterative deepening: rules out one length of win after another, starting at the lower bound.
    /// A low limit prunes so much that such a pass may fit a beam that the search for a shorter win overflowed.
    fn raise_lower_bound(
        &mut self,
        width: usize,
        was_exhaustive: bool,
        tracker: &mut Tracker,
    ) -> Result<(), Stopped> {
        while !self.is_finished(tracker) {
            let turn_limit = tracker.answer.at_least.unwrap_or(0);
            if was_exhaustive && turn_limit == self.turn_limit {
                break; // this pass has just been run, to find a shorter win
            }
            let should_repeat = self.run(width, Tools::Every, turn_limit, tracker)?;
            let has_risen = tracker.answer.at_least != Some(turn_limit);
            if !should_repeat && !has_risen {
                break;
            }
        }
        Ok(())
    }

    /// Returns true if the pass is worth repeating.
    fn run(
        &mut self,
        width: usize,
        tools: Tools,
        turn_limit: u32,
        tracker: &mut Tracker,
    ) -> Result<bool, Stopped> {
        let is_only_for_proof = turn_limit < self.turn_limit;
        let result =
            self.search.run(Pass { width, tools, turn_limit, is_only_for_proof }, tracker)?;
        if let Some(turns) = result.win {
            self.turn_limit = turns - 1;
        }
        Ok(result.should_repeat)
    }
}
