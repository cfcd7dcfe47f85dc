//! The turns that can be taken from a position. This is `turn.rs` again, for a `World`.

use std::collections::{HashSet, VecDeque};
use std::rc::Rc;

use super::map::Map;
use super::world::{Thing, World};
use crate::direction::Direction;
use crate::moonlander::Position;
use crate::moonlander::position::LAYERS;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Move(Direction),
    Dig(Direction),
    Jump,
    /// On this side, which is this tile.
    Open(Direction, Position),
    /// A quake turns everything at once, so it is of use only to spend a turn beside the lander.
    Quake,
}

/// A turn, where it leaves the player, and how many times it costs the rate.
pub struct Move {
    pub step: Step,
    pub world: Rc<World>,
    pub to: Position,
    pub breaths: u8,
}

pub struct Mover<'a> {
    pub map: &'a Map,
    /// The layers whose labels are their real numbers, as they were in use at the start.
    pub pinned: u32,
    /// A far end cannot be where the player has walked since its portal was opened. To remember
    /// every such tile would make every path a position of its own, so only these are.
    pub watched: &'a HashSet<Position>,
    /// Otherwise, a portal must lead straight to cheese or the lander, few may be loose,
    /// and there is no digging twice on a layer or while portals are plenty.
    pub is_thorough: bool,
    pub moves: Vec<Move>,
}

impl Mover<'_> {
    pub fn find(&mut self, world: &Rc<World>, at: Position) {
        let mut stay = |step, world, to| self.moves.push(Move { step, world, to, breaths: 1 });
        if let Thing::HoleDown(to) | Thing::HoleUp(to) = world.at(at, self.map) {
            stay(Step::Jump, world.clone(), to);
        }
        if world.need == 0 && at.is_beside(self.map.lander) {
            stay(Step::Quake, world.clone(), at);
        }
        for way in Direction::ALL {
            self.travel(world, at, at, way, 0);
            match at.step(way) {
                Some(side) if matches!(world.at(side, self.map), Thing::Empty(_)) => {
                    self.dig(world, at, way, side);
                    self.open(world, at, way, side);
                }
                _ => {}
            }
        }
    }

    /// Goes on from `from`, which is the player's tile or the last of this many portals.
    fn travel(
        &mut self,
        world: &Rc<World>,
        player: Position,
        from: Position,
        way: Direction,
        portals: u8,
    ) {
        let Some(to) = from.step(way) else { return };
        let onwards = |mover: &mut Self, world, from| {
            mover.travel(&Rc::new(world), player, from, way, portals + 1)
        };
        let world = match world.at(to, self.map) {
            Thing::Solid => return,
            Thing::Portal(partner) => return self.travel(world, player, partner, way, portals + 1),
            Thing::Loose(bit) => {
                for far in self.far_ends(world, bit, way).into_iter().filter(|&far| far != player) {
                    onwards(self, world.linked(to, far, bit, self.map), far);
                }
                return;
            }
            Thing::Cheese => {
                let mut world = World { need: world.need.saturating_sub(1), ..World::clone(world) };
                world.put(to, Thing::Empty(world.loose));
                Rc::new(world)
            }
            Thing::Empty(trodden) => {
                // It may turn out to have been a far end all along.
                for (near, bit) in
                    world.loose_portals().filter(|it| it.1 & trodden == 0 && to != player)
                {
                    onwards(self, world.linked(near, to, bit, self.map), near);
                }
                if world.loose & !trodden != 0 && self.watched.contains(&to) {
                    let mut world = World::clone(world);
                    world.put(to, Thing::Empty(world.loose));
                    Rc::new(world)
                } else {
                    world.clone()
                }
            }
            Thing::HoleDown(_) | Thing::HoleUp(_) => world.clone(),
        };
        self.moves.push(Move { step: Step::Move(way), world, to, breaths: portals.max(1) });
    }

    /// One untouched layer stands for them all.
    fn far_ends(&self, world: &World, bit: u8, way: Direction) -> Vec<Position> {
        let layers = world.used_layers().chain(world.fresh_layers().take(1));
        let tiles = layers.flat_map(|layer| self.map.lander.on_layer(layer).whole_layer());
        let is_free =
            |far| matches!(world.at(far, self.map), Thing::Empty(bits) if bits & bit == 0);
        let is_useful = |exit: Position| match world.at(exit, self.map) {
            Thing::Solid => false,
            Thing::Cheese => true,
            _ => self.is_thorough || exit.is_beside(self.map.lander),
        };
        tiles.filter(|&far| far.step(way).is_some_and(is_useful) && is_free(far)).collect()
    }

    fn open(&mut self, world: &World, at: Position, way: Direction, near: Position) {
        if world.pairs_left == 0 || (!self.is_thorough && world.loose.count_ones() >= 2) {
            return;
        }
        let bit = 1 << world.loose.trailing_ones();
        let mut world =
            World { pairs_left: world.pairs_left - 1, loose: world.loose | bit, ..world.clone() };
        world.put(near, Thing::Loose(bit));
        if let Thing::Empty(_) = world.at(at, self.map) {
            world.put(at, Thing::Empty(world.loose));
        }
        self.moves.push(Move {
            step: Step::Open(way, near),
            world: Rc::new(world),
            to: at,
            breaths: 1,
        });
    }

    fn dig(&mut self, world: &World, at: Position, way: Direction, top: Position) {
        let has_dug = world.stacked().any(|(above, _)| above == at.layer());
        if world.digs_left == 0
            || (!self.is_thorough && (has_dug || u32::from(world.pairs_left) > world.need))
        {
            return;
        }
        for bottom in
            self.layers_under(world, top.layer()).into_iter().map(|layer| top.on_layer(layer))
        {
            if matches!(world.at(bottom, self.map), Thing::Empty(_)) {
                let mut world = World { digs_left: world.digs_left - 1, ..world.clone() };
                world.put(top, Thing::HoleDown(bottom));
                world.put(bottom, Thing::HoleUp(top));
                self.moves.push(Move {
                    step: Step::Dig(way),
                    world: Rc::new(world),
                    to: at,
                    breaths: 1,
                });
            }
        }
    }

    /// The layer that is known to be under this one, or else each that could be.
    fn layers_under(&self, world: &World, layer: u8) -> Vec<u8> {
        let is_pinned = |layer: u8| layer < 32 && self.pinned & (1 << layer) != 0;
        let (top, depth) = world.top_of(layer);
        let number = top + depth + 1;
        match world.stacked().find(|&(above, _)| above == layer) {
            Some((_, below)) => vec![below],
            None if is_pinned(top) && number >= 32 => Vec::new(),
            None if is_pinned(top) && is_pinned(number) => vec![number],
            None => {
                let is_top =
                    |other: u8| other != 0 && other != top && world.top_of(other).0 == other;
                let tops = world
                    .used_layers()
                    .filter(|&it| is_top(it) && !(is_pinned(it) && is_pinned(top)));
                world.fresh_layers().take(1).chain(tops).collect()
            }
        }
    }
}

