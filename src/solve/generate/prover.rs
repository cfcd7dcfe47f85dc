//! The questions that the generator asks the solver. Each has one right answer, so a better solver
//! gives the same puzzles.

use crate::moonlander::game::{Ration, Supplies};
use crate::moonlander::{Command, Game};
use crate::solve::{Answer, solve_within};

pub struct Prover<'a> {
    pub should_stop: &'a dyn Fn() -> bool,
    /// A limit on one search, in units of about a millisecond.
    pub most_work: Option<u32>,
}

impl Prover<'_> {
    /// `None` unless the win is proved to be the shortest, and takes at most `most_turns`.
    pub fn shortest_win(&self, game: &Game, most_turns: u32) -> Option<Vec<Command>> {
        let answer = self.solve_until(game, most_turns, |_| false);
        if answer.is_proved() && !rules_out(&answer, most_turns) { answer.win } else { None }
    }

    /// Whether a win takes at most `turns`, which is much quicker to settle than whether there is
    /// one at all. `None` if the search was cut short.
    pub fn can_win(&self, game: &Game, turns: u32) -> Option<bool> {
        let verdict = |answer: &Answer| {
            if answer.turns().is_some_and(|found| found <= turns) {
                Some(true)
            } else if rules_out(answer, turns) {
                Some(false)
            } else {
                None
            }
        };
        verdict(&self.solve_until(game, turns, |answer| verdict(answer).is_some()))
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

    fn solve_until(
        &self,
        game: &Game,
        most_turns: u32,
        is_enough: impl Fn(&Answer) -> bool,
    ) -> Answer {
        let mut work = 0;
        solve_within(game, most_turns, &mut |answer| {
            work += 1;
            let is_out_of_work = self.most_work.is_some_and(|most| work > most);
            is_enough(answer) || is_out_of_work || (self.should_stop)()
        })
    }
}

fn rules_out(answer: &Answer, turns: u32) -> bool {
    answer.at_least.is_none_or(|least| least > turns)
}
