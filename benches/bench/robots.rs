//! The cost of a turn of Robots. A game is over in a few turns, too few to time from outside,
//! so this compiles the rules in.

use std::hint::black_box;

use crate::game::{Command, Game};
use crate::measure::{Goals, show, side_by_side};

fn first_turns(games: &[Game]) {
    for game in games {
        black_box(game.clone().take_turn(Command::Wait)).unwrap();
    }
}

pub fn measure(goals: &mut Goals) {
    let [few, many]: [Vec<Game>; 2] =
        [10, 100].map(|level| (0..1000).map(|seed| Game::at_level(level, seed)).collect());
    let [few, many] = side_by_side(101, [&|| first_turns(&few), &|| first_turns(&many)]);
    show("a turn at level 100, microseconds", many * 1e3);
    goals.at_most("a turn at level 100, time over level 10", many / few, 10.0);
}
