//! What no turn can change: the rocks, where cheese was put, and how far it is to walk.

use std::collections::VecDeque;

use crate::direction::Direction;
use crate::moonlander::position::SPOTS;
use crate::moonlander::{Board, Entity, Position};

/// The steps to a tile that cannot be walked to.
pub const FAR: u32 = 1000;

type Steps = [u16; SPOTS];

pub struct Map {
    pub lander: Position,
    /// The surface's tiles that have cheese on any layer.
    pub cheese: Vec<Position>,
    /// A layer as the set-up left it, without the lander.
    terrain: [Entity; SPOTS],
    /// From each spot to each: round the lander, and then as on a layer without it.
    steps: [Vec<Steps>; 2],
    home: [Steps; 2],
}

impl Map {
    pub fn of(board: &Board) -> Map {
        let lander = board.lander();
        let mut terrain = [Entity::Empty; SPOTS];
        for tile in Position::all() {
            if let entity @ (Entity::Rock | Entity::Cheese) = board.at(tile) {
                terrain[tile.spot()] = entity;
            }
        }
        let tiles = || lander.whole_layer();
        let walk = |starts: &[Position], passes_lander| {
            let is_open = |it: &Position| {
                terrain[it.spot()] != Entity::Rock && (passes_lander || *it != lander)
            };
            steps_from(starts.iter().copied().filter(is_open), is_open)
        };
        let zone: Vec<_> = tiles().filter(|tile| tile.is_beside(lander)).collect();
        Map {
            lander,
            cheese: tiles().filter(|tile| terrain[tile.spot()] == Entity::Cheese).collect(),
            terrain,
            steps: [false, true].map(|passes| tiles().map(|tile| walk(&[tile], passes)).collect()),
            home: [false, true].map(|passes| walk(&zone, passes)),
        }
    }

    /// As the set-up left it.
    pub fn at(&self, tile: Position) -> Entity {
        if tile == self.lander { Entity::Lander } else { self.terrain[tile.spot()] }
    }

    /// The fewest turns on foot. With `may_dig`, a hole could be anywhere, and a jump takes one.
    pub fn steps(&self, from: Position, to: Position, may_dig: bool) -> u32 {
        let table = &self.steps[usize::from(may_dig || from.layer() > 0)];
        u32::from(table[from.spot()][to.spot()]) + climb(from.layer(), to.layer(), may_dig)
    }

    /// To the nearest tile beside the lander.
    pub fn steps_home(&self, from: Position, may_dig: bool) -> u32 {
        u32::from(self.home[usize::from(may_dig)][from.spot()]) + climb(from.layer(), 0, may_dig)
    }
}

fn climb(from: u8, to: u8, may_dig: bool) -> u32 {
    match (from == to, may_dig) {
        (true, _) => 0,
        (false, true) => 1,
        (false, false) => FAR,
    }
}

fn steps_from(
    starts: impl Iterator<Item = Position>,
    is_open: impl Fn(&Position) -> bool,
) -> Steps {
    let mut steps = [FAR as u16; SPOTS];
    let mut queue: VecDeque<_> = starts.map(|tile| (tile, 0)).collect();
    while let Some((tile, count)) = queue.pop_front() {
        if count < steps[tile.spot()] {
            steps[tile.spot()] = count;
            let next = Direction::ALL.into_iter().filter_map(|way| tile.step(way));
            queue.extend(next.filter(&is_open).map(|tile| (tile, count + 1)));
        }
    }
    steps
}
