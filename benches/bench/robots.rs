//! Whole games of Robots: laying out a level, then waiting until the game ends.

use crate::measure::{Goals, run, side_by_side};
use crate::support::{MOONLANDER, Scratch};

const SEEDS: u32 = 300;

pub fn measure(goals: &mut Goals) {
    let scratch = Scratch::new();
    let waits = scratch.write("waits.in", ".".repeat(50));
    let games = |level| {
        for seed in 0..SEEDS {
            run(&[MOONLANDER, "robots", "--level", level, "--seed", &seed.to_string()], &waits);
        }
    };
    let [few, many] = side_by_side(5, [&|| games("10"), &|| games("100")]);
    goals.at_most("a game at level 100, time over one at level 10", many / few, 10.0);
}