/// Whether a way home, with no new tools, is seen to be within this oxygen. It is only for
/// choosing between positions, so it may miss one.
pub fn can_walk_home(world: &World, map: &Map, from: Position, oxygen: f64) -> bool {
    let mut seen = [0_u128; LAYERS as usize];
    let mut queue = VecDeque::from([(from, oxygen)]);
    while let Some((tile, oxygen)) = queue.pop_front() {
        let is_new = seen[usize::from(tile.layer())] & (1 << tile.spot()) == 0;
        seen[usize::from(tile.layer())] |= 1 << tile.spot();
        if tile.is_beside(map.lander) {
            return true;
        } else if !is_new || oxygen <= 0.0 {
            continue;
        }
        if let Thing::HoleDown(to) | Thing::HoleUp(to) = world.at(tile, map) {
            queue.push_back((to, oxygen - 1.0));
        }
        for way in Direction::ALL {
            let (mut from, mut portals) = (tile, 0.0_f64);
            while let Some(to) = from.step(way).filter(|_| portals < oxygen + 1.0) {
                match world.at(to, map) {
                    Thing::Portal(partner) => (from, portals) = (partner, portals + 1.0),
                    Thing::Solid | Thing::Loose(_) => break,
                    _ => {
                        queue.push_back((to, oxygen - portals.max(1.0)));
                        break;
                    }
                }
            }
        }
    }
    false
}
