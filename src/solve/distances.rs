//! The fewest turns between the points that matter in a position: the player, home (any tile beside
//! the lander), the unlinked portals and the cheese. Each distance is worked out when first needed.
//!
//! A distance uses no new portal, and is never more than the real game would take. It is a shortest
//! path in a game with fewer rules: there is no oxygen, a portal may be walked over or left by any
//! side, and while a dig is left, one jump leads from any tile to any other layer.

use std::mem;
use std::ops::Range;
use std::rc::Rc;

use super::map::{Map, UNREACHABLE};
use super::world::{Thing, World};
use crate::moonlander::Position;

/// Points are numbered: the player, home, each unlinked portal, and then each cheese.
pub const PLAYER: usize = 0;
pub const HOME: usize = 1;
pub const FIRST_UNLINKED: usize = 2;
/// So that a set of points fits in the bits of a `u64`.
const MOST_POINTS: usize = 64;
const UNKNOWN_DISTANCE: u16 = u16::MAX;
const UNKNOWN_TURNS: u32 = u32::MAX;

/// One direction through a pair of portals or a hole.
#[derive(Clone, Copy)]
struct Link {
    entrance: Position,
    exit: Position,
    /// Added to the steps up to the entrance and on from the exit. A jump adds 1. A portal adds -1,
    /// because the step into it and the step out of its partner are one turn.
    extra_turns: i32,
}

pub struct Distances<'a> {
    pub map: &'a Map,
    pub world: Rc<World>,
    points: Vec<Position>,
    first_cheese: usize,
    /// There may be enough cheese to win, but some did not fit in `points`.
    pub omits_cheese: bool,
    links: Vec<Link>,
    /// A row for each point, with the turns from it to the exit of each link.
    turns_to_exits: Vec<u32>,
    /// A row for each point, with its distance to each point.
    cache: Vec<u16>,
    /// The work that is still to be reported to the `Tracker`.
    pub work: u64,
}

