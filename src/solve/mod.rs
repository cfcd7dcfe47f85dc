//! Shortest wins in Moonlander, and proofs. It does no I/O, and can be stopped at any time.

mod bound;
pub mod generate;
mod map;
mod moves;
mod plan;
mod search;
#[cfg(test)]
mod tests;
mod world;

use crate::moonlander::{Command, Game, Outcome};
use search::{Pass, Search};

/// More turns than any win can take.
const NO_LIMIT: u32 = u32::MAX / 2;
/// The positions that a pass keeps from turn to turn. Narrow passes find wins, and a pass that
/// never has to drop a position proves one.
const WIDTHS: [usize; 6] = [8, 64, 512, 4_000, 32_000, 500_000];
/// Below this, a pass that tries every far end is too narrow to be worth its time.
const THOROUGH_WIDTH: usize = 512;

/// What is known so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// The shortest that was found. It has been played through the real rules.
    pub win: Option<Vec<Command>>,
    /// No win takes fewer turns. `None` if there is no win at all.
    pub at_least: Option<u32>,
}

impl Answer {
    pub fn turns(&self) -> Option<u32> {
        self.win.as_ref().map(|win| win.len() as u32)
    }

    /// The win is the shortest, or there is none.
    pub fn is_proved(&self) -> bool {
        self.turns() == self.at_least
    }
}

/// Searches on from this position, within its ration, until it has a proof or `should_stop`. That
/// is asked after each small, fixed amount of work, and is shown what is known by then.
pub fn solve(game: &Game, should_stop: &mut dyn FnMut(&Answer) -> bool) -> Answer {
    match game.outcome {
        Some(Outcome::Won) => return Answer { win: Some(Vec::new()), at_least: Some(0) },
        Some(Outcome::Lost) => return Answer { win: None, at_least: None },
        None => {}
    }
    let mut search = Search::new(game, should_stop);
    let shorter = |search: &Search| search.answer.turns().map_or(NO_LIMIT, |turns| turns - 1);
    let has_few_tools = game.pairs_left() <= 2 && game.digs_left() <= 2;
    for width in WIDTHS {
        // With many tools and no win so far, only a thorough pass can show that there is none.
        let is_thorough = width >= THOROUGH_WIDTH
            && (has_few_tools || (search.answer.win.is_none() && width > 4_000));
        while search.is_open() && search.run(Pass { width, is_thorough, limit: shorter(&search) }) {
        }
        // A pass that allows few turns is small, so it can raise the bound when that one cannot.
        while width >= THOROUGH_WIDTH && search.is_open() {
            let limit = search.answer.at_least.unwrap_or(0);
            let is_done = is_thorough && limit == shorter(&search);
            if is_done
                || (!search.run(Pass { width, is_thorough: true, limit })
                    && search.answer.at_least == Some(limit))
            {
                break;
            }
        }
    }
    search.answer
}
