//! Tells that a position cannot be won in so many turns, by failing at an easier game.
//!
//! In that game there is no oxygen, nothing but rock is in the way, and a portal may be left by
//! any side. A route is then just an order of cheeses, and each leg is a walk, or a trip between two
//! new portal ends. Where those ends lie is never chosen: two points that use one end must be near
//! it, so the distance between them is owed.

use std::rc::Rc;

use super::map::{FAR, Map};
use super::world::{Thing, World};
use crate::moonlander::Position;

const PLAYER: usize = 0;
const HOME: usize = 1;
/// A set of points is one word.
const MOST_POINTS: usize = 64;
const MOST_ENDS: usize = 16;
const UNKNOWN: u16 = u16::MAX;

pub struct Bound<'a> {
    map: &'a Map,
    world: Rc<World>,
    /// The player, home, the loose portals, and from `first_cheese` on, the cheese.
    points: Vec<Position>,
    first_cheese: usize,
    /// There was more cheese than there is room for.
    is_partial: bool,
    /// Each way through a portal or a hole: in, out, and what it adds to the steps.
    links: Vec<(Position, Position, i32)>,
    /// For each point, the turns to the far side of each link.
    to_links: Vec<u32>,
    distances: Vec<u16>,
    /// For each new end, the points that have left by it and arrived by it, and owe nothing yet.
    ends: [[u64; 2]; MOST_ENDS],
    /// After this many legs it gives up, and lets the position pass.
    pub most_legs: u32,
    legs_left: u32,
    /// A measure of the time that has been spent.
    pub work: u64,
}

#[derive(Clone, Copy)]
struct Route {
    at: usize,
    taken: u64,
    need: u32,
    /// The turns that are left over, if each cheese still needed takes just one.
    spare: u32,
    layers: u32,
    ends_used: usize,
}

