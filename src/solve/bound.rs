//! Lower bounds, which prune the positions that cannot win in time or have too little oxygen.
//!
//! A bound that was too high would prune a win, and so make a proof false. Each bound therefore
//! comes from a relaxed game, in which a real win is also a win and costs no more.
//!
//! # The bound on turns
//!
//! Cut a real win into *legs*: one to each cheese that it needs, in order, and one to home (a tile
//! beside the lander). `may_win_within` tries every order of cheeses, and charges for each leg no
//! more than it really takes. A *new end* is a portal that is unlinked or not yet opened.
//!
//! 1. **A leg that uses no new end** is charged its distance, which is never too high (see
//!    `distances.rs`).
//! 2. **If such a leg is the first to end on an untouched layer,** it is charged 1 more, for a dig.
//!    Joining n more layers takes at least n holes, and no distance counts the turn that digs one.
//! 3. **Any other leg** takes `a` steps into its first new end, and `b` steps on from its last.
//!    The step in and the step out may be one turn, so it takes at least `1 + (a - 1) + (b - 1)`.
//!    It is charged the 1, and rules 4 and 5 charge for the rest.
//! 4. **An unlinked portal** is on a known tile, so `a` or `b` is at least the distance to it.
//! 5. **Any other new end** could be anywhere, so its first use is free. But if two points use it,
//!    `a` and `b` steps away, then they are at most `a + b` apart. So `(a - 1) + (b - 1)` is at
//!    least their distance less 2, and that is charged. Each use is paired with at most one other,
//!    so no step is charged twice.
//! 6. **Opening a pair** takes a turn and gives two ends. So every second end is charged 1, once the
//!    ends of the pairs that are already open have all been used.
//! 7. **A leg whose first and last new end are the same** passes that end's tile, so `a + b` is at
//!    least its distance, and it is charged its distance less 1. To save that turn, a chain must
//!    come back out of the portal that it went into. That needs other portals on both sides of the
//!    far end: either linked ones that are two tiles apart, or a second new pair.
//!
//! Where there is too much cheese or too many routes to try, the position is not pruned.
//!
//! # The bound on oxygen
//!
//! A turn that moves the player or uses a tool costs at least 1 oxygen, and only home fills the
//! tank. So a distance is also a lower bound on oxygen. `may_have_enough_oxygen` has the cases.

use std::rc::Rc;

use super::distances::{Distances, FIRST_UNLINKED, HOME, PLAYER};
use super::map::{Map, UNREACHABLE};
use super::world::{Thing, World};

/// Two for each of the game's 8 pairs.
const MOST_ENDS: usize = 16;

/// Answers questions about the position that was last given to `distances.set_position`.
pub struct Bound<'a> {
    pub distances: Distances<'a>,
    /// For each new end, the uses of it that rule 5 has not yet paired.
    unpaired: [Uses; MOST_ENDS],
    /// After trying this many legs for one question, it gives up and does not prune.
    pub leg_budget: u32,
    legs_left: u32,
}

/// For each `Side`, a bit for each point that used an end in that way.
type Uses = [u64; 2];

#[derive(Clone, Copy)]
enum Side {
    Entrance,
    Exit,
}

/// The legs so far of a win in the relaxed game.
#[derive(Clone, Copy)]
struct Route {
    /// The point where the last leg ended.
    at: usize,
    /// A bit for each cheese that has been picked up.
    taken: u64,
    cheese_needed: u32,
    /// The turns that are left, less one for each cheese that is still needed.
    spare_turns: u32,
    /// A bit for each layer that is no longer untouched.
    layers: u32,
    /// New ends are numbered: the unlinked portals, their far ends, and then the unopened pairs.
    /// The ends from this number on are unused and could be anywhere.
    ends_used: usize,
}

impl Route {
    fn using_end(self, end: usize) -> Route {
        Route { ends_used: self.ends_used.max(end + 1), ..self }
    }

    fn can_afford(&self, charge: u32) -> bool {
        // A little may have been subtracted from an `UNREACHABLE` distance.
        charge < UNREACHABLE / 2 && charge <= self.spare_turns
    }
}

