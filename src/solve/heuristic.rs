//! Estimates that rank positions for the beam. They may be wrong in either direction, so they never
//! prune a position and no proof rests on them.

use std::collections::VecDeque;

use super::distances::{Distances, HOME, PLAYER};
use super::map::Map;
use super::world::{Thing, World};
use crate::direction::Direction;
use crate::moonlander::Position;
use crate::moonlander::position::LAYERS;

/// The turns that are left if the player always goes to the nearest cheese, and then home.
pub fn estimate_turns(distances: &mut Distances, tank_capacity: f64) -> u32 {
    let needed = distances.world.cheese_needed;
    // A player with a portal to place would use it in place of a long walk.
    let longest_walk =
        if distances.world.pairs_to_place() > 0 { tank_capacity.min(16.0) as u32 / 2 } else { 40 };
    // Many links make each distance slow to work out.
    let lookahead = if distances.link_count() > 4 { 1 } else { 12 };

    let mut at = PLAYER;
    let mut taken = 0_u64;
    let mut turns = 0;
    for _ in 0..needed.min(lookahead) {
        let left = distances.cheese_points().filter(|cheese| taken & (1 << cheese) == 0);
        let Some(nearest) = left.min_by_key(|&cheese| distances.get(at, cheese)) else { break };
        turns += distances.get(at, nearest).min(longest_walk);
        taken |= 1 << nearest;
        at = nearest;
        distances.work += distances.point_count() as u64 / 4;
    }
    if taken.count_ones() == needed {
        turns += distances.get(at, HOME).min(longest_walk);
    }
    turns
}

/// Whether a breadth-first search finds a way to the lander on this oxygen, with no new tools.
/// It visits each tile only once, so it may miss a longer way that uses less oxygen.
pub fn can_walk_home(world: &World, map: &Map, start: Position, oxygen: f64) -> bool {
    let mut visited = [0_u128; LAYERS as usize]; // a bit for each tile of each layer
    let mut queue = VecDeque::from([(start, oxygen)]);
    while let Some((tile, oxygen)) = queue.pop_front() {
        if tile.is_beside(map.lander) {
            return true;
        }
        let layer = usize::from(tile.layer());
        let was_visited = visited[layer] & (1 << tile.spot()) != 0;
        visited[layer] |= 1 << tile.spot();
        if was_visited || oxygen <= 0.0 {
            continue;
        }
        if let Thing::HoleDown(to) | Thing::HoleUp(to) = world.at(tile, map) {
            queue.push_back((to, oxygen - 1.0));
        }
        for direction in Direction::ALL {
            let mut from = tile;
            let mut portals = 0.0_f64;
            while portals < oxygen + 1.0 {
                let Some(to) = from.step(direction) else { break };
                match world.at(to, map) {
                    Thing::Portal(partner) => {
                        from = partner;
                        portals += 1.0;
                    }
                    Thing::Solid | Thing::Unlinked(_) => break,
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
