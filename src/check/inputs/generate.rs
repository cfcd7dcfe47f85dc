//! Random games that steer towards rare states, as a run of small errands.

use super::trace::LEFT_OVER;
use crate::check::Stage;
use crate::direction::Direction;
use crate::moonlander::setup::{self, Placement};
use crate::moonlander::turn::Action;
use crate::moonlander::{Address, Board, Command, Entity, Event, Game, Position};
use crate::random::Random;

/// Edges come up often, as that is where programs go wrong.
const ON_BOARD: [i32; 14] = [0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9];
const OFF_BOARD: [i32; 7] = [-1, -1, 10, 10, 11, -4, 25];

type Errand = fn(&mut Planner, Direction);

/// Each with the stage that it needs, and how often it is picked.
const ERRANDS: &[(Stage, usize, Errand)] = &[
    (Stage::Moving, 3, |plan, way| _ = plan.does(Command::Move(way))),
    (Stage::Moving, 1, |plan, _| plan.turns.push(Event::Unknown(plan.random.pick(*b"xWMHQcR1?")))),
    (Stage::Collisions, 1, |plan, way| _ = (0..6).all(|_| plan.does(Command::Move(way)))),
    (Stage::Collisions, 3, |plan, _| plan.walk_to(|it| it == Entity::Lander)),
    (Stage::Cheese, 4, |plan, _| plan.walk_to(|it| it == Entity::Cheese)),
    (Stage::Quakes, 2, |plan, _| _ = plan.does(Command::Quake)),
    (Stage::Layers, 3, |plan, way| _ = plan.does(Command::Dig(Some(way)))),
    (Stage::Layers, 4, Planner::use_hole),
    (Stage::Portals, 7, Planner::open_portals),
    (Stage::Portals, 2, |plan, _| plan.walk_to(|it| matches!(it, Entity::Portal { .. }))),
];

/// Plays with all the oxygen in the world, and counts what a real game would need.
struct Planner {
    game: Game,
    random: Random,
    turns: Vec<Event>,
    /// The oxygen used since the last refill, after each action.
    outings: Vec<u8>,
}

/// A whole set-up, then turns that aim at the rules of `stage`. Some may stray beyond it.
pub fn game(stage: Stage, seed: u64) -> Vec<Event> {
    let random = &mut Random::new(seed);
    let lander = tile(random, if stage == Stage::Lander { 2 } else { 12 });
    let mut board = setup::land(lander);
    let player = loop {
        if let Some(free) = setup::player(&board, tile(random, 99)) {
            break free;
        }
    };
    let mut events = vec![Event::Lander(lander)];
    for _ in 0..if stage > Stage::Lander { random.pick([0, 3, 6, 10, 14, 24]) } else { 0 } {
        events.extend(placement(&mut board, player, stage, random));
    }
    let plan = Planner::plan(Game::new(board, u32::MAX, f64::MAX, player), stage, random.next());

    // Aim the target and the tank at what the plan needs, or just to either side.
    let may_end = stage == Stage::Player || stage >= Stage::Endings;
    let spare = if may_end { random.pick([-1, 0, 0, 1, 30, 30]) } else { 30 };
    let target = (plan.game.supplies.delivered as i32 + spare).max(0);
    let outings = [plan.outings.iter().max(), plan.outings.get(random.below(plan.outings.len()))];
    let needed = f64::from(*random.pick(outings).unwrap_or(&0));
    let tank = match may_end && random.below(2) == 0 {
        true => (needed + random.pick([-2.0, -1.0, -0.5, 0.0, 0.0, 0.25, 1.0])).max(0.0),
        false => random.pick([50.0, 100.0, 77.7, 123.456, 1000.0]),
    };
    let mut stumbles =
        |wrong| vec![wrong; random.below(if stage == Stage::Player { 3 } else { 1 })];
    events.push(Event::TerrainDone);
    events.extend([stumbles(Event::Target(-2)), vec![Event::Target(target)]].concat());
    events.extend([stumbles(Event::Capacity(-0.01)), vec![Event::Capacity(tank)]].concat());
    events.extend(stumbles(Event::Player(lander)));
    events.extend([Event::Player(player.address())].into_iter().chain(plan.turns));
    if stage >= Stage::Endings && random.below(2) == 0 {
        events.extend([Event::Quit, LEFT_OVER]);
    }
    events
}

