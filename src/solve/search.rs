//! One pass of the beam search. It goes turn by turn, and keeps the positions that may win in time.
//!
//! A position is *pruned* when it is known to lead to no better win, which is safe. It is *dropped*
//! when the beam is full, which is not. Only a pass that tried every move and dropped nothing is
//! *complete*, and can raise the lower bound.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasherDefault;
use std::rc::Rc;

use super::answer::Answer;
use super::beam::{Candidates, Node, State};
use super::bound::Bound;
use super::hasher::FastHasher;
use super::map::Map;
use super::moves::{Move, MoveGenerator, Step};
use super::plan;
use super::world::{Thing, World};
use crate::moonlander::game::BASE_RATE;
use crate::moonlander::{Game, Position};

/// More turns than any win can take.
const NO_LIMIT: u32 = u32::MAX / 2;
/// A pass gives up at this estimate of its memory. Tables need as much again while they grow.
const MOST_BYTES: usize = 250 << 20;
const BYTES_PER_NODE: usize = 120;
const BYTES_PER_WORLD: usize = 100;
const BYTES_PER_CHANGE: usize = 8;
/// About a millisecond.
const WORK_BETWEEN_STOP_CHECKS: u64 = 40_000;
/// For passes whose positions are too few, or too cheap, to be worth a careful lower bound.
const SMALL_LEG_BUDGET: u32 = 60;

#[derive(Clone, Copy)]
pub struct Pass {
    /// The most positions that are kept from turn to turn.
    pub width: usize,
    /// Whether to try every use of the tools, or only the likely ones.
    pub is_exhaustive: bool,
    /// The most turns that a win may take.
    pub turn_limit: u32,
}

pub struct Search<'a> {
    game: &'a Game,
    map: Rc<Map>,
    start: Rc<World>,
    /// See `MoveGenerator::watched`.
    watched: HashSet<Position>,
    should_stop: &'a mut dyn FnMut(&Answer) -> bool,
    is_stopped: bool,
    pub answer: Answer,
}

/// A turn that the search took. Following `previous` leads back to the start.
#[derive(Clone, Copy)]
struct Turn {
    previous: Option<usize>,
    step: Step,
    to: Position,
}

/// What one pass has done so far.
#[derive(Default)]
struct Progress {
    /// The number of the turn that is being tried, from 1.
    turns: u32,
    /// The most oxygen that each state has been reached with. A later arrival with no more is pruned.
    most_oxygen: HashMap<State, f64, BuildHasherDefault<FastHasher>>,
    history: Vec<Turn>,
    bytes: usize,
    is_complete: bool,
    /// The turns of the first win, even if that failed in the real game.
    first_win: Option<u32>,
}

