//! Lists the turns that can be taken from a position. These are the rules of `Game::take_turn` again,
//! for the search's compact `World`. The tests check that the two agree.

use std::collections::HashSet;
use std::rc::Rc;

use super::map::Map;
use super::world::{StackPlace, Thing, World};
use crate::direction::Direction;
use crate::moonlander::position::LAYERS;
use crate::moonlander::{Command, Position};

/// The limit for listing the moves of one position.
const MOST_WORK: u64 = 200_000;

/// Which uses of the tools to list.
#[derive(Clone, Copy, PartialEq)]
pub enum Tools {
    Every,
    /// A portal leads straight to cheese or the lander, at most two are unlinked, and there is no
    /// digging twice on a layer or while pairs outnumber the cheese needed.
    Likely,
    /// As `Likely`, and a new portal is entered in the very next turn.
    Direct,
}

/// A command, and the world and the tile that it leaves the player in.
pub struct Move {
    /// A new portal is unlinked, so its command names its own tile until `plan.rs` knows the far end.
    pub command: Command,
    pub world: Rc<World>,
    pub to: Position,
    /// How many times the oxygen rate is paid: once, or once for each portal entered.
    pub breaths: u8,
}

pub struct MoveGenerator<'a> {
    pub map: &'a Map,
    /// A bit for each layer that was in use at the start, whose label is its real number.
    pub fixed_layers: u32,
    /// No untouched layer is entered once this many are in use.
    pub most_layers: u32,
    /// A far end cannot be where the player has walked since its portal was opened. To remember
    /// every such tile would make every path a position of its own, so it is remembered only for these
    /// tiles, which have spoiled a win before.
    pub watched: &'a HashSet<Position>,
    pub tools: Tools,
    /// The output. The caller drains it, so that its memory is reused.
    pub moves: Vec<Move>,
    /// What the last call of `add_moves` cost.
    pub work: u64,
}

