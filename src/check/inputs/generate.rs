//! Makes random games. Random keys would seldom deliver cheese or chain portals, so a game is a
//! series of small tasks, such as "walk to the nearest cheese", which are played on our engine.

use super::trace::LEFT_OVER;
use crate::check::Stage;
use crate::direction::Direction;
use crate::moonlander::position::SIDE;
use crate::moonlander::setup::{self, Placement};
use crate::moonlander::turn::Action;
use crate::moonlander::{Address, Board, Command, Entity, Event, Game, Position};
use crate::random::Random;

/// Something for the player to do, in one turn or in several.
#[derive(Clone, Copy)]
enum Task {
    Step,
    TypeUnknownCommand,
    WalkStraight,
    WalkTo(fn(Entity) -> bool),
    Quake,
    Dig,
    UseHole,
    OpenPortals,
}

/// Each task, the first stage whose games may use it, and how often it is picked.
const TASK_ODDS: [(Task, Stage, usize); 10] = [
    (Task::Step, Stage::Moving, 3),
    (Task::TypeUnknownCommand, Stage::Moving, 1),
    (Task::WalkStraight, Stage::Collisions, 1),
    (Task::WalkTo(|entity| entity == Entity::Lander), Stage::Collisions, 3),
    (Task::WalkTo(|entity| entity == Entity::Cheese), Stage::Cheese, 4),
    (Task::Quake, Stage::Quakes, 2),
    (Task::Dig, Stage::Layers, 3),
    (Task::UseHole, Stage::Layers, 4),
    (Task::OpenPortals, Stage::Portals, 7),
    (Task::WalkTo(|entity| matches!(entity, Entity::Portal { .. })), Stage::Portals, 2),
];

/// Plays with unlimited oxygen, and counts how much a real game would need.
struct Planner {
    game: Game,
    random: Random,
    turns: Vec<Event>,
    /// For each action, the oxygen that has been used since the last refill.
    oxygen_used: Vec<u8>,
}

/// A whole set-up, then turns that aim at the rules of `stage`. Some may need a later stage.
pub fn game(stage: Stage, seed: u64) -> Vec<Event> {
    let random = &mut Random::new(seed);
    let lander = tile(random, if stage == Stage::Lander { 2 } else { 12 });
    let mut board = setup::land(lander);
    let player = loop {
        if let Ok(free) = setup::empty_tile(&board, tile(random, 99)) {
            break free;
        }
    };
    let mut events = vec![Event::Lander(lander)];
    let placements = if stage > Stage::Lander { random.pick([0, 3, 6, 10, 14, 24]) } else { 0 };
    for _ in 0..placements {
        events.extend(placement(&mut board, player, stage, random));
    }
    let plan = Planner::plan(Game::new(board, u32::MAX, f64::MAX, player), stage, random.next());

    // Aim the target and the tank at what the plan needs, or just to either side.
    let may_end = stage == Stage::Player || stage >= Stage::Endings;
    let spare = if may_end { random.pick([-1, 0, 0, 1, 30, 30]) } else { 30 };
    let target = (plan.game.supplies.delivered as i32 + spare).max(0);
    let most_used = plan.oxygen_used.iter().max();
    let used_at_some_turn = plan.oxygen_used.get(random.below(plan.oxygen_used.len()));
    let needed = f64::from(*random.pick([most_used, used_at_some_turn]).unwrap_or(&0));
    let tank = if may_end && random.below(2) == 0 {
        (needed + random.pick([-2.0, -1.0, -0.5, 0.0, 0.0, 0.25, 1.0])).max(0.0)
    } else {
        random.pick([50.0, 100.0, 77.7, 123.456, 1000.0])
    };

    // Only the stage that brings in the prompts gives answers that must be refused.
    let most_refused = if stage == Stage::Player { 2 } else { 0 };
    let mut refused_answers = |answer| vec![answer; random.below(most_refused + 1)];
    events.push(Event::TerrainDone);
    events.extend(refused_answers(Event::Target(-2)));
    events.push(Event::Target(target));
    events.extend(refused_answers(Event::Capacity(-0.01)));
    events.push(Event::Capacity(tank));
    events.extend(refused_answers(Event::Player(lander, None)));
    events.push(Event::Player(player.address(), None));
    events.extend(plan.turns);
    if stage >= Stage::Endings && random.below(2) == 0 {
        events.extend([Event::Quit, LEFT_OVER]);
    }
    events
}

/// A random surface tile. About one in `odds` is off the board.
fn tile(random: &mut Random, odds: usize) -> Address {
    let mut number = || match random.below(2 * odds) {
        0 => random.pick([-1, 10, 25]),
        _ => random.below(SIDE.into()) as i32,
    };
    Address::surface(number(), number())
}

