//! The search's compact copy of a game: the few tiles that differ from the `Map`, and what is left
//! to collect and to use.
//!
//! Two choices are put off, which keeps the search small:
//! - A new portal is *unlinked*: its far end is chosen only when the pair is first used.
//! - Untouched layers are all alike, so a new layer's number is only a label. `plan.rs` gives the
//!   layers their real numbers once there is a win.

use std::hash::{Hash, Hasher};

use super::map::Map;
use crate::moonlander::position::LAYERS;
use crate::moonlander::{Entity, Game, Position};
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Cheese,
    /// A rock or the lander.
    Solid,
    /// Holds the bit of each unlinked portal whose far end cannot be here, because the player has
    /// stood here since it was opened.
    Empty(u8),
    /// A hole or a portal holds the tile that it leads to.
    HoleDown(Position),
    HoleUp(Position),
    Portal(Position),
    /// A portal whose far end is still to be chosen, with the bit that identifies it.
    Unlinked(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Change {
    pub tile: Position,
    pub thing: Thing,
}

pub struct UnlinkedPortal {
    pub tile: Position,
    pub bit: u8,
}

/// Layers that holes join make a stack. This is where a layer lies in its stack.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct StackPlace {
    /// The stack's highest layer.
    pub top: u8,
    /// How many layers under `top` it lies.
    pub depth: u8,
}

#[derive(Clone, PartialEq, Eq)]
pub struct World {
    /// A Zobrist hash: the XOR of the hash of each change, so `put` can update it cheaply.
    pub hash: u64,
    /// Sorted by tile.
    pub changes: Vec<Change>,
    /// The cheese that is still to be picked up.
    pub cheese_needed: u32,
    pub pairs_left: u8,
    pub digs_left: u32,
    /// The bits of the unlinked portals.
    pub unlinked: u8,
    /// A bit for each layer that is in use. The others are untouched.
    pub layers: u32,
}

impl Hash for World {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl World {
    pub fn of(game: &Game, map: &Map) -> World {
        let mut world = World {
            hash: 0,
            changes: Vec::new(),
            cheese_needed: game.target.saturating_sub(game.supplies.held + game.supplies.delivered),
            pairs_left: game.pairs_left(),
            digs_left: game.digs_left(),
            unlinked: 0,
            layers: 1 | (1 << game.player.layer()),
        };
        for tile in Position::all().filter(|&tile| game.board.at(tile) != map.at(tile)) {
            let thing = match (game.board.at(tile), tile.above(), tile.below()) {
                (Entity::Portal { partner, .. }, ..) => Thing::Portal(partner),
                (Entity::HoleUp, Some(above), _) => Thing::HoleUp(above),
                (Entity::HoleDown, _, Some(below)) => Thing::HoleDown(below),
                _ => Thing::Empty(0),
            };
            world.put(tile, thing);
        }
        world
    }

    pub fn at(&self, tile: Position, map: &Map) -> Thing {
        if let Ok(index) = self.changes.binary_search_by_key(&tile, |change| change.tile) {
            return self.changes[index].thing;
        }
        match map.at(tile) {
            Entity::Cheese => Thing::Cheese,
            Entity::Empty => Thing::Empty(0),
            _ => Thing::Solid,
        }
    }

    pub fn put(&mut self, tile: Position, thing: Thing) {
        self.layers |= 1 << tile.layer();
        self.hash ^= hash(tile, thing);
        match self.changes.binary_search_by_key(&tile, |change| change.tile) {
            Ok(index) => {
                self.hash ^= hash(tile, self.changes[index].thing);
                self.changes[index].thing = thing;
            }
            Err(index) => self.changes.insert(index, Change { tile, thing }),
        }
    }

    /// A copy in which the unlinked portal at `near` leads to `far`, and no tile holds its bit.
    pub fn linked(&self, near: Position, far: Position, bit: u8, map: &Map) -> World {
        let changes = Vec::with_capacity(self.changes.len() + 2);
        let mut world = World { hash: 0, changes, unlinked: self.unlinked & !bit, ..*self };
        for &Change { tile, thing } in &self.changes {
            match thing {
                // This tile is the same as on the map again, so it is no longer a change.
                Thing::Empty(bits) if bits & !bit == 0 && map.at(tile) == Entity::Empty => {}
                Thing::Empty(bits) => world.put(tile, Thing::Empty(bits & !bit)),
                _ => world.put(tile, thing),
            }
        }
        world.put(near, Thing::Portal(far));
        world.put(far, Thing::Portal(near));
        world
    }

    /// The pairs whose far ends can still be put anywhere: those not opened, and those not linked.
    pub fn pairs_to_place(&self) -> u32 {
        u32::from(self.pairs_left) + self.unlinked.count_ones()
    }

    pub fn unlinked_portals(&self) -> impl Iterator<Item = UnlinkedPortal> + '_ {
        self.changes.iter().filter_map(|change| match change.thing {
            Thing::Unlinked(bit) => Some(UnlinkedPortal { tile: change.tile, bit }),
            _ => None,
        })
    }

    pub fn used_layers(&self) -> impl DoubleEndedIterator<Item = u8> + '_ {
        let past_deepest = (u32::BITS - self.layers.leading_zeros()) as u8;
        (0..past_deepest).filter(|layer| self.layers & (1 << layer) != 0)
    }

    pub fn untouched_layers(&self) -> impl Iterator<Item = u8> + '_ {
        (0..LAYERS).filter(|layer| self.layers & (1 << layer) == 0)
    }

    /// The layer that this one's holes lead down to, if it has any.
    pub fn layer_below(&self, layer: u8) -> Option<u8> {
        self.changes.iter().find_map(|change| match change.thing {
            Thing::HoleDown(below) if change.tile.layer() == layer => Some(below.layer()),
            _ => None,
        })
    }

    fn layer_above(&self, layer: u8) -> Option<u8> {
        self.changes.iter().find_map(|change| match change.thing {
            Thing::HoleDown(below) if below.layer() == layer => Some(change.tile.layer()),
            _ => None,
        })
    }

    pub fn stack_place(&self, layer: u8) -> StackPlace {
        let mut place = StackPlace { top: layer, depth: 0 };
        while let Some(above) = self.layer_above(place.top) {
            place.top = above;
            place.depth += 1;
        }
        place
    }
}

/// Packs a change into one number, and scrambles that with the random generator.
fn hash(tile: Position, thing: Thing) -> u64 {
    let number = |tile: Position| (u64::from(tile.layer()) << 8) | tile.spot() as u64;
    let code = match thing {
        Thing::Empty(bits) => u64::from(bits),
        Thing::Unlinked(bit) => (1 << 16) | u64::from(bit),
        Thing::Portal(other) | Thing::HoleDown(other) => (2 << 16) | number(other),
        _ => 3 << 16,
    };
    Random::new((number(tile) << 32) | code).next()
}
