//! One pass of the search: turn by turn, keeping the positions that might still win in time.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::BuildHasherDefault;
use std::rc::Rc;

use super::bound::Bound;
use super::map::Map;
use super::moves::{Move, Mover, Step, can_walk_home};
use super::world::{Mixer, Thing, World};
use super::{Answer, NO_LIMIT, plan};
use crate::moonlander::game::BASE_RATE;
use crate::moonlander::{Game, Position};

/// Of what a pass is reckoned to hold. Tables need as much again while they grow.
const MOST_BYTES: usize = 250 << 20;
/// About a millisecond.
const WORK_BETWEEN_ASKS: u64 = 40_000;

#[derive(Clone, Copy)]
pub struct Pass {
    pub width: usize,
    pub is_thorough: bool,
    /// The most turns that a win may take.
    pub limit: u32,
}

pub struct Search<'a> {
    game: &'a Game,
    map: Rc<Map>,
    start: Rc<World>,
    watched: HashSet<Position>,
    should_stop: &'a mut dyn FnMut(&Answer) -> bool,
    is_stopped: bool,
    pub answer: Answer,
}

#[derive(Clone)]
struct Node {
    world: Rc<World>,
    at: Position,
    oxygen: f64,
    /// Only a suit that leaked at the start does, until it is mended.
    leaks: bool,
    /// Its last turn in the trail.
    turn: usize,
}

#[derive(Default)]
struct Progress {
    /// The most oxygen that each position has been reached with. No later arrival with less can
    /// do better.
    seen: HashMap<(Rc<World>, Position, bool), f64, BuildHasherDefault<Mixer>>,
    /// Each turn: the one before it, its step, and where it ends.
    trail: Vec<(usize, Step, Position)>,
    bytes: usize,
    /// Some position was dropped that might have won, so this pass proves nothing.
    has_gaps: bool,
    /// The turns of the first win, even if that failed in the real game.
    first_win: Option<u32>,
}