/// Makes a random placement. `None` if it covers the player's tile, or is refused at a stage that
/// does not test refusals.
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
    if placement.covers(player) {
        return None;
    }
    match setup::place(board, placement) {
        Ok(()) => Some(Event::Placed(placement)),
        Err(why) => (stage == Stage::Validation).then_some(Event::NotPlaced(placement, why)),
    }
}

impl Planner {
    fn plan(game: Game, stage: Stage, seed: u64) -> Planner {
        let mut plan =
            Planner { game, random: Random::new(seed), turns: vec![], oxygen_used: vec![] };
        // Each game leaves out some tasks, so that the rare ones get their turn.
        let mut tasks = Vec::new();
        for (task, first_stage, weight) in TASK_ODDS {
            if first_stage <= stage && plan.random.below(4) > 0 {
                tasks.extend(vec![task; weight]);
            }
        }
        let length = plan.random.pick([3, 8, 20, 40, 70]);
        for _ in 0..length {
            let way = plan.random.pick(Direction::ALL);
            match tasks.get(plan.random.below(tasks.len())) {
                Some(&task) if plan.turns.len() < length => plan.carry_out(task, way),
                _ => break,
            }
        }
        plan
    }

    fn carry_out(&mut self, task: Task, way: Direction) {
        match task {
            Task::Step => _ = self.play(Command::Move(way)),
            Task::TypeUnknownCommand => {
                self.turns.push(Event::Unknown(self.random.pick(*b"xWMHQcR1?")))
            }
            Task::WalkStraight => {
                for _ in 0..6 {
                    if !self.play(Command::Move(way)) {
                        break;
                    }
                }
            }
            Task::WalkTo(is_wanted) => self.walk_to(is_wanted),
            Task::Quake => _ = self.play(Command::Quake),
            Task::Dig => _ = self.play(Command::Dig(Some(way))),
            Task::UseHole => {
                self.walk_to(|entity| matches!(entity, Entity::HoleDown | Entity::HoleUp));
                self.play(Command::Jump);
            }
            Task::OpenPortals => self.open_portals(way),
        }
    }

    /// Adds a turn. Returns false if it was refused or went through a portal, either of which ends a walk.
    fn play(&mut self, command: Command) -> bool {
        let was_refilled = self.game.player.is_beside(self.game.board.lander());
        let result = self.game.take_turn(command);
        self.game.outcome = None; // even five quakes must not end the plan
        self.turns.push(Event::Turn(command, result));
        let Ok(turn) = result else { return false };
        let portals = if let Action::Move { portals, .. } = turn.action { portals } else { 0 };
        let before = self.oxygen_used.last().filter(|_| !was_refilled).unwrap_or(&0);
        self.oxygen_used.push(before.saturating_add(portals.max(1)));
        portals == 0
    }

    /// Heads straight for the nearest such tile, and gives up at an obstacle or a portal.
    fn walk_to(&mut self, is_wanted: fn(Entity) -> bool) {
        let wanted =
            self.game.player.whole_layer().filter(|&tile| is_wanted(self.game.board.at(tile)));
        let Some(goal) = wanted.min_by_key(|&tile| self.game.player.steps_to(tile)) else { return };
        while self.game.player != goal {
            let after = |way: &Direction| {
                self.game.player.step(*way).map_or(99, |tile| tile.steps_to(goal))
            };
            let way = Direction::ALL.into_iter().min_by_key(|way| (after(way), self.random.next()));
            if !way.is_some_and(|way| self.play(Command::Move(way))) {
                break;
            }
        }
    }

    /// The far end is anywhere, or near the lander or the player, and may be outside the world.
    /// Further pairs line up, so that the way out of one is the way into the next.
    fn open_portals(&mut self, way: Direction) {
        let player = self.game.player.address();
        let anywhere = tile(&mut self.random, 99);
        let near =
            self.random.pick([anywhere, anywhere, player, self.game.board.lander().address()]);
        let [row, col] =
            [near.row, near.col].map(|from| from + self.random.pick([-2, -1, 0, 0, 1, 2]));
        let own = player.layer;
        let layer = self.random.pick([0, 0, 0, own, own, own + 1, own - 1, 1]);
        let mut far = Address { layer, row, col };
        self.play(Command::Portal(Some(way), far));
        for _ in 0..self.random.pick([0, 0, 0, 0, 1, 1, 2]) {
            let side = self.random.pick(Direction::ALL);
            self.play(Command::Portal(Some(side), far.step(way)));
            far = player.step(side);
        }
        if self.random.below(3) > 0 {
            self.play(Command::Move(way));
        }
    }
}