/// About one in `odds` is off the board.
fn tile(random: &mut Random, odds: usize) -> Address {
    let mut number = || match random.below(2 * odds) {
        0 => random.pick(OFF_BOARD),
        _ => random.pick(ON_BOARD),
    };
    Address::surface(number(), number())
}

fn placement(
    board: &mut Board,
    player: Position,
    stage: Stage,
    random: &mut Random,
) -> Option<Event> {
    let first = tile(random, 8);
    let [row, col] = [first.row, first.col].map(|from| from + random.below(5) as i32 - 1);
    let placement = match random.below(7) {
        0 if stage >= Stage::Validation => Placement::LargeRock(first, Address::surface(row, col)),
        0..=2 => Placement::Rock(first),
        _ => Placement::Cheese(first),
    };
    let ([first, last], start) = (placement.corners(), player.address());
    if (first.row..=last.row).contains(&start.row) && (first.col..=last.col).contains(&start.col) {
        None
    } else if setup::place(board, placement) {
        Some(Event::Placed(placement))
    } else {
        (stage == Stage::Validation).then_some(Event::NotPlaced(placement))
    }
}

impl Planner {
    fn plan(game: Game, stage: Stage, seed: u64) -> Planner {
        let mut plan = Planner { game, random: Random::new(seed), turns: vec![], outings: vec![] };
        // Each game does without some errands, so that the rest are not always crowded out.
        let picked = ERRANDS.iter().filter(|errand| errand.0 <= stage && plan.random.below(4) > 0);
        let errands: Vec<_> =
            picked.flat_map(|&(_, weight, errand)| vec![errand; weight]).collect();
        let length = plan.random.pick([3, 8, 20, 40, 70]);
        for _ in 0..length {
            let way = plan.random.pick(Direction::ALL);
            match errands.get(plan.random.below(errands.len())) {
                Some(errand) if plan.turns.len() < length => errand(&mut plan, way),
                _ => break,
            }
        }
        plan
    }

    /// Says whether it was carried out, and through no portal.
    fn does(&mut self, command: Command) -> bool {
        let was_refilled = self.game.player.is_beside(self.game.board.lander());
        let result = self.game.take_turn(command);
        self.game.outcome = None; // even five quakes must not end the plan
        self.turns.push(Event::Turn(command, result));
        let Ok(turn) = result else { return false };
        let portals = if let Action::Move { portals, .. } = turn.action { portals } else { 0 };
        let before = self.outings.last().filter(|_| !was_refilled).unwrap_or(&0);
        self.outings.push(before.saturating_add(portals.max(1)));
        portals == 0
    }

    /// Heads straight for the nearest such tile, and gives up at an obstacle or a portal.
    fn walk_to(&mut self, is_wanted: fn(Entity) -> bool) {
        let wanted = self.game.player.whole_layer().filter(|&it| is_wanted(self.game.board.at(it)));
        let Some(goal) = wanted.min_by_key(|&it| self.game.player.steps_to(it)) else { return };
        while self.game.player != goal {
            let after =
                |way: &Direction| self.game.player.step(*way).map_or(99, |it| it.steps_to(goal));
            let way = Direction::ALL.into_iter().min_by_key(|way| (after(way), self.random.next()));
            if !way.is_some_and(|way| self.does(Command::Move(way))) {
                break;
            }
        }
    }

    fn use_hole(&mut self, _: Direction) {
        self.walk_to(|entity| matches!(entity, Entity::HoleDown | Entity::HoleUp));
        self.does(Command::Jump);
    }

    /// The far end is anywhere, or near the lander or the player, and may be outside the world.
    /// Further pairs line up, so that the way out of one is the way into the next.
    fn open_portals(&mut self, way: Direction) {
        let (player, anywhere) = (self.game.player.address(), tile(&mut self.random, 99));
        let near =
            self.random.pick([anywhere, anywhere, player, self.game.board.lander().address()]);
        let [row, col] =
            [near.row, near.col].map(|from| from + self.random.pick([-2, -1, 0, 0, 1, 2]));
        let own = player.layer;
        let layer = self.random.pick([0, 0, 0, own, own, own + 1, own - 1, 1, 30, 31, 32]);
        let mut far = Address { layer, row, col };
        self.does(Command::Portal(Some(way), far));
        for _ in 0..self.random.pick([0, 0, 0, 0, 1, 1, 2]) {
            let side = self.random.pick(Direction::ALL);
            self.does(Command::Portal(Some(side), far.step(way)));
            far = player.step(side);
        }
        if self.random.below(3) > 0 {
            self.does(Command::Move(way));
        }
    }
}