impl<'a> Search<'a> {
    pub fn new(game: &'a Game, should_stop: &'a mut dyn FnMut(&Answer) -> bool) -> Search<'a> {
        let map = Rc::new(Map::of(&game.board));
        let start = Rc::new(World::of(game, &map));
        let mut bound = Bound::new(&map, &start);
        bound.set(&start, game.player);
        let at_least = bound
            .allows(NO_LIMIT)
            .then(|| (start.need.max(1)..).find(|&it| bound.allows(it)))
            .flatten();
        let answer = Answer { win: None, at_least };
        Search {
            game,
            map: map.clone(),
            start,
            watched: HashSet::new(),
            should_stop,
            is_stopped: false,
            answer,
        }
    }

    pub fn is_open(&self) -> bool {
        !self.is_stopped && !self.answer.is_proved()
    }

    /// Improves the answer if it can. Says whether the same pass is worth running again.
    pub fn run(&mut self, pass: Pass) -> bool {
        let (map, watched) = (self.map.clone(), self.watched.clone());
        let is_thorough =
            pass.is_thorough || (self.start.pairs_left == 0 && self.start.digs_left <= 1);
        let mut mover = Mover {
            map: &map,
            pinned: self.start.layers,
            watched: &watched,
            is_thorough,
            moves: Vec::new(),
        };
        let mut bound = Bound::new(&map, &self.start);
        if !is_thorough || (self.start.pairs_left == 0 && self.start.digs_left == 0) {
            bound.most_legs = 60; // the positions are too few, or too cheap, to be worth more
        }
        let mut progress = Progress { has_gaps: !is_thorough, ..Progress::default() };
        let (supplies, known) = (self.game.supplies, self.answer.turns());
        let (oxygen, leaks) = (supplies.oxygen, supplies.rate != BASE_RATE);
        let mut nodes = vec![Node {
            world: self.start.clone(),
            at: self.game.player,
            oxygen,
            leaks,
            turn: usize::MAX,
        }];
        let (mut turns, mut best_need, mut patience) = (0, u32::MAX, 0);
        while !nodes.is_empty() && self.answer.turns() == known {
            turns += 1;
            let mut next = Vec::new();
            for node in &nodes {
                mover.find(&node.world, node.at);
                for next_move in mover.moves.drain(..) {
                    next.extend(self.follow(
                        node,
                        next_move,
                        (turns, pass.limit),
                        &mut bound,
                        &mut progress,
                    ));
                    if self.must_stop(&mut bound) || progress.bytes > MOST_BYTES {
                        return false;
                    }
                }
                if self.answer.turns() != known {
                    break;
                }
            }
            next.retain(|it: &Node| {
                progress.seen[&(it.world.clone(), it.at, it.leaks)] <= it.oxygen
            });
            progress.has_gaps |= next.len() > pass.width;
            // A narrow pass could wander for ever.
            let need = next.iter().map(|it| it.world.need).min().unwrap_or(best_need);
            if need < best_need {
                (best_need, patience) = (need, turns + 20 * pass.width.ilog2());
            }
            if progress.has_gaps && turns > patience {
                break;
            }
            // A pass that can prove nothing is of no use for raising the bound.
            if progress.has_gaps && pass.limit + 1 < known.unwrap_or(NO_LIMIT) {
                return false;
            }
            nodes = if self.answer.turns() == known {
                self.best_of(next, pass.width, &mut bound)
            } else {
                Vec::new()
            };
        }
        if !progress.has_gaps && !self.is_stopped {
            let none_within = (pass.limit < NO_LIMIT).then_some(pass.limit + 1);
            let at_least = progress.first_win.or(none_within);
            self.answer.at_least =
                at_least.map(|turns| turns.max(self.answer.at_least.unwrap_or(0)));
        }
        self.watched.len() > watched.len()
    }

    fn must_stop(&mut self, bound: &mut Bound) -> bool {
        bound.work += 4;
        if bound.work > WORK_BETWEEN_ASKS && !self.is_stopped {
            (bound.work, self.is_stopped) = (0, (self.should_stop)(&self.answer));
        }
        self.is_stopped
    }

    /// The position after a move, if it is worth keeping. `turns` counts this one.
    fn follow(
        &mut self,
        node: &Node,
        Move { step, world, to, breaths }: Move,
        (turns, limit): (u32, u32),
        bound: &mut Bound,
        progress: &mut Progress,
    ) -> Option<Node> {
        let (supplies, turns_left) = (self.game.supplies, limit.checked_sub(turns)?);
        let rate = if node.leaks { supplies.rate } else { BASE_RATE };
        let before_last = (1..breaths).fold(node.oxygen, |oxygen, _| oxygen - rate);
        if breaths > 1 && before_last <= 0.0 {
            return None;
        }
        let is_home = to.is_beside(self.map.lander);
        if is_home && world.need == 0 {
            self.claim_win(&world, (node.turn, step, to), turns, progress);
            return None;
        }
        let (mut oxygen, leaks) =
            if is_home { (supplies.capacity, false) } else { (before_last - rate, node.leaks) };
        // More than can be used is all the same. The dearest turn goes through every portal.
        let portals = 2 * (self.start.pairs_left + self.game.portal_pairs);
        if oxygen > (f64::from(turns_left) + 1.0) * rate * f64::from(portals.max(1)) {
            oxygen = f64::INFINITY;
        }
        let key = (world, to, leaks);
        if oxygen <= 0.0 || progress.seen.get(&key).is_some_and(|&most| most >= oxygen) {
            return None;
        }
        bound.set(&key.0, to);
        if !bound.has_air(oxygen, supplies.capacity) {
            return None;
        }
        let (world, is_old) = (key.0.clone(), Rc::ptr_eq(&key.0, &node.world));
        let is_in_time = limit == NO_LIMIT || (turns_left > 0 && bound.allows(turns_left));
        if is_in_time || is_old {
            progress.bytes += 120 + if is_old { 0 } else { 100 + 8 * world.changes.len() };
            progress.seen.insert(key, if is_in_time { oxygen } else { f64::INFINITY });
        }
        is_in_time.then(|| {
            progress.trail.push((node.turn, step, to));
            Node { world, at: to, oxygen, leaks, turn: progress.trail.len() - 1 }
        })
    }

    /// If it fails in the real game, the player walked over a far end, and that tile is watched
    /// from now on.
    fn claim_win(
        &mut self,
        world: &World,
        last: (usize, Step, Position),
        turns: u32,
        progress: &mut Progress,
    ) {
        if world.loose != 0 {
            return; // without that portal, the same win is shorter
        }
        progress.first_win.get_or_insert(turns);
        let mut trail: Vec<_> =
            std::iter::successors(Some(last), |turn| progress.trail.get(turn.0).copied()).collect();
        trail.reverse();
        let steps: Vec<_> = trail.iter().map(|turn| turn.1).collect();
        match plan::commands(self.game, &steps, world, &self.map, self.start.layers) {
            Some(win) => self.answer.win = Some(win),
            None if progress.first_win == Some(turns) => {
                let trodden = trail.iter().map(|turn| turn.2);
                self.watched.extend(
                    trodden.filter(|&it| matches!(world.at(it, &self.map), Thing::Portal(_))),
                );
            }
            None => {}
        }
    }

    /// Less is better: near the next cheese, with air, and with room left beside the lander. The hash
    /// comes last, so that equals are not all alike.
    fn promise(&self, node: &Node, bound: &mut Bound) -> (u32, Reverse<u64>, usize, usize, u64) {
        let World { changes, hash, .. } = &*node.world;
        let clutter = changes
            .iter()
            .filter(|it| it.0.is_beside(self.map.lander) && !matches!(it.1, Thing::Empty(_)))
            .count();
        (
            bound.guess(self.game.supplies.capacity),
            Reverse(node.oxygen as u64),
            clutter,
            changes.len(),
            *hash,
        )
    }

    /// The most promising. Each count of cheese has its share, so that thrift has a chance beside
    /// haste, and the share is larger for those with a pair left for each cheese and the way home.
    fn best_of(&mut self, nodes: Vec<Node>, width: usize, bound: &mut Bound) -> Vec<Node> {
        if nodes.len() <= width {
            return nodes;
        }
        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        for node in nodes {
            if self.must_stop(bound) {
                return Vec::new();
            }
            bound.set(&node.world, node.at);
            let World { need, pairs_left, loose, digs_left, .. } = *node.world;
            let wanted =
                need + u32::from(!can_walk_home(&node.world, &self.map, node.at, node.oxygen));
            let lack = wanted.saturating_sub(u32::from(pairs_left) + loose.count_ones());
            let is_lost = wanted > need && pairs_left == 0 && loose == 0;
            let kind = (is_lost, lack, need, pairs_left, loose.count_ones(), digs_left.min(3));
            kinds.entry(kind).or_default().push((self.promise(&node, bound), node));
        }
        let mut ranked = Vec::new();
        for (place, mut kind) in kinds.into_values().enumerate() {
            kind.sort_by_key(|it| it.0);
            ranked.extend(
                kind.into_iter().enumerate().map(|(rank, it)| ((rank + 1) * (place + 2), it.1)),
            );
        }
        ranked.sort_by_key(|it| it.0);
        ranked.into_iter().take(width).map(|it| it.1).collect()
    }
}
