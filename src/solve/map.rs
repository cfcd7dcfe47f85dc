//! What no turn can change: the rocks, where cheese was put, and how far it is to walk.
//!
//! Every layer starts with the same rocks and cheese, so the tables are indexed by *spot*: a row and
//! a column, on any layer. *Home* is any tile beside the lander.

use std::collections::VecDeque;

use crate::direction::Direction;
use crate::moonlander::position::SPOTS;
use crate::moonlander::{Board, Entity, Position};

/// The steps to a tile that cannot be walked to. It is more than any real distance there and back,
/// as the whole board has only 3,200 tiles.
pub const UNREACHABLE: u32 = 10_000;

type Steps = [u16; SPOTS];
const NO_WAY: Steps = [UNREACHABLE as u16; SPOTS];

/// The fewest steps round the rocks of one layer.
struct DistanceTable {
    /// From each spot to each spot.
    between: Vec<Steps>,
    /// From each spot to home.
    home: Steps,
}

pub struct Map {
    pub lander: Position,
    /// The surface's tiles that have cheese on any layer.
    pub cheese: Vec<Position>,
    /// A layer as the set-up left it, without the lander.
    terrain: [Entity; SPOTS],
    /// On the surface, where the lander is in the way.
    around_lander: DistanceTable,
    /// Below the surface, where it is not. These are never longer.
    under_lander: DistanceTable,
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
        let is_cheese = |tile: &Position| terrain[tile.spot()] == Entity::Cheese;
        let is_open = |tile: Position| terrain[tile.spot()] != Entity::Rock;
        Map {
            lander,
            cheese: lander.whole_layer().filter(is_cheese).collect(),
            terrain,
            around_lander: DistanceTable::new(lander, &|tile| is_open(tile) && tile != lander),
            under_lander: DistanceTable::new(lander, &is_open),
        }
    }

    /// As the set-up left it.
    pub fn at(&self, tile: Position) -> Entity {
        if tile == self.lander { Entity::Lander } else { self.terrain[tile.spot()] }
    }

    /// A lower bound on the turns from one tile to another, by no portal or existing hole. With
    /// `may_dig`, a hole could be anywhere, so the player may change layer or pass under the lander.
    pub fn steps(&self, from: Position, to: Position, may_dig: bool) -> u32 {
        let table =
            if may_dig || from.layer() > 0 { &self.under_lander } else { &self.around_lander };
        u32::from(table.between[from.spot()][to.spot()]) + jumps(from.layer(), to.layer(), may_dig)
    }

    /// Like `steps`, to the nearest tile beside the lander.
    pub fn steps_home(&self, from: Position, may_dig: bool) -> u32 {
        let table = if may_dig { &self.under_lander } else { &self.around_lander };
        u32::from(table.home[from.spot()]) + jumps(from.layer(), 0, may_dig)
    }
}

impl DistanceTable {
    fn new(lander: Position, is_open: &dyn Fn(Position) -> bool) -> DistanceTable {
        let open: Vec<_> = lander.whole_layer().filter(|&tile| is_open(tile)).collect();
        let mut neighbours = vec![Vec::new(); SPOTS];
        for tile in &open {
            let sides = Direction::ALL.into_iter().filter_map(|direction| tile.step(direction));
            neighbours[tile.spot()] =
                sides.filter(|&side| is_open(side)).map(Position::spot).collect();
        }
        let mut between = vec![NO_WAY; SPOTS];
        for tile in &open {
            between[tile.spot()] = steps_from(vec![tile.spot()], &neighbours);
        }
        let home = open.into_iter().filter(|tile| tile.is_beside(lander)).map(Position::spot);
        DistanceTable { between, home: steps_from(home.collect(), &neighbours) }
    }
}

/// Any other layer counts as one jump away, because the search has not fixed the layers' order.
fn jumps(from_layer: u8, to_layer: u8, may_dig: bool) -> u32 {
    if from_layer == to_layer {
        0
    } else if may_dig {
        1
    } else {
        UNREACHABLE
    }
}

/// The steps to each spot from the nearest of `starts`, by breadth-first search.
fn steps_from(starts: Vec<usize>, neighbours: &[Vec<usize>]) -> Steps {
    let mut steps = NO_WAY;
    for &spot in &starts {
        steps[spot] = 0;
    }
    let mut queue = VecDeque::from(starts);
    while let Some(spot) = queue.pop_front() {
        for &next in &neighbours[spot] {
            if steps[spot] + 1 < steps[next] {
                steps[next] = steps[spot] + 1;
                queue.push_back(next);
            }
        }
    }
    steps
}
