//! One pass of the beam search. It goes turn by turn, and keeps the positions that may win in time.
//!
//! A position is *pruned* when it is known to lead to no better win, which is safe. It is *dropped*
//! when the beam is full, which is not. Only a pass that tried every move and dropped nothing is
//! *complete*, and can raise the lower bound.

use std::collections::{HashMap, HashSet};
use std::iter;
use std::rc::Rc;

use super::beam::{self, Node, State, WORK_PER_NODE};
use super::bound::Bound;
use super::map::Map;
use super::moves::{Move, MoveGenerator, Tools};
use super::plan;
use super::tracker::{Stopped, Tracker};
use super::world::{Thing, World};
use crate::moonlander::game::BASE_RATE;
use crate::moonlander::{Command, Game, Position};

/// More turns than any win can take.
pub const NO_LIMIT: u32 = u32::MAX / 2;
/// A pass gives up at this estimate of its memory. Tables need as much again while they grow.
const MOST_BYTES: usize = 250 << 20;
const BYTES_PER_NODE: usize = 120;
const BYTES_PER_WORLD: usize = 100;
const BYTES_PER_CHANGE: usize = 8;
const WORK_PER_PASS: u64 = 400;
/// For passes whose positions are too few, or too cheap, to be worth a careful lower bound.
const SMALL_LEG_BUDGET: u32 = 60;

#[derive(Clone, Copy)]
pub struct Pass {
    /// The most positions that are kept from turn to turn.
    pub width: usize,
    pub tools: Tools,
    /// The most turns that a win may take.
    pub turn_limit: u32,
    /// Whether to give up as soon as the pass can no longer be complete.
    pub is_only_for_proof: bool,
}

#[derive(Default)]
pub struct PassResult {
    /// The turns of the win that it found.
    pub win: Option<u32>,
    /// It found more tiles to watch, so the same pass may do better next time.
    pub should_repeat: bool,
}

/// What lasts from one pass to the next.
pub struct Search<'a> {
    game: &'a Game,
    map: &'a Map,
    start: Rc<World>,
    /// See `MoveGenerator::most_layers`.
    most_layers: u32,
    /// See `MoveGenerator::watched`.
    watched: HashSet<Position>,
}

/// A move that the search made. Following `previous` leads back to the start.
#[derive(Clone, Copy)]
struct TakenMove {
    previous: Option<usize>,
    command: Command,
    to: Position,
}

/// What one pass has done so far.
#[derive(Default)]
struct PassState {
    /// The number of the turn that is being tried, from 1.
    turns: u32,
    /// The most oxygen that each state has been reached with. A later arrival with no more is pruned.
    most_oxygen: HashMap<State, f64>,
    history: Vec<TakenMove>,
    bytes: usize,
    is_complete: bool,
    /// Whether the turn limit pruned a position that might have won with more turns.
    has_met_limit: bool,
    /// The turns of the first win, even if that failed in the real game.
    first_win: Option<u32>,
    /// A win that holds in the real game. The pass ends when it has one.
    win: Option<Vec<Command>>,
}

impl PassState {
    fn win_turns(&self) -> Option<u32> {
        self.win.as_ref().map(|win| win.len() as u32)
    }
}

