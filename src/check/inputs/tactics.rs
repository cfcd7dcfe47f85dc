//! Plans a random game as a run of small errands, with all the oxygen in the world.

use crate::check::rules::stage::Stage;
use crate::direction::Direction;
use crate::moonlander::board::Entity;
use crate::moonlander::command::Command;
use crate::moonlander::event::Event;
use crate::moonlander::game::Game;
use crate::moonlander::position::{Address, Position};
use crate::moonlander::turn::{Action, Refusal, Turn};
use crate::random::Random;

type Errand = fn(&mut Planner);

/// Each with the stage that it needs, and how often it is picked.
const ERRANDS: &[(Stage, usize, Errand)] = &[
    (Stage::Moving, 3, Planner::wander),
    (Stage::Moving, 1, Planner::mistype),
    (Stage::Collisions, 1, Planner::march),
    (Stage::Collisions, 3, Planner::go_home),
    (Stage::Cheese, 4, Planner::fetch_cheese),
    (Stage::Quakes, 2, Planner::quake),
    (Stage::Layers, 3, Planner::dig),
    (Stage::Layers, 2, Planner::use_hole),
    (Stage::Portals, 5, Planner::open_portals),
    (Stage::Portals, 2, Planner::open_chain),
    (Stage::Portals, 2, Planner::use_portal),
];

pub struct Planner {
    game: Game,
    random: Random,
    pub events: Vec<Event>,
    /// The actions since the last refill, and the most that there have been.
    outing: u32,
    pub longest_outing: u32,
    /// The outing at the end of the first chain of portals.
    pub outing_at_chain: Option<u32>,
}

impl Planner {
    pub fn plan(game: Game, stage: Stage, seed: u64) -> Planner {
        let mut planner = Planner {
            game,
            random: Random::new(seed),
            events: Vec::new(),
            outing: 0,
            longest_outing: 0,
            outing_at_chain: None,
        };
        // Each game does without some errands, so that the rest are not always crowded out.
        let mut errands = Vec::new();
        for &(needed, weight, errand) in ERRANDS {
            if needed <= stage && planner.random.below(4) > 0 {
                errands.extend([errand].repeat(weight));
            }
        }
        let length = planner.random.pick([3, 8, 20, 40, 70]);
        for _ in 0..length {
            match errands.get(planner.random.below(errands.len())) {
                Some(errand) if planner.events.len() < length => errand(&mut planner),
                _ => break,
            }
        }
        planner
    }

    pub fn delivered(&self) -> i32 {
        self.game.supplies.delivered as i32
    }

    fn play(&mut self, command: Command) -> Result<Turn, Refusal> {
        let result = self.game.take_turn(command);
        self.game.outcome = None; // even five quakes must not end the plan
        self.events.push(Event::Turn(command, result));
        if let Ok(turn) = result {
            self.outing += if let Action::Move { portals, .. } = turn.action {
                portals.max(1).into()
            } else {
                1
            };
            self.longest_outing = self.longest_outing.max(self.outing);
            if let Action::Move { portals: 2.., .. } = turn.action {
                self.outing_at_chain.get_or_insert(self.outing);
            }
            if turn.visit.is_some() {
                self.outing = 0;
            }
        }
        result
    }

    /// Says whether it was carried out.
    fn does(&mut self, command: Command) -> bool {
        self.play(command).is_ok()
    }

    fn any_way(&mut self) -> Direction {
        self.random.pick(Direction::ALL)
    }

    fn wander(&mut self) {
        let way = self.any_way();
        self.does(Command::Move(way));
    }

    fn mistype(&mut self) {
        self.events.push(Event::Unknown(self.random.pick(*b"xzWMHJTQcrR1?")));
    }

    fn march(&mut self) {
        let way = self.any_way();
        for _ in 0..6 {
            if !self.does(Command::Move(way)) {
                break;
            }
        }
    }

    /// Heads straight for a tile, and gives up at an obstacle or a portal.
    fn walk_to(&mut self, goal: Position) {
        loop {
            let from = self.game.player;
            let mut ways: Vec<Direction> = Direction::ALL.into();
            ways.retain(|&way| {
                matches!(from.step(way), Some(next) if distance(next, goal) < distance(from, goal))
            });
            let Some(&way) = ways.get(self.random.below(ways.len())) else {
                break;
            };
            if !matches!(
                self.play(Command::Move(way)),
                Ok(Turn { action: Action::Move { portals: 0, .. }, .. })
            ) {
                break;
            }
        }
    }

    fn walk_to_nearest(&mut self, is_wanted: fn(Entity) -> bool) {
        let player = self.game.player;
        let wanted = |tile: &Position| is_wanted(self.game.board.at(*tile));
        if let Some(goal) =
            player.whole_layer().filter(wanted).min_by_key(|tile| distance(player, *tile))
        {
            self.walk_to(goal);
        }
    }

    fn go_home(&mut self) {
        self.walk_to(self.game.board.lander());
    }

    fn fetch_cheese(&mut self) {
        self.walk_to_nearest(|entity| entity == Entity::Cheese);
    }

    fn quake(&mut self) {
        self.does(Command::Quake);
    }

    fn dig(&mut self) {
        let way = self.any_way();
        if self.does(Command::Dig(Some(way))) && self.random.below(3) > 0 {
            self.does(Command::Move(way));
            self.does(Command::Jump);
        }
    }

    fn use_hole(&mut self) {
        self.walk_to_nearest(|entity| matches!(entity, Entity::HoleDown | Entity::HoleUp));
        self.does(Command::Jump);
    }

    fn use_portal(&mut self) {
        self.walk_to_nearest(|entity| matches!(entity, Entity::Portal { .. }));
    }

    /// Anywhere, or close to the lander or the player. It may be just outside the world.
    fn far_tile(&mut self) -> Address {
        let anywhere = Address::surface(self.random.below(10) as i32, self.random.below(10) as i32);
        let player = self.game.player.address();
        let centre =
            self.random.pick([anywhere, anywhere, player, self.game.board.lander().address()]);
        Address {
            layer: self.random.pick([
                0,
                0,
                0,
                player.layer,
                player.layer,
                player.layer + 1,
                player.layer - 1,
                1,
                30,
                31,
                32,
            ]),
            row: centre.row + self.random.pick([-2, -1, 0, 0, 1]),
            col: centre.col + self.random.pick([-1, 0, 0, 1, 2]),
        }
    }

    fn open_portals(&mut self) {
        let (way, far) = (self.any_way(), self.far_tile());
        if self.does(Command::Portal(Some(way), far)) && self.random.below(2) == 0 {
            self.does(Command::Move(way));
        }
    }

    /// Lines up several far ends, so that the way out of one is the way into the next.
    fn open_chain(&mut self) {
        let (way, far) = (self.any_way(), self.far_tile());
        let other_way = self.any_way();
        self.does(Command::Portal(Some(way), far));
        self.does(Command::Portal(Some(other_way), far.step(way)));
        if self.random.below(3) == 0 {
            let beyond = self.game.player.address().step(other_way).step(way);
            let third_way = self.any_way();
            self.does(Command::Portal(Some(third_way), beyond));
        }
        self.does(Command::Move(way));
    }
}

/// In steps, as if both were on one layer.
fn distance(from: Position, to: Position) -> u8 {
    from.row().abs_diff(to.row()) + from.col().abs_diff(to.col())
}