impl MoveGenerator<'_> {
    /// Returns false if there are too many to list, as there can be with many unlinked portals.
    pub fn add_moves(&mut self, world: &Rc<World>, at: Position) -> bool {
        self.work = 0;
        if self.tools == Tools::Direct && world.unlinked != 0 {
            self.enter_unlinked_portal(world, at);
            return true;
        }
        if let Thing::HoleDown(to) | Thing::HoleUp(to) = world.at(at, self.map) {
            self.add(Command::Jump, world.clone(), to, 1);
        }
        // A quake rotates the player with the board, so it brings nothing nearer. Its one use is to
        // spend a turn beside the lander, which wins if no cheese is needed.
        if world.cheese_needed == 0 && at.is_beside(self.map.lander) {
            self.add(Command::Quake, world.clone(), at, 1);
        }
        for direction in Direction::ALL {
            self.travel(world, at, at, direction, 0);
            let Some(side) = at.step(direction) else { continue };
            if matches!(world.at(side, self.map), Thing::Empty(_)) {
                self.dig(world, at, direction, side);
                self.open(world, at, direction, side);
            }
        }
        self.work <= MOST_WORK
    }

    fn enter_unlinked_portal(&mut self, world: &Rc<World>, at: Position) {
        for direction in Direction::ALL {
            if world.unlinked_portals().any(|portal| at.step(direction) == Some(portal.tile)) {
                self.travel(world, at, at, direction, 0);
            }
        }
    }

    fn add(&mut self, command: Command, world: Rc<World>, to: Position, breaths: u8) {
        self.moves.push(Move { command, world, to, breaths });
    }

    /// Adds each way that a move can end. `from` is the player's tile, or else the portal that the
    /// player is coming out of after entering this many `portals`.
    fn travel(
        &mut self,
        world: &Rc<World>,
        player: Position,
        from: Position,
        direction: Direction,
        portals: u8,
    ) {
        self.work += 1;
        if self.work > MOST_WORK {
            return;
        }
        let Some(to) = from.step(direction) else { return };
        let world = match world.at(to, self.map) {
            Thing::Solid => return,
            Thing::Portal(partner) => {
                return self.travel(world, player, partner, direction, portals + 1);
            }
            Thing::Unlinked(bit) => {
                for far in
                    self.far_ends(world, bit, direction).into_iter().filter(|&far| far != player)
                {
                    let linked = Rc::new(world.linked(to, far, bit, self.map));
                    self.travel(&linked, player, far, direction, portals + 1);
                }
                return;
            }
            Thing::Cheese => {
                let mut world = World {
                    cheese_needed: world.cheese_needed.saturating_sub(1),
                    ..World::clone(world)
                };
                world.put(to, Thing::Empty(world.unlinked));
                Rc::new(world)
            }
            Thing::Empty(ruled_out) => {
                // This tile may be chosen now as the far end of an unlinked portal.
                for near in world.unlinked_portals() {
                    if near.bit & ruled_out == 0 && to != player {
                        let linked = Rc::new(world.linked(near.tile, to, near.bit, self.map));
                        self.travel(&linked, player, near.tile, direction, portals + 1);
                    }
                }
                // Or else the player simply steps onto it.
                if world.unlinked & !ruled_out != 0 && self.watched.contains(&to) {
                    let mut world = World::clone(world);
                    world.put(to, Thing::Empty(world.unlinked));
                    Rc::new(world)
                } else {
                    world.clone()
                }
            }
            Thing::HoleDown(_) | Thing::HoleUp(_) => world.clone(),
        };
        self.add(Command::Move(direction), world, to, portals.max(1));
    }

    /// The tiles where the portal with this bit could have its far end.
    fn far_ends(&self, world: &World, bit: u8, direction: Direction) -> Vec<Position> {
        let layers = world.used_layers().chain(self.new_layer(world));
        let tiles = layers.flat_map(|layer| self.map.lander.on_layer(layer).whole_layer());
        let is_free =
            |far| matches!(world.at(far, self.map), Thing::Empty(bits) if bits & bit == 0);
        let is_useful = |exit: Position| match world.at(exit, self.map) {
            Thing::Solid => false,
            Thing::Cheese => true,
            _ => self.tools == Tools::Every || exit.is_beside(self.map.lander),
        };
        tiles.filter(|&far| far.step(direction).is_some_and(is_useful) && is_free(far)).collect()
    }

    /// Untouched layers are all alike, so only the first is tried.
    fn new_layer(&self, world: &World) -> Option<u8> {
        world.untouched_layers().next().filter(|_| world.layers.count_ones() < self.most_layers)
    }

    fn open(&mut self, world: &World, at: Position, direction: Direction, near: Position) {
        if world.pairs_left == 0 || (self.tools != Tools::Every && world.unlinked.count_ones() >= 2)
        {
            return;
        }
        let bit = 1 << world.unlinked.trailing_ones(); // the lowest that is free
        let mut world = World {
            pairs_left: world.pairs_left - 1,
            unlinked: world.unlinked | bit,
            ..world.clone()
        };
        world.put(near, Thing::Unlinked(bit));
        if let Thing::Empty(_) = world.at(at, self.map) {
            world.put(at, Thing::Empty(world.unlinked));
        }
        self.add(Command::Portal(Some(direction), near.address()), Rc::new(world), at, 1);
    }

    fn dig(&mut self, world: &World, at: Position, direction: Direction, top: Position) {
        if world.digs_left == 0 {
            return;
        }
        let has_dug_here = world.layer_below(at.layer()).is_some();
        let has_spare_pairs = u32::from(world.pairs_left) > world.cheese_needed;
        if self.tools != Tools::Every && (has_dug_here || has_spare_pairs) {
            return;
        }
        for layer in self.layers_under(world, top.layer()) {
            let bottom = top.on_layer(layer);
            if matches!(world.at(bottom, self.map), Thing::Empty(_)) {
                let mut world = World { digs_left: world.digs_left - 1, ..world.clone() };
                world.put(top, Thing::HoleDown(bottom));
                world.put(bottom, Thing::HoleUp(top));
                self.add(Command::Dig(Some(direction)), Rc::new(world), at, 1);
            }
        }
    }

    /// The layer that is known to be under this one, or else each that could be.
    fn layers_under(&self, world: &World, layer: u8) -> Vec<u8> {
        if let Some(below) = world.layer_below(layer) {
            return vec![below];
        }
        let is_fixed = |layer: u8| self.fixed_layers & (1 << layer) != 0;
        let StackPlace { top, depth } = world.stack_place(layer);
        if is_fixed(top) {
            let real_number = top + depth + 1;
            if real_number >= LAYERS {
                return Vec::new();
            }
            if is_fixed(real_number) {
                return vec![real_number];
            }
        }
        // It may be an untouched layer, or the top of another stack that is free to move there.
        let mut layers: Vec<_> = self.new_layer(world).into_iter().collect();
        for other in world.used_layers() {
            let is_another_top =
                other != 0 && other != top && world.stack_place(other).top == other;
            let are_both_fixed = is_fixed(other) && is_fixed(top);
            if is_another_top && !are_both_fixed {
                layers.push(other);
            }
        }
        layers
    }
}
