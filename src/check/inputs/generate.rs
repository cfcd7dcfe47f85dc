//! Random games that steer towards rare states.

use super::tactics::Planner;
use super::trace::LEFT_OVER;
use crate::check::rules::stage::Stage;
use crate::moonlander::board::{Board, Entity};
use crate::moonlander::event::{Event, script};
use crate::moonlander::game::Game;
use crate::moonlander::position::{Address, Position};
use crate::moonlander::setup::{self, Placement};
use crate::random::Random;

/// Edges come up often, as that is where programs go wrong.
const ON_BOARD: [i32; 14] = [0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9];
const OFF_BOARD: [i32; 7] = [-1, -1, 10, 10, 11, -4, 25];

/// A whole set-up, then turns that aim at the rules of `stage`. Some may stray beyond it.
pub fn game(stage: Stage, seed: u64) -> String {
    let random = &mut Random::new(seed);
    let lander = tile(random, if stage == Stage::Lander { 2 } else { 12 });
    let mut board = setup::land(lander);
    let player = free_tile(&board, random);
    let mut events = vec![Event::Lander(lander)];
    if stage > Stage::Lander {
        events.extend(terrain(&mut board, player, stage, random));
    }
    events.push(Event::TerrainDone);

    let plan =
        Planner::plan(Game::new(board.clone(), u32::MAX, f64::MAX, player), stage, random.next());
    // Aim the target and the tank at what the plan needs, or just to either side.
    let has_endings = stage == Stage::Player || stage >= Stage::Endings;
    let spare = if has_endings { random.pick([-1, 0, 0, 1, 30, 30]) } else { 30 };
    let target = (plan.delivered() + spare).max(0);
    let breaths: f64 =
        random.pick([None, plan.outing_at_chain]).unwrap_or(plan.longest_outing).into();
    let tank = match if has_endings { random.below(10) } else { 9 } {
        0 => random.pick([0.0, 0.5, 1.0, 2.0, 3.0]),
        1..=4 => (breaths + random.pick([-2.0, -1.0, -0.5, 0.0, 0.0, 0.25, 1.0])).max(0.0),
        _ => random.pick([50.0, 100.0, 77.7, 123.456, 1000.0]),
    };
    let stumbles = |random: &mut Random| {
        if stage == Stage::Player { random.below(3) } else { 0 }
    };
    events.extend([Event::Target(random.pick([-1, -2, -100]))].repeat(stumbles(random)));
    events.push(Event::Target(target));
    events.extend([Event::Capacity(random.pick([-1.0, -0.01, -20.5]))].repeat(stumbles(random)));
    events.push(Event::Capacity(tank));
    for _ in 0..4 * stumbles(random) {
        let wrong = tile(random, 4);
        if setup::player(&board, wrong).is_none() {
            events.push(Event::Player(wrong));
        }
    }
    events.push(Event::Player(player.address()));
    events.extend(plan.events);
    if stage >= Stage::Endings && random.below(2) == 0 {
        events.extend([Event::Quit, LEFT_OVER]);
    }
    script(&events)
}

/// About one in `odds` is off the board.
fn tile(random: &mut Random, odds: usize) -> Address {
    let mut number = || {
        if random.below(2 * odds) == 0 { random.pick(OFF_BOARD) } else { random.pick(ON_BOARD) }
    };
    Address::surface(number(), number())
}

fn free_tile(board: &Board, random: &mut Random) -> Position {
    loop {
        if let Some(position) = setup::player(board, tile(random, 99)) {
            return position;
        }
    }
}

fn terrain(board: &mut Board, player: Position, stage: Stage, random: &mut Random) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..random.pick([0, 3, 6, 10, 14, 24]) {
        let first = tile(random, 8);
        let last = Address::surface(
            first.row + random.below(5) as i32 - 1,
            first.col + random.below(5) as i32 - 1,
        );
        let placement = match random.below(7) {
            0 if stage >= Stage::Validation => Placement::LargeRock(first, last),
            0..=2 => Placement::Rock(first),
            _ => Placement::Cheese(first),
        };
        let mut after = board.clone();
        // Only its own stage makes mistakes, so that a fault there does not hide later ones.
        if !setup::place(&mut after, placement) {
            if stage == Stage::Validation {
                events.push(Event::NotPlaced(placement));
            }
        } else if after.at(player) == Entity::Empty {
            *board = after;
            events.push(Event::Placed(placement));
        }
    }
    events
}
