//! The little that turns have changed on the map.
//!
//! Two choices are put off, which keeps the search small. A portal's far end is chosen only when
//! it is first used. And untouched layers are all alike, so a layer's number is only a label, until
//! `plan` stacks them.

use std::hash::{Hash, Hasher};

use super::map::Map;
use crate::moonlander::{Entity, Game, Position};
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Cheese,
    /// A rock or the lander.
    Solid,
    /// A bit is set for each loose portal whose far end cannot be here, as the player has been.
    Empty(u8),
    HoleDown(Position),
    HoleUp(Position),
    Portal(Position),
    /// A portal whose far end is still to be chosen, with its bit.
    Loose(u8),
}

#[derive(Clone, PartialEq, Eq)]
pub struct World {
    /// Of `changes`, kept as they change.
    pub hash: u64,
    /// In order of their tiles.
    pub changes: Vec<(Position, Thing)>,
    /// The cheese that is still to be picked up.
    pub need: u32,
    pub pairs_left: u8,
    pub digs_left: u32,
    /// The bits of the loose portals.
    pub loose: u8,
    /// A bit for each label that is in use.
    pub layers: u32,
}

impl Hash for World {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

/// A world has its hash already, so the standard hasher would only cost time.
#[derive(Default)]
pub struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl World {
    pub fn of(game: &Game, map: &Map) -> World {
        let mut world = World {
            hash: 0,
            changes: Vec::new(),
            need: game.target.saturating_sub(game.supplies.held + game.supplies.delivered),
            pairs_left: game.pairs_left(),
            digs_left: game.digs_left(),
            loose: 0,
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
        match (self.changes.binary_search_by_key(&tile, |change| change.0), map.at(tile)) {
            (Ok(index), _) => self.changes[index].1,
            (_, Entity::Cheese) => Thing::Cheese,
            (_, Entity::Empty) => Thing::Empty(0),
            _ => Thing::Solid,
        }
    }

    pub fn put(&mut self, tile: Position, thing: Thing) {
        self.layers |= 1 << tile.layer();
        self.hash ^= hash(tile, thing);
        match self.changes.binary_search_by_key(&tile, |change| change.0) {
            Ok(index) => {
                self.hash ^= hash(tile, std::mem::replace(&mut self.changes[index].1, thing))
            }
            Err(index) => self.changes.insert(index, (tile, thing)),
        }
    }

    /// Gives a loose portal its far end.
    pub fn linked(&self, near: Position, far: Position, bit: u8, map: &Map) -> World {
        let changes = Vec::with_capacity(self.changes.len() + 2);
        let mut world = World { hash: 0, changes, loose: self.loose & !bit, ..*self };
        for &(tile, thing) in &self.changes {
            match thing {
                Thing::Empty(bits) if bits & !bit == 0 && map.at(tile) == Entity::Empty => {}
                Thing::Empty(bits) => world.put(tile, Thing::Empty(bits & !bit)),
                _ => world.put(tile, thing),
            }
        }
        world.put(near, Thing::Portal(far));
        world.put(far, Thing::Portal(near));
        world
    }

    pub fn loose_portals(&self) -> impl Iterator<Item = (Position, u8)> + '_ {
        let loose =
            |&(tile, thing)| if let Thing::Loose(bit) = thing { Some((tile, bit)) } else { None };
        self.changes.iter().filter_map(loose)
    }

    pub fn used_layers(&self) -> impl DoubleEndedIterator<Item = u8> + '_ {
        (0..32 - self.layers.leading_zeros() as u8).filter(|layer| self.layers & (1 << layer) != 0)
    }

    pub fn fresh_layers(&self) -> impl Iterator<Item = u8> + '_ {
        (0..32).filter(|layer| self.layers & (1 << layer) == 0)
    }

    /// Each layer that has been dug through, and the one under it.
    pub fn stacked(&self) -> impl Iterator<Item = (u8, u8)> + '_ {
        self.changes.iter().filter_map(|&(tile, thing)| match thing {
            Thing::HoleDown(below) => Some((tile.layer(), below.layer())),
            _ => None,
        })
    }

    /// The layer at the top of this one's stack of holes, and how far under it this one lies.
    pub fn top_of(&self, layer: u8) -> (u8, u8) {
        match self.stacked().find(|&(_, below)| below == layer) {
            Some((above, _)) => {
                let (top, depth) = self.top_of(above);
                (top, depth + 1)
            }
            None => (layer, 0),
        }
    }
}

fn hash(tile: Position, thing: Thing) -> u64 {
    let number = |tile: Position| (u64::from(tile.layer()) << 8) | tile.spot() as u64;
    let code = match thing {
        Thing::Empty(bits) => u64::from(bits),
        Thing::Loose(bit) => (1 << 16) | u64::from(bit),
        Thing::Portal(other) | Thing::HoleDown(other) => (2 << 16) | number(other),
        _ => 3 << 16,
    };
    Random::new((number(tile) << 32) | code).next()
}