impl<'a> Bound<'a> {
    pub fn new(map: &'a Map, world: &Rc<World>) -> Bound<'a> {
        let (points, links, to_links, distances) = Default::default();
        let (world, ends) = (world.clone(), [[0; 2]; MOST_ENDS]);
        Bound {
            map,
            world,
            points,
            first_cheese: 0,
            is_partial: false,
            links,
            to_links,
            distances,
            ends,
            most_legs: 4000,
            legs_left: 0,
            work: 0,
        }
    }

    /// Each question is about the position that was set last.
    pub fn set(&mut self, world: &Rc<World>, player: Position) {
        if self.points.is_empty() || !Rc::ptr_eq(world, &self.world) {
            self.load(world);
        }
        self.points[PLAYER] = player;
        self.to_links[..self.links.len()].fill(u32::MAX);
        self.distances[..self.points.len()].fill(UNKNOWN);
        self.work += 4;
    }

    fn load(&mut self, world: &Rc<World>) {
        self.world = world.clone();
        self.points.clear();
        self.points
            .extend([self.map.lander; 2].into_iter().chain(world.loose_portals().map(|it| it.0)));
        self.first_cheese = self.points.len();
        let reach =
            world.digs_left.saturating_add(u32::from(world.pairs_left) + world.loose.count_ones());
        let fresh = || world.fresh_layers().take(reach.min(world.need) as usize);
        // The newest layers first, as the player is most likely there.
        for layer in fresh().take(1).chain(world.used_layers().rev()).chain(fresh().skip(1)) {
            let tiles = self.map.cheese.iter().map(|tile| tile.on_layer(layer));
            self.points.extend(tiles.filter(|&tile| world.at(tile, self.map) == Thing::Cheese));
        }
        self.is_partial =
            self.points.len() > MOST_POINTS && self.points.len() >= world.need as usize;
        self.work += self.points.len() as u64;
        self.points.truncate(MOST_POINTS);
        self.links.clear();
        self.links.extend(world.changes.iter().filter_map(|&(tile, thing)| match thing {
            // One turn takes the player into a portal and out of its partner.
            Thing::Portal(to) => Some((tile, to, -1)),
            Thing::HoleDown(to) | Thing::HoleUp(to) if world.digs_left == 0 => Some((tile, to, 1)),
            _ => None,
        }));
        self.to_links.clear();
        self.to_links.resize(self.points.len() * self.links.len(), u32::MAX);
        self.distances.clear();
        self.distances.resize(self.points.len().pow(2), UNKNOWN);
    }

    fn steps(&self, from: Position, to: Position) -> u32 {
        self.map.steps(from, to, self.world.digs_left > 0)
    }

    /// By the portals and holes that are there. Only `to` may be home, and only `from` the player.
    fn distance(&mut self, from: usize, to: usize) -> u32 {
        let index = from * self.points.len() + to;
        if self.distances[index] == UNKNOWN {
            let onwards = |bound: &Self, tile| match to {
                HOME => bound.map.steps_home(tile, bound.world.digs_left > 0),
                _ => bound.steps(tile, bound.points[to]),
            };
            let row = self.reach_links(from);
            let by_links = self
                .links
                .iter()
                .zip(&self.to_links[row..])
                .map(|(link, turns)| turns + onwards(self, link.1));
            self.distances[index] =
                by_links.fold(onwards(self, self.points[from]), u32::min).min(FAR) as u16;
        }
        self.distances[index].into()
    }

    /// Fills in a point's row of `to_links`, and gives its start.
    fn reach_links(&mut self, point: usize) -> usize {
        let (count, row) = (self.links.len(), point * self.links.len());
        let mut is_stale = count > 0 && self.to_links[row] == u32::MAX;
        while std::mem::take(&mut is_stale) {
            for (index, &(way_in, _, extra)) in self.links.iter().enumerate() {
                let others = self
                    .links
                    .iter()
                    .zip(&self.to_links[row..])
                    .filter(|(link, _)| link.1 != way_in);
                let by_others =
                    others.map(|(link, turns)| turns.saturating_add(self.steps(link.1, way_in)));
                let turns = by_others.fold(self.steps(self.points[point], way_in), u32::min);
                let turns = turns.saturating_add_signed(extra);
                if turns < self.to_links[row + index] {
                    (self.to_links[row + index], is_stale) = (turns, count > 2);
                }
            }
            self.work += (count * count / 4) as u64;
        }
        row
    }

    fn new_ends(&self) -> usize {
        2 * (usize::from(self.world.pairs_left) + self.world.loose.count_ones() as usize)
    }

    /// False only if the oxygen cannot reach home, or cannot reach enough cheese and then home.
    pub fn has_air(&mut self, oxygen: f64, capacity: f64) -> bool {
        let by_new_portal = if self.world.loose != 0 { 1 } else { 2 };
        let home = self.distance(PLAYER, HOME);
        if self.new_ends() > 0 {
            return lasts(oxygen, home.min(by_new_portal));
        }
        let (cheese, need, is_partial) =
            (self.first_cheese..self.points.len(), self.world.need as usize, self.is_partial);
        let is_in_range = |&cheese: &usize| {
            let back = self.distance(cheese, HOME);
            lasts(capacity, 2 * back) || lasts(oxygen, self.distance(PLAYER, cheese) + back)
        };
        lasts(oxygen, home) && (is_partial || cheese.filter(is_in_range).take(need).count() == need)
    }

    /// False only if no win takes so few turns.
    pub fn allows(&mut self, turns: u32) -> bool {
        let (need, cheese) = (self.world.need, self.points.len() - self.first_cheese);
        let Some(spare) = turns.checked_sub(need) else { return false };
        if self.is_partial || cheese < need as usize {
            return self.is_partial;
        }
        self.legs_left = self.most_legs;
        let ends_used = self.first_cheese - 2;
        let allows = self.finishes(Route {
            at: PLAYER,
            taken: 0,
            need,
            spare,
            layers: self.world.layers,
            ends_used,
        });
        self.work += u64::from(self.most_legs - self.legs_left);
        allows
    }

    fn finishes(&mut self, route: Route) -> bool {
        // Untouched layers are alike, so they are entered in order.
        let open_layers = route.layers | (route.layers.wrapping_add(1));
        let is_next = |bound: &Self, to: usize| {
            route.taken & (1 << to) == 0 && open_layers & (1 << bound.points[to].layer()) != 0
        };
        let goals =
            if route.need == 0 { HOME..HOME + 1 } else { self.first_cheese..self.points.len() };
        let mut nexts = 0_u64;
        for to in goals {
            if !is_next(self, to) {
                continue;
            }
            nexts |= 1 << to;
            let dig = u32::from(route.layers & (1 << self.points[to].layer()) == 0);
            let turns = self.distance(route.at, to);
            if turns < FAR && self.goes_on(route, to, turns + dig) {
                return true;
            }
        }
        self.each_end(route, route.at, 0, None, &mut |bound, route, leaving, owed| {
            (0..bound.points.len()).filter(|to| nexts & (1 << to) != 0).any(|to| {
                bound.each_end(route, to, 1, Some(leaving), &mut |bound, route, _, more| {
                    bound.goes_on(route, to, 1 + owed + more)
                })
            })
        })
    }

    /// Whether the route can finish after a leg of this many turns.
    fn goes_on(&mut self, route: Route, to: usize, turns: u32) -> bool {
        let Some(legs_left) = self.legs_left.checked_sub(1) else { return true };
        self.legs_left = legs_left;
        if to == HOME {
            return turns <= route.spare;
        }
        let Some(spare) = route.spare.checked_sub(turns.saturating_sub(1)) else { return false };
        let (taken, layers) =
            (route.taken | (1 << to), route.layers | (1 << self.points[to].layer()));
        let need = route.need - 1;
        let is_too_far = self.new_ends() == 0 && self.distance(to, HOME) > spare + need;
        !is_too_far && self.finishes(Route { at: to, taken, need, spare, layers, ..route })
    }

    /// Tries each new end for a point to leave by (`side` 0) or arrive by, with what that costs.
    /// The first ends are the loose portals themselves. Of the unused ends, one stands for all.
    fn each_end(
        &mut self,
        route: Route,
        point: usize,
        side: usize,
        other: Option<usize>,
        then: &mut dyn FnMut(&mut Self, Route, usize, u32) -> bool,
    ) -> bool {
        let loose = self.first_cheese - 2;
        for end in (0..self.new_ends().min(route.ends_used + 1)).filter(|&end| Some(end) != other) {
            let before = self.ends[end];
            let opening = u32::from(end == route.ends_used && end >= 2 * loose && end % 2 == 0);
            let owed = opening
                + if end < loose {
                    self.between(2 + end, point).saturating_sub(1)
                } else {
                    self.join(end, point, side)
                };
            let route = Route { ends_used: route.ends_used.max(end + 1), ..route };
            let finishes = owed < FAR / 2 && owed <= route.spare && then(self, route, end, owed);
            self.ends[end] = before;
            if finishes {
                return true;
            }
        }
        false
    }

    /// Two points that use one end are at most their steps to it apart, and the trips pay for one
    /// of those steps each. Each use is paired only once, with the farthest.
    fn join(&mut self, end: usize, point: usize, side: usize) -> u32 {
        let mut farthest = (0, side, point);
        for its_side in 0..2 {
            let mut others = self.ends[end][its_side];
            while others != 0 {
                let other = others.trailing_zeros() as usize;
                others &= others - 1;
                let owed = self.between(other, point).saturating_sub(2);
                farthest = if owed > farthest.0 { (owed, its_side, other) } else { farthest };
            }
        }
        self.ends[end][farthest.1] ^= 1 << farthest.2;
        farthest.0
    }

    fn between(&mut self, first: usize, second: usize) -> u32 {
        if second == PLAYER { self.distance(second, first) } else { self.distance(first, second) }
    }

    /// No bound, but a guess at the turns that are left: always to the nearest cheese.
    pub fn guess(&mut self, capacity: f64) -> u32 {
        let most = if self.new_ends() > 0 { capacity.min(16.0) as u32 / 2 } else { 40 };
        let (mut at, mut taken, mut turns) = (PLAYER, 0_u64, 0);
        for _ in 0..self.world.need.min(if self.links.len() > 4 { 1 } else { 12 }) {
            let left = (self.first_cheese..self.points.len()).filter(|to| taken & (1 << to) == 0);
            let Some((steps, to)) = left.map(|to| (self.distance(at, to), to)).min() else { break };
            (at, taken, turns) = (to, taken | (1 << to), turns + steps.min(most));
            self.work += self.points.len() as u64 / 4;
        }
        turns
            + if taken.count_ones() == self.world.need {
                self.distance(at, HOME).min(most)
            } else {
                0
            }
    }
}

/// Only the last step may empty the tank.
fn lasts(oxygen: f64, turns: u32) -> bool {
    turns < FAR && oxygen > f64::from(turns) - 1.0
}