impl<'a> Bound<'a> {
    pub fn new(map: &'a Map, world: &Rc<World>) -> Bound<'a> {
        Bound {
            distances: Distances::new(map, world),
            unpaired: [[0; 2]; MOST_ENDS],
            leg_budget: 4000,
            legs_left: 0,
        }
    }

    /// False only if the oxygen cannot reach home, or cannot reach enough cheese and then home.
    pub fn may_have_enough_oxygen(&mut self, oxygen: f64, capacity: f64) -> bool {
        // Even through a portal, a trip away from home takes a turn out and a turn back.
        if !lasts(capacity, 2) && self.cheese_at_home() < self.distances.world.cheese_needed {
            return false;
        }
        let to_home = self.distances.get(PLAYER, HOME);
        if self.new_ends() > 0 {
            // A new portal could lead anywhere, but it takes a turn to open and a turn to enter.
            let by_new_portal = if self.distances.unlinked_count() > 0 { 1 } else { 2 };
            return lasts(oxygen, to_home.min(by_new_portal));
        }
        if !lasts(oxygen, to_home) {
            return false;
        }
        if self.distances.omits_cheese {
            return true;
        }
        let mut needed = self.distances.world.cheese_needed;
        for cheese in self.distances.cheese_points() {
            if needed == 0 {
                break;
            }
            // A cheese is fetched either after a refill, from home and back, or before any refill.
            let back = self.distances.get(cheese, HOME);
            if lasts(capacity, 2 * back) || lasts(oxygen, self.distances.get(PLAYER, cheese) + back)
            {
                needed -= 1;
            }
        }
        needed == 0
    }

    fn cheese_at_home(&self) -> u32 {
        let Distances { map, world, .. } = &self.distances;
        let home = map.lander.whole_layer().filter(|tile| tile.is_beside(map.lander));
        home.filter(|&tile| world.at(tile, map) == Thing::Cheese).count() as u32
    }

    /// False only if the relaxed game has no win in so few turns.
    pub fn may_win_within(&mut self, turns: u32) -> bool {
        let cheese_needed = self.distances.world.cheese_needed;
        // A turn picks up at most one cheese.
        let Some(spare_turns) = turns.checked_sub(cheese_needed) else { return false };
        if self.distances.omits_cheese {
            return true;
        }
        if self.distances.cheese_points().len() < cheese_needed as usize {
            return false;
        }
        self.legs_left = self.leg_budget;
        let may_win = self.can_finish(Route {
            at: PLAYER,
            taken: 0,
            cheese_needed,
            spare_turns,
            layers: self.distances.world.layers,
            ends_used: self.distances.unlinked_count(),
        });
        self.distances.work += u64::from(self.leg_budget - self.legs_left);
        may_win
    }

    /// A depth-first search over the route's next leg.
    fn can_finish(&mut self, route: Route) -> bool {
        // Untouched layers are all alike, so only the first is tried. This sets the lowest clear bit.
        let allowed_layers = route.layers | route.layers.wrapping_add(1);
        let candidates =
            if route.cheese_needed == 0 { HOME..HOME + 1 } else { self.distances.cheese_points() };
        let mut goals = 0_u64;
        for goal in candidates {
            let layer_bit = 1 << self.distances.layer_of(goal);
            if route.taken & (1 << goal) != 0 || allowed_layers & layer_bit == 0 {
                continue;
            }
            goals |= 1 << goal;
            let walk = self.distances.get(route.at, goal); // rule 1
            let dig = u32::from(route.layers & layer_bit == 0); // rule 2
            if walk < UNREACHABLE && self.can_finish_after_leg(route, goal, walk + dig) {
                return true;
            }
            if (2..UNREACHABLE).contains(&walk) && self.can_finish_by_crossing(route, goal, walk) {
                return true;
            }
        }
        for end in 0..self.ends_to_try(route) {
            let before = self.unpaired[end];
            let charge = self.use_end(route, end, route.at, Side::Entrance);
            let can_finish = route.can_afford(charge)
                && self.can_finish_from_end(route.using_end(end), end, charge, goals);
            self.unpaired[end] = before;
            if can_finish {
                return true;
            }
        }
        false
    }

    /// Rule 7, for a leg that would take `walk` turns with no new end.
    fn can_finish_by_crossing(&mut self, route: Route, goal: usize, walk: u32) -> bool {
        let pairs = if self.distances.has_portals_two_apart() { 1 } else { 2 };
        if self.new_ends() < 2 * pairs {
            return false;
        }
        let open_pairs = self.distances.unlinked_count().max(route.ends_used.div_ceil(2));
        let openings = pairs.saturating_sub(open_pairs) as u32; // rule 6
        self.can_finish_after_leg(route.using_end(2 * pairs - 2), goal, walk - 1 + openings)
    }

    /// Tries coming out of each other new end, to each point that has a bit in `goals`. The leg has
    /// gone into the end `first`, and `paid` is the charge for that.
    fn can_finish_from_end(&mut self, route: Route, first: usize, paid: u32, goals: u64) -> bool {
        for goal in (0..self.distances.point_count()).filter(|goal| goals & (1 << goal) != 0) {
            for end in (0..self.ends_to_try(route)).filter(|&end| end != first) {
                let before = self.unpaired[end];
                let charge = self.use_end(route, end, goal, Side::Exit);
                let turns = 1 + paid + charge; // rule 3
                let can_finish = route.can_afford(charge)
                    && self.can_finish_after_leg(route.using_end(end), goal, turns);
                self.unpaired[end] = before;
                if can_finish {
                    return true;
                }
            }
        }
        false
    }

    fn can_finish_after_leg(&mut self, route: Route, goal: usize, turns: u32) -> bool {
        if self.legs_left == 0 {
            return true;
        }
        self.legs_left -= 1;
        if goal == HOME {
            return turns <= route.spare_turns;
        }
        // One of the leg's turns was already set aside for this cheese.
        let Some(spare_turns) = route.spare_turns.checked_sub(turns.saturating_sub(1)) else {
            return false;
        };
        let cheese_needed = route.cheese_needed - 1;
        // With no new ends, no route home through more cheese is shorter than the direct one.
        if self.new_ends() == 0 && self.distances.get(goal, HOME) > spare_turns + cheese_needed {
            return false;
        }
        self.can_finish(Route {
            at: goal,
            taken: route.taken | (1 << goal),
            cheese_needed,
            spare_turns,
            layers: route.layers | (1 << self.distances.layer_of(goal)),
            ends_used: route.ends_used,
        })
    }

    fn new_ends(&self) -> usize {
        2 * self.distances.world.pairs_to_place() as usize
    }

    /// The unused ends are all alike, so only the first of them is tried.
    fn ends_to_try(&self, route: Route) -> usize {
        self.new_ends().min(route.ends_used + 1)
    }

    /// Records that a leg from or to `point` uses this end, and returns the charge for that.
    fn use_end(&mut self, route: Route, end: usize, point: usize, side: Side) -> u32 {
        let unlinked = self.distances.unlinked_count();
        if end < unlinked {
            return self.distances.between(FIRST_UNLINKED + end, point).saturating_sub(1); // rule 4
        }
        let opens_pair = end == route.ends_used && end >= 2 * unlinked && end % 2 == 0; // rule 6
        u32::from(opens_pair) + self.pair_with_farthest_use(end, point, side)
    }

    /// Rule 5. Any pairing is valid, and the farthest use gives the highest charge now. If none gives
    /// a charge, this use is left unpaired for a later one.
    fn pair_with_farthest_use(&mut self, end: usize, point: usize, side: Side) -> u32 {
        let mut highest_charge = 0;
        let mut farthest = None;
        for other_side in [Side::Entrance, Side::Exit] {
            let mut others = self.unpaired[end][other_side as usize];
            while others != 0 {
                let other = others.trailing_zeros() as usize;
                others &= others - 1; // clears that bit
                let charge = self.distances.between(other, point).saturating_sub(2);
                if charge > highest_charge {
                    highest_charge = charge;
                    farthest = Some((other_side, other));
                }
            }
        }
        match farthest {
            Some((other_side, other)) => self.unpaired[end][other_side as usize] &= !(1 << other),
            None => self.unpaired[end][side as usize] |= 1 << point,
        }
        highest_charge
    }
}

/// Whether the oxygen lasts a trip home. The last turn may empty the tank, as the lander refills it.
fn lasts(oxygen: f64, turns: u32) -> bool {
    turns < UNREACHABLE && oxygen > f64::from(turns) - 1.0
}