impl<'a> Search<'a> {
    pub fn new(game: &'a Game, should_stop: &'a mut dyn FnMut(&Answer) -> bool) -> Search<'a> {
        let map = Rc::new(Map::of(&game.board));
        let start = Rc::new(World::of(game, &map));
        let answer = Answer { win: None, at_least: first_lower_bound(&map, &start, game.player) };
        Search { game, map, start, watched: HashSet::new(), should_stop, is_stopped: false, answer }
    }

    pub fn is_finished(&self) -> bool {
        self.is_stopped || self.answer.is_proved()
    }

    pub fn limit_for_shorter_win(&self) -> u32 {
        self.answer.turns().map_or(NO_LIMIT, |turns| turns - 1)
    }

    /// Improves the answer if it can. Returns true if the pass is worth repeating, because it found
    /// more tiles to watch.
    pub fn run(&mut self, pass: Pass) -> bool {
        let map = self.map.clone();
        let watched = self.watched.clone();
        let World { pairs_left, digs_left, .. } = *self.start;
        // With so few tools, there is nothing worth leaving out.
        let is_exhaustive = pass.is_exhaustive || (pairs_left == 0 && digs_left <= 1);
        let mut generator = MoveGenerator {
            map: &map,
            fixed_layers: self.start.layers,
            watched: &watched,
            is_exhaustive,
            moves: Vec::new(),
        };
        let mut bound = Bound::new(&map, &self.start);
        if !is_exhaustive || (pairs_left == 0 && digs_left == 0) {
            bound.leg_budget = SMALL_LEG_BUDGET;
        }
        let mut progress = Progress { is_complete: is_exhaustive, ..Progress::default() };
        let known_win = self.answer.turns();
        let is_only_for_proof = pass.turn_limit + 1 < known_win.unwrap_or(NO_LIMIT);
        let mut least_needed = u32::MAX;
        let mut give_up_after = 0;

        let mut nodes = vec![self.first_node()];
        while !nodes.is_empty() {
            progress.turns += 1;
            let Some(next) = self.expand(&nodes, pass, &mut generator, &mut bound, &mut progress)
            else {
                return false;
            };
            if next.len() > pass.width {
                progress.is_complete = false;
            }
            // An incomplete pass could wander for ever, so it must keep finding cheese.
            let needed = next.iter().map(|node| node.state.world.cheese_needed).min();
            if let Some(needed) = needed.filter(|&needed| needed < least_needed) {
                least_needed = needed;
                give_up_after = progress.turns + 20 * pass.width.ilog2();
            }
            if !progress.is_complete && progress.turns > give_up_after {
                break;
            }
            if !progress.is_complete && is_only_for_proof {
                return false;
            }
            if self.answer.turns() != known_win {
                break;
            }
            nodes = self.keep_best(next, pass.width, &mut bound);
        }
        if progress.is_complete && !self.is_stopped {
            self.record_proof(pass, &progress);
        }
        self.watched.len() > watched.len()
    }

    fn first_node(&self) -> Node {
        let is_leaking = self.game.supplies.rate != BASE_RATE;
        let state = State { world: self.start.clone(), player: self.game.player, is_leaking };
        Node { state, oxygen: self.game.supplies.oxygen, last_turn: None }
    }

    /// The nodes one turn later. It stops early at a win. `None` if time or memory ran out.
    fn expand(
        &mut self,
        nodes: &[Node],
        pass: Pass,
        generator: &mut MoveGenerator,
        bound: &mut Bound,
        progress: &mut Progress,
    ) -> Option<Vec<Node>> {
        let known_win = self.answer.turns();
        let mut next = Vec::new();
        for node in nodes {
            generator.add_moves(&node.state.world, node.state.player);
            for next_move in generator.moves.drain(..) {
                if let Some(child) = self.child(node, next_move, pass, bound, progress) {
                    next.push(child);
                }
                if self.must_stop(bound) || progress.bytes > MOST_BYTES {
                    return None;
                }
            }
            if self.answer.turns() != known_win {
                break;
            }
        }
        // The same state may have been reached again in this turn, with more oxygen.
        next.retain(|node| progress.most_oxygen[&node.state] <= node.oxygen);
        Some(next)
    }

    /// After a complete pass, no win is shorter than its first, or within its limit if it found none.
    fn record_proof(&mut self, pass: Pass, progress: &Progress) {
        let old_bound = self.answer.at_least.unwrap_or(0);
        self.answer.at_least = match progress.first_win {
            Some(turns) => Some(old_bound.max(turns)),
            None if pass.turn_limit < NO_LIMIT => Some(old_bound.max(pass.turn_limit + 1)),
            None => None,
        };
    }

    fn must_stop(&mut self, bound: &mut Bound) -> bool {
        let work = &mut bound.distances.work;
        *work += 4;
        if *work > WORK_BETWEEN_STOP_CHECKS && !self.is_stopped {
            *work = 0;
            self.is_stopped = (self.should_stop)(&self.answer);
        }
        self.is_stopped
    }

    /// The node after a move. `None` if the move ends the game or is pruned.
    fn child(
        &mut self,
        parent: &Node,
        Move { step, world, to, breaths }: Move,
        pass: Pass,
        bound: &mut Bound,
        progress: &mut Progress,
    ) -> Option<Node> {
        let supplies = self.game.supplies;
        let turns_left = pass.turn_limit.checked_sub(progress.turns)?;
        let rate = if parent.state.is_leaking { supplies.rate } else { BASE_RATE };
        // One subtraction a breath, as in the real game: multiplying would round differently.
        let before_last_breath = (1..breaths).fold(parent.oxygen, |oxygen, _| oxygen - rate);
        if breaths > 1 && before_last_breath <= 0.0 {
            return None; // it ran out between two portals
        }
        let turn = Turn { previous: parent.last_turn, step, to };
        let is_home = to.is_beside(self.map.lander);
        if is_home && world.cheese_needed == 0 {
            self.try_win(&world, turn, progress);
            return None;
        }

        let mut oxygen = if is_home { supplies.capacity } else { before_last_breath - rate };
        // Amounts that cannot run out in time are all as good, so count them as one. The turn that
        // costs the most goes through every portal.
        let portals = 2 * (self.start.pairs_left + self.game.portal_pairs);
        if oxygen > (f64::from(turns_left) + 1.0) * rate * f64::from(portals.max(1)) {
            oxygen = f64::INFINITY;
        }
        let state = State { world, player: to, is_leaking: parent.state.is_leaking && !is_home };
        if oxygen <= 0.0 || progress.most_oxygen.get(&state).is_some_and(|&most| most >= oxygen) {
            return None;
        }

        bound.distances.set_position(&state.world, to);
        if !bound.may_have_enough_oxygen(oxygen, supplies.capacity) {
            return None;
        }
        let shares_world = Rc::ptr_eq(&state.world, &parent.state.world);
        let may_win_in_time =
            pass.turn_limit == NO_LIMIT || (turns_left > 0 && bound.may_win_within(turns_left));
        if !may_win_in_time {
            // No oxygen can help a later arrival. Remember that, unless it means storing a world.
            if shares_world {
                progress.bytes += BYTES_PER_NODE;
                progress.most_oxygen.insert(state, f64::INFINITY);
            }
            return None;
        }

        progress.bytes += BYTES_PER_NODE;
        if !shares_world {
            progress.bytes += BYTES_PER_WORLD + BYTES_PER_CHANGE * state.world.changes.len();
        }
        progress.most_oxygen.insert(state.clone(), oxygen);
        progress.history.push(turn);
        Some(Node { state, oxygen, last_turn: Some(progress.history.len() - 1) })
    }

    /// Accepts a win if it also wins the real game. It may not, if the player walked over a tile that
    /// was later chosen as a portal's far end. Such tiles are watched in later passes.
    fn try_win(&mut self, world: &World, last: Turn, progress: &mut Progress) {
        if world.unlinked != 0 {
            return; // a portal was never used, and the same win is shorter without opening it
        }
        let first_win = *progress.first_win.get_or_insert(progress.turns);
        let mut path = vec![last];
        while let Some(previous) = path[path.len() - 1].previous {
            path.push(progress.history[previous]);
        }
        path.reverse();
        let steps: Vec<_> = path.iter().map(|turn| turn.step).collect();
        if let Some(win) = plan::commands(self.game, &steps, world, &self.map, self.start.layers) {
            self.answer.win = Some(win);
        } else if first_win == progress.turns {
            for turn in path {
                if matches!(world.at(turn.to, &self.map), Thing::Portal(_)) {
                    self.watched.insert(turn.to);
                }
            }
        }
    }

    fn keep_best(&mut self, nodes: Vec<Node>, width: usize, bound: &mut Bound) -> Vec<Node> {
        if nodes.len() <= width {
            return nodes;
        }
        let mut candidates = Candidates::default();
        for node in nodes {
            if self.must_stop(bound) {
                return Vec::new();
            }
            candidates.add(node, &self.map, &mut bound.distances, self.game.supplies.capacity);
        }
        candidates.best(width)
    }
}

/// The fewest turns that `Bound` allows before any search. `None` if it allows no win.
fn first_lower_bound(map: &Map, world: &Rc<World>, player: Position) -> Option<u32> {
    let mut bound = Bound::new(map, world);
    bound.distances.set_position(world, player);
    if !bound.may_win_within(NO_LIMIT) {
        return None;
    }
    (world.cheese_needed.max(1)..).find(|&turns| bound.may_win_within(turns))
}