impl<'a> Search<'a> {
    pub fn new(game: &'a Game, map: &'a Map, most_layers: u32) -> Search<'a> {
        let start = Rc::new(World::of(game, map));
        Search { game, map, start, most_layers, watched: HashSet::new() }
    }

    /// Raises the lower bound to the fewest turns that `Bound` allows before any pass.
    pub fn find_first_lower_bound(&self, tracker: &mut Tracker) -> Result<(), Stopped> {
        let mut bound = Bound::new(self.map, &self.start);
        bound.distances.set_position(&self.start, self.game.player);
        if !bound.may_win_within(NO_LIMIT) {
            tracker.answer.at_least = None;
            return Ok(());
        }
        for turns in self.start.cheese_needed.max(1).. {
            tracker.raise_lower_bound(turns);
            if bound.may_win_within(turns) {
                break;
            }
            tracker.spend(WORK_PER_NODE + bound.distances.take_work())?;
        }
        Ok(())
    }

    /// Tells the tracker of any win or proof that the pass finds.
    pub fn run(&mut self, pass: Pass, tracker: &mut Tracker) -> Result<PassResult, Stopped> {
        tracker.spend(WORK_PER_PASS)?;
        let watched = self.watched.clone();
        let World { pairs_left, digs_left, .. } = *self.start;
        // With so few tools, there is nothing worth leaving out.
        let tools = if pairs_left == 0 && digs_left <= 1 { Tools::Every } else { pass.tools };
        let mut generator = MoveGenerator {
            map: self.map,
            fixed_layers: self.start.layers,
            most_layers: self.most_layers,
            watched: &watched,
            tools,
            moves: Vec::new(),
            work: 0,
        };
        let mut bound = Bound::new(self.map, &self.start);
        if tools != Tools::Every || (pairs_left == 0 && digs_left == 0) {
            bound.leg_budget = SMALL_LEG_BUDGET;
        }
        let mut this_pass =
            PassState { is_complete: tools == Tools::Every, ..PassState::default() };
        let mut least_needed = u32::MAX;
        let mut give_up_after = 0;

        let mut nodes = vec![self.first_node()];
        while !nodes.is_empty() {
            this_pass.turns += 1;
            let Some(next) =
                self.expand(&nodes, pass, &mut generator, &mut bound, &mut this_pass, tracker)?
            else {
                return Ok(PassResult::default());
            };
            if next.len() > pass.width {
                this_pass.is_complete = false;
            }
            // An incomplete pass could wander for ever, so it must keep finding cheese.
            let needed = next.iter().map(|node| node.state.world.cheese_needed).min();
            if let Some(needed) = needed.filter(|&needed| needed < least_needed) {
                least_needed = needed;
                give_up_after = this_pass.turns + 20 * pass.width.ilog2();
            }
            if !this_pass.is_complete && this_pass.turns > give_up_after {
                break;
            }
            if !this_pass.is_complete && pass.is_only_for_proof {
                return Ok(PassResult { win: this_pass.win_turns(), should_repeat: false });
            }
            if this_pass.win.is_some() {
                break;
            }
            let tank = self.game.supplies.capacity;
            nodes =
                beam::keep_best(next, pass.width, self.map, tank, &mut bound.distances, tracker)?;
        }
        if this_pass.is_complete {
            record_proof(pass, &this_pass, tracker);
        }
        let should_repeat = self.watched.len() > watched.len();
        Ok(PassResult { win: this_pass.win_turns(), should_repeat })
    }

    fn first_node(&self) -> Node {
        let is_leaking = self.game.supplies.rate != BASE_RATE;
        let state = State { world: self.start.clone(), player: self.game.player, is_leaking };
        Node { state, oxygen: self.game.supplies.oxygen, last_turn: None }
    }

    /// The nodes one turn later. It stops early at a win. `None` if memory ran out.
    fn expand(
        &mut self,
        nodes: &[Node],
        pass: Pass,
        generator: &mut MoveGenerator,
        bound: &mut Bound,
        this_pass: &mut PassState,
        tracker: &mut Tracker,
    ) -> Result<Option<Vec<Node>>, Stopped> {
        let mut next = Vec::new();
        for node in nodes {
            let has_every_move = generator.add_moves(&node.state.world, node.state.player);
            tracker.spend(generator.work)?;
            if !has_every_move || this_pass.bytes > MOST_BYTES {
                return Ok(None);
            }
            for next_move in generator.moves.drain(..) {
                if let Some(child) = self.child(node, next_move, pass, bound, this_pass) {
                    next.push(child);
                }
                tracker.spend(WORK_PER_NODE + bound.distances.take_work())?;
            }
            if let Some(win) = &this_pass.win {
                tracker.offer(win.clone());
                break;
            }
        }
        // The same state may have been reached again in this turn, with more oxygen.
        next.retain(|node| this_pass.most_oxygen[&node.state] <= node.oxygen);
        Ok(Some(next))
    }

    /// The node after a move. `None` if the move ends the game or is pruned.
    fn child(
        &mut self,
        parent: &Node,
        Move { command, world, to, breaths }: Move,
        pass: Pass,
        bound: &mut Bound,
        this_pass: &mut PassState,
    ) -> Option<Node> {
        let supplies = self.game.supplies;
        let Some(turns_left) = pass.turn_limit.checked_sub(this_pass.turns) else {
            this_pass.has_met_limit = true;
            return None;
        };
        let rate = if parent.state.is_leaking { supplies.rate } else { BASE_RATE };
        // One subtraction a breath, as in the real game: multiplying would round differently.
        let before_last_breath = (1..breaths).fold(parent.oxygen, |oxygen, _| oxygen - rate);
        if breaths > 1 && before_last_breath <= 0.0 {
            return None; // it ran out between two portals
        }
        let turn = TakenMove { previous: parent.last_turn, command, to };
        let is_home = to.is_beside(self.map.lander);
        if is_home && world.cheese_needed == 0 {
            self.try_win(&world, turn, this_pass);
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
        if oxygen <= 0.0 || this_pass.most_oxygen.get(&state).is_some_and(|&most| most >= oxygen) {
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
            this_pass.has_met_limit = this_pass.has_met_limit || bound.may_win_within(NO_LIMIT);
            // No oxygen can help a later arrival. Remember that, unless it means storing a world.
            if shares_world {
                this_pass.bytes += BYTES_PER_NODE;
                this_pass.most_oxygen.insert(state, f64::INFINITY);
            }
            return None;
        }

        this_pass.bytes += BYTES_PER_NODE;
        if !shares_world {
            this_pass.bytes += BYTES_PER_WORLD + BYTES_PER_CHANGE * state.world.changes.len();
        }
        this_pass.most_oxygen.insert(state.clone(), oxygen);
        this_pass.history.push(turn);
        Some(Node { state, oxygen, last_turn: Some(this_pass.history.len() - 1) })
    }

    /// Accepts a win if it also wins the real game. It may not, if the player walked over a tile that
    /// was later chosen as a portal's far end. Such tiles are watched in later passes.
    fn try_win(&mut self, world: &World, last: TakenMove, this_pass: &mut PassState) {
        if world.unlinked != 0 {
            return; // a portal was never used, and the same win is shorter without opening it
        }
        let first_win = *this_pass.first_win.get_or_insert(this_pass.turns);
        let before = |turn: &TakenMove| Some(this_pass.history[turn.previous?]);
        let path = Vec::from_iter(iter::successors(Some(last), before));
        let moves = path.iter().rev().map(|turn| turn.command).collect();
        if let Some(win) = plan::commands(self.game, moves, world, self.map, self.start.layers) {
            this_pass.win = Some(win);
        } else if first_win == this_pass.turns {
            for turn in path {
                if matches!(world.at(turn.to, self.map), Thing::Portal(_)) {
                    self.watched.insert(turn.to);
                }
            }
        }
    }
}

/// After a complete pass, no win is shorter than its first. If it found none, there is none within
/// its limit, and none at all if the limit made no difference.
fn record_proof(pass: Pass, this_pass: &PassState, tracker: &mut Tracker) {
    match this_pass.first_win {
        Some(turns) => tracker.raise_lower_bound(turns),
        None if this_pass.has_met_limit => tracker.raise_lower_bound(pass.turn_limit + 1),
        None => tracker.answer.at_least = None,
    }
}
