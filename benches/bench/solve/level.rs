//! Seeded levels, and plain ways to win them that share no code with the solver.

use std::collections::{HashSet, VecDeque};

use crate::support::dice::Dice;

/// A row and a column.
pub type Tile = (i32, i32);

const STEPS: [(char, Tile); 4] = [('w', (-1, 0)), ('a', (0, -1)), ('s', (1, 0)), ('d', (0, 1))];

pub struct Level {
    lander: Tile,
    player: Tile,
    rocks: Vec<Tile>,
    cheeses: Vec<Tile>,
    pub target: u32,
    pub tank: u32,
}

impl Level {
    pub fn random(target: u32, seed: u64) -> Level {
        let mut dice = Dice(seed * 100 + u64::from(target));
        let (rocks, cheeses) = (10 + dice.below(16), target as usize + dice.below(3));
        let tank = dice.pick(&[8, 12, 16, 20, 30]);
        let mut free: Vec<Tile> = (0..100).map(|spot| (spot / 10, spot % 10)).collect();
        let mut tile = || free.swap_remove(dice.below(free.len()));
        let (lander, player) = (tile(), tile());
        let rocks = (0..rocks).map(|_| tile()).collect();
        let cheeses = (0..cheeses).map(|_| tile()).collect();
        Level { lander, player, rocks, cheeses, target, tank }
    }

    pub fn text(&self, pairs: u32, digs: u32) -> String {
        let at = |(row, col): Tile| format!("{row} {col}\n");
        let all = |letter: &str, tiles: &[Tile]| -> String {
            tiles.iter().map(|&tile| letter.to_owned() + &at(tile)).collect()
        };
        let ground = all("r ", &self.rocks) + &all("c ", &self.cheeses);
        let Level { lander, player, target, tank, .. } = *self;
        format!("{}B {pairs} {digs}\n{ground}q\n{target}\n{tank}\n{}", at(lander), at(player))
    }

    /// The fewest turns on foot, breadth first over the tile, the cheese taken and the oxygen.
    /// It leaves out quakes, which only serve to wait.
    pub fn plain_search(&self) -> Option<u32> {
        let mut seen = HashSet::new();
        let mut queue = VecDeque::from([(self.player, 0_u32, self.tank, 0)]);
        while let Some(((row, col), taken, oxygen, turns)) = queue.pop_front() {
            for to in [(row - 1, col), (row, col - 1), (row + 1, col), (row, col + 1)] {
                if !self.is_open(to) {
                    continue;
                }
                let cheese = self.cheeses.iter().position(|&tile| tile == to);
                let taken = taken | cheese.map_or(0, |index| 1 << index);
                let is_home = is_beside(to, self.lander);
                if is_home && taken.count_ones() >= self.target {
                    return Some(turns + 1);
                }
                let oxygen = if is_home { self.tank } else { oxygen - 1 };
                if oxygen > 0 && seen.insert((to, taken, oxygen)) {
                    queue.push_back((to, taken, oxygen, turns + 1));
                }
            }
        }
        None
    }

    /// Takes the nearest cheese, digs when there is none, and then climbs home. It ignores oxygen.
    pub fn plain_plan(&self) -> Option<String> {
        let mut commands = String::new();
        let mut at = self.player;
        let mut cheeses = self.cheeses.clone();
        let mut holes = Vec::new();
        for _ in 0..self.target {
            while self.walk(at, |tile| cheeses.contains(&tile)).is_none() {
                let is_bare = |tile| !self.cheeses.contains(&tile) && holes.last() != Some(&tile);
                let (mut way, hole) = self.walk(at, is_bare).filter(|_| holes.len() < 31)?;
                let side = way.pop()?;
                commands += &format!("{way}h {side}\n{side}j");
                holes.push(hole);
                at = hole;
                cheeses = self.cheeses.clone();
            }
            let (way, cheese) = self.walk(at, |tile| cheeses.contains(&tile))?;
            commands += &way;
            cheeses.retain(|&tile| tile != cheese);
            at = cheese;
        }
        for &hole in holes.iter().rev() {
            commands += &(self.walk(at, |tile| tile == hole)?.0 + "j");
            at = hole;
        }
        Some(commands + &self.walk(at, |tile| is_beside(tile, self.lander))?.0)
    }

    /// The keys of a shortest walk to a goal other than `from`, and where it ends.
    fn walk(&self, from: Tile, is_goal: impl Fn(Tile) -> bool) -> Option<(String, Tile)> {
        let mut seen = HashSet::from([from]);
        let mut queue = VecDeque::from([(String::new(), from)]);
        while let Some((way, tile)) = queue.pop_front() {
            if tile != from && is_goal(tile) {
                return Some((way, tile));
            }
            for key in STEPS.map(|(key, _)| key) {
                let to = step(tile, key);
                if self.is_open(to) && seen.insert(to) {
                    queue.push_back((format!("{way}{key}"), to));
                }
            }
        }
        None
    }

    fn is_open(&self, tile: Tile) -> bool {
        let exists = (0..10).contains(&tile.0) && (0..10).contains(&tile.1);
        exists && tile != self.lander && !self.rocks.contains(&tile)
    }
}

pub fn step((row, col): Tile, key: char) -> Tile {
    let (_, (down, right)) = STEPS.into_iter().find(|&(other, _)| other == key).unwrap();
    (row + down, col + right)
}

pub fn is_beside(tile: Tile, other: Tile) -> bool {
    tile.0.abs_diff(other.0).max(tile.1.abs_diff(other.1)) == 1
}
