//! The questions that the generator asks the solver. Each has one right answer, so a better solver
//! gives the same puzzles.

use crate::moonlander::game::{Ration, Supplies};
use crate::moonlander::position::LAYERS;
use crate::moonlander::{Command, Game};
use crate::solve::solve_within;

pub struct Prover<'a> {
    pub should_stop: &'a dyn Fn() -> bool,
}

impl Prover<'_> {
    /// `None` unless the win is proved to be the shortest, and takes at most `most_turns`.
    pub fn shortest_win(&self, game: &Game, most_turns: u32) -> Option<Vec<Command>> {
        let answer = solve_within(game, most_turns, LAYERS.into(), &mut |_| (self.should_stop)());
        if answer.is_proved() { answer.win } else { None }
    }

    /// Whether a win takes at most `turns`, which is much quicker to settle than whether there is
    /// one at all. `None` if the search was cut short.
    pub fn can_win(&self, game: &Game, turns: u32) -> Option<bool> {
        let answer = solve_within(game, turns, LAYERS.into(), &mut |so_far| {
            so_far.win.is_some() || (self.should_stop)()
        });
        let is_settled = answer.win.is_some() || answer.rules_out(turns);
        is_settled.then_some(answer.win.is_some())
    }

    /// The same new game, with the least whole tank that still allows par.
    pub fn with_least_tank(&self, mut game: Game, par: u32) -> Option<Game> {
        while game.supplies.capacity >= 1.0 {
            let supplies = Supplies::full_tank(game.supplies.capacity - 1.0);
            let smaller = Game { supplies, ..game.clone() };
            if !self.can_win(&smaller, par)? {
                break;
            }
            game = smaller;
        }
        Some(game)
    }

    /// With one pair fewer, or one dig fewer, there is no win or only a longer one.
    pub fn needs_every_tool(&self, game: &Game, par: u32) -> bool {
        let Ration { pairs, digs } = game.ration;
        let is_worse = |ration| self.can_win(&Game { ration, ..game.clone() }, par) == Some(false);
        let needs_every_pair = pairs == 0 || is_worse(Ration { pairs: pairs - 1, digs });
        let needs_every_dig = digs == 0 || is_worse(Ration { pairs, digs: digs - 1 });
        needs_every_pair && needs_every_dig
    }
}