impl<'a> Distances<'a> {
    /// Call `set_position` before anything else.
    pub fn new(map: &'a Map, world: &Rc<World>) -> Distances<'a> {
        Distances {
            map,
            world: world.clone(),
            points: Vec::new(),
            first_cheese: 0,
            omits_cheese: false,
            links: Vec::new(),
            turns_to_exits: Vec::new(),
            cache: Vec::new(),
            work: 0,
        }
    }

    /// If only the player has moved, only the player's rows of the tables are forgotten.
    pub fn set_position(&mut self, world: &Rc<World>, player: Position) {
        if self.points.is_empty() || !Rc::ptr_eq(world, &self.world) {
            self.world = world.clone();
            self.list_points(world);
            self.list_links(world);
            self.turns_to_exits.clear();
            self.turns_to_exits.resize(self.points.len() * self.links.len(), UNKNOWN_TURNS);
            self.cache.clear();
            self.cache.resize(self.points.len().pow(2), UNKNOWN_DISTANCE);
        }
        self.points[PLAYER] = player;
        self.turns_to_exits[..self.links.len()].fill(UNKNOWN_TURNS);
        self.cache[..self.points.len()].fill(UNKNOWN_DISTANCE);
        self.work += 4;
    }

    fn list_points(&mut self, world: &World) {
        self.points.clear();
        self.points.push(self.map.lander); // `set_position` puts the player here
        self.points.push(self.map.lander);
        self.points.extend(world.unlinked_portals().map(|portal| portal.tile));
        self.first_cheese = self.points.len();

        // Each untouched layer takes a tool to reach, and is only worth listing for a cheese.
        let tools = world.digs_left.saturating_add(world.pairs_to_place());
        let untouched = || world.untouched_layers().take(tools.min(world.cheese_needed) as usize);
        // The newest layers come first, as the player is most likely there.
        let layers =
            untouched().take(1).chain(world.used_layers().rev()).chain(untouched().skip(1));
        for layer in layers {
            let tiles = self.map.cheese.iter().map(|tile| tile.on_layer(layer));
            self.points.extend(tiles.filter(|&tile| world.at(tile, self.map) == Thing::Cheese));
        }
        let count = self.points.len();
        self.omits_cheese = count > MOST_POINTS && count >= world.cheese_needed as usize;
        self.work += count as u64;
        self.points.truncate(MOST_POINTS);
    }

    fn list_links(&mut self, world: &World) {
        self.links.clear();
        for change in &world.changes {
            let entrance = change.tile;
            match change.thing {
                Thing::Portal(exit) => self.links.push(Link { entrance, exit, extra_turns: -1 }),
                // While a dig is left, `Map::steps` already allows a jump from every tile.
                Thing::HoleDown(exit) | Thing::HoleUp(exit) if world.digs_left == 0 => {
                    self.links.push(Link { entrance, exit, extra_turns: 1 });
                }
                _ => {}
            }
        }
    }

    pub fn take_work(&mut self) -> u64 {
        mem::take(&mut self.work)
    }

    pub fn point_count(&self) -> usize {
        self.points.len()
    }

    pub fn link_count(&self) -> usize {
        self.links.len()
    }

    /// Whether two linked portals have just one tile between them.
    pub fn has_portals_two_apart(&self) -> bool {
        let portals = || self.links.iter().filter(|link| link.extra_turns < 0);
        let are_two_apart = |one: Position, other: Position| {
            one.layer() == other.layer() && one.steps_to(other) == 2
        };
        portals().any(|one| portals().any(|other| are_two_apart(one.entrance, other.entrance)))
    }

    pub fn unlinked_count(&self) -> usize {
        self.first_cheese - FIRST_UNLINKED
    }

    pub fn cheese_points(&self) -> Range<usize> {
        self.first_cheese..self.points.len()
    }

    pub fn layer_of(&self, point: usize) -> u8 {
        self.points[point].layer()
    }

    /// Only `from` may be the player, and only `to` may be home.
    pub fn get(&mut self, from: usize, to: usize) -> u32 {
        let index = from * self.points.len() + to;
        if self.cache[index] == UNKNOWN_DISTANCE {
            let row = from * self.links.len();
            if !self.links.is_empty() && self.turns_to_exits[row] == UNKNOWN_TURNS {
                self.find_turns_to_exits(from);
            }
            let mut fewest = self.steps_to_point(self.points[from], to);
            for (link, turns) in self.links.iter().zip(&self.turns_to_exits[row..]) {
                fewest = fewest.min(turns + self.steps_to_point(link.exit, to));
            }
            self.cache[index] = fewest.min(UNREACHABLE) as u16;
        }
        self.cache[index].into()
    }

    /// Like `get`, but either point may be the player. A distance is the same both ways.
    pub fn between(&mut self, first: usize, second: usize) -> u32 {
        if second == PLAYER { self.get(second, first) } else { self.get(first, second) }
    }

    /// Fills in this point's row of `turns_to_exits`, by the Bellman-Ford algorithm.
    fn find_turns_to_exits(&mut self, point: usize) {
        let count = self.links.len();
        let row = point * count;
        loop {
            let mut has_improved = false;
            for (index, link) in self.links.iter().enumerate() {
                let mut to_entrance = self.steps(self.points[point], link.entrance);
                for (earlier, turns) in self.links.iter().zip(&self.turns_to_exits[row..]) {
                    // Going straight back gains nothing, but a portal's -1 would count it as a gain.
                    if earlier.exit != link.entrance {
                        let onwards = self.steps(earlier.exit, link.entrance);
                        to_entrance = to_entrance.min(turns.saturating_add(onwards));
                    }
                }
                let to_exit = to_entrance.saturating_add_signed(link.extra_turns);
                if to_exit < self.turns_to_exits[row + index] {
                    self.turns_to_exits[row + index] = to_exit;
                    has_improved = true;
                }
            }
            self.work += (count * count / 4) as u64;
            // Two links are one passage in both directions, so neither can improve the other.
            if !has_improved || count <= 2 {
                break;
            }
        }
    }

    fn steps(&self, from: Position, to: Position) -> u32 {
        self.map.steps(from, to, self.world.digs_left > 0)
    }

    fn steps_to_point(&self, from: Position, point: usize) -> u32 {
        if point == HOME {
            self.map.steps_home(from, self.world.digs_left > 0)
        } else {
            self.steps(from, self.points[point])
        }
    }
}
