//! Chooses which nodes of the search to keep when a turn has more than the beam can hold.
//!
//! Keeping only the nodes nearest to a win would fill the beam with ones that spent their tools
//! early. So nodes are grouped by their cheese and tools, and each group gets a share of the beam.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::distances::Distances;
use super::heuristic::{can_walk_home, estimate_turns};
use super::map::Map;
use super::tracker::{Stopped, Tracker};
use super::world::{Thing, World};
use crate::moonlander::Position;

pub const WORK_PER_NODE: u64 = 4;

/// All of a position but its oxygen.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    pub world: Rc<World>,
    pub player: Position,
    /// The search never starts a leak, so this is one from before it that is not yet mended.
    pub is_leaking: bool,
}

/// A position that the search has reached.
pub struct Node {
    pub state: State,
    pub oxygen: f64,
    /// The index in the search's history of the turn that led here. `None` at the start.
    pub last_turn: Option<usize>,
}

/// Groups are compared field by field, and a lesser group gets a larger share.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    /// No walk home was found, and there is no portal left to place.
    is_stranded: bool,
    /// How far it is from having a pair for each cheese, and for the way home if that needs one.
    missing_pairs: u32,
    cheese_needed: u32,
    pairs_left: u8,
    unlinked_portals: u32,
    digs_left: u32,
}

/// Orders the nodes of one group. The comparison goes field by field, and less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    estimated_turns: u32,
    oxygen: Reverse<u64>,
    /// Portals and holes beside the lander take the room that later ones need.
    tools_beside_lander: usize,
    changed_tiles: usize,
    /// Breaks ties as if at random, so that the nodes that are kept are not all alike.
    hash: u64,
}

/// The `width` nodes that look most likely to lead to a short win.
pub fn keep_best(
    nodes: Vec<Node>,
    width: usize,
    map: &Map,
    tank_capacity: f64,
    distances: &mut Distances,
    tracker: &mut Tracker,
) -> Result<Vec<Node>, Stopped> {
    if nodes.len() <= width {
        return Ok(nodes);
    }
    let mut groups = BTreeMap::<Group, Vec<(Priority, Node)>>::new();
    for node in nodes {
        let world = &node.state.world;
        distances.set_position(world, node.state.player);
        let needs_portal_home = !can_walk_home(world, map, node.state.player, node.oxygen);
        let pairs_wanted = world.cheese_needed + u32::from(needs_portal_home);
        let group = Group {
            is_stranded: needs_portal_home && world.pairs_to_place() == 0,
            missing_pairs: pairs_wanted.saturating_sub(world.pairs_to_place()),
            cheese_needed: world.cheese_needed,
            pairs_left: world.pairs_left,
            unlinked_portals: world.unlinked.count_ones(),
            digs_left: world.digs_left.min(3),
        };
        let tools = world.changes.iter().filter(|change| !matches!(change.thing, Thing::Empty(_)));
        let priority = Priority {
            estimated_turns: estimate_turns(distances, tank_capacity),
            oxygen: Reverse(node.oxygen as u64),
            tools_beside_lander: tools.filter(|tool| tool.tile.is_beside(map.lander)).count(),
            changed_tiles: world.changes.len(),
            hash: world.hash,
        };
        groups.entry(group).or_default().push((priority, node));
        tracker.spend(WORK_PER_NODE + distances.take_work())?;
    }
    // These ranks make the groups share the beam in the ratio 1/2 : 1/3 : 1/4 and so on.
    let mut ranked = Vec::new();
    for (group_index, mut group) in groups.into_values().enumerate() {
        group.sort_by_key(|&(priority, _)| priority);
        for (index, (_, node)) in group.into_iter().enumerate() {
            ranked.push(((index + 1) * (group_index + 2), node));
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    Ok(ranked.into_iter().take(width).map(|(_, node)| node).collect())
}
