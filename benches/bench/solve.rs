//! How soon `solve` proves things, and how long `generate` takes.

use std::collections::{HashSet, VecDeque};
use std::process::Command;
use std::time::Instant;

use crate::measure::{Goals, median, show};
use crate::support::{MOONLANDER, Scratch};

const LEVELS_EACH: u64 = 20;
const RELEASED: &str =
    "boulder-maze cellar deep-mine first-steps islands last-breath picnic thin-air vault";

pub fn measure(goals: &mut Goals) {
    let scratch = Scratch::new();
    on_foot(goals, &scratch);
    with_tools(goals, &scratch);
    released(goals);
    out_of_reach(goals, &scratch);
    generate(goals);
}

fn on_foot(goals: &mut Goals, scratch: &Scratch) {
    let (mut ours, mut plain) = (Vec::new(), Vec::new());
    for target in 1..=8 {
        for seed in 0..LEVELS_EACH {
            let level = Level::random(target, seed);
            let answer = solve(&scratch.write("level.txt", level.text(0, 0)), "5");
            let (turns, seconds) = timed(|| level.plain_search());
            assert!(answer.is_proved && answer.turns == turns, "{}", level.text(0, 0));
            ours.push(answer.seconds);
            plain.push(seconds);
        }
    }
    goals.at_most("on foot, up to 10 cheeses: slowest proof, s", worst(&ours), 0.1);
    let ratio = ours.iter().sum::<f64>() / plain.iter().sum::<f64>();
    show("on foot: time, with start-up, over the plain search's", ratio);
}

fn with_tools(goals: &mut Goals, scratch: &Scratch) {
    let rations = [("1 dig", 0, 1), ("2 digs", 0, 2), ("1 pair", 1, 0), ("2 pairs", 2, 0)];
    let shares = rations.map(|(name, pairs, digs)| {
        let levels = (1..=5).flat_map(|target| (0..LEVELS_EACH).map(move |seed| (target, seed)));
        let proved = levels.filter(|&(target, seed)| {
            let text = Level::random(target, seed).text(pairs, digs);
            solve(&scratch.write("level.txt", text), "1").is_proved
        });
        let share = 100.0 * proved.count() as f64 / (5 * LEVELS_EACH) as f64;
        show(&format!("{name}: proved in 1 s, %"), share);
        share
    });
    goals.aim_for("all four: proved in 1 s, %", shares.iter().sum::<f64>() / 4.0, 95.0, 90.0);
}

fn released(goals: &mut Goals) {
    let won = RELEASED.split(' ').filter(|name| solve(name, "1").turns.is_some());
    goals.at_least("released levels won in 1 s", won.count() as f64, 9.0);
    let proved = RELEASED.split(' ').filter(|name| solve(name, "5").is_proved);
    show("released levels proved in 5 s", proved.count() as f64);
    let turns = solve("boulder-maze", "1").turns;
    goals.at_most("boulder-maze, turns", turns.map_or(f64::INFINITY, f64::from), 6.0);
}

fn out_of_reach(goals: &mut Goals, scratch: &Scratch) {
    let seconds = ["2000000000 10", "120 1e9", "120 1.5"].map(|target_and_tank| {
        let text = format!("4 4 c 0 0 c 0 9 c 9 0 c 9 9 q {target_and_tank} 4 5");
        solve(&scratch.write("level.txt", text), "1").seconds
    });
    goals.at_most("a huge target or tank, given 1 s: slowest answer, s", worst(&seconds), 1.2);
}

fn generate(goals: &mut Goals) {
    for difficulty in ["easy", "medium", "hard"] {
        let time = |seed: u64| {
            timed(|| stdout(&["generate", "--difficulty", difficulty, "--seed", &seed.to_string()]))
        };
        let seconds: Vec<_> = (1..=LEVELS_EACH).map(|seed| time(seed).1).collect();
        goals.at_most(&format!("generate {difficulty}: worst, s"), worst(&seconds), 5.0);
        goals.at_most(&format!("generate {difficulty}: median, s"), median(seconds), 1.0);
    }
}

struct Answer {
    turns: Option<u32>,
    is_proved: bool,
    seconds: f64,
}

fn solve(level: &str, limit: &str) -> Answer {
    let (json, seconds) = timed(|| stdout(&["solve", level, "--json", "--seconds", limit]));
    let turns = json.split_once("\"turns\": ").unwrap().1.split_once(',').unwrap().0.parse().ok();
    Answer { turns, is_proved: json.contains("\"proved\": true"), seconds }
}

fn stdout(args: &[&str]) -> String {
    let output = Command::new(MOONLANDER).args(args).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (job(), start.elapsed().as_secs_f64())
}

fn worst(seconds: &[f64]) -> f64 {
    seconds.iter().copied().fold(0.0, f64::max)
}

/// A row and a column.
type Tile = (i32, i32);

struct Level {
    lander: Tile,
    player: Tile,
    rocks: Vec<Tile>,
    cheeses: Vec<Tile>,
    target: u32,
    tank: u32,
}

impl Level {
    fn random(target: u32, seed: u64) -> Level {
        let mut state = seed * 100 + u64::from(target);
        let mut below = |limit: usize| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 33) as usize % limit
        };
        let (rocks, cheeses) = (10 + below(16), target as usize + below(3));
        let tank = [8, 12, 16, 20, 30][below(5)];
        let mut free: Vec<Tile> = (0..100).map(|spot| (spot / 10, spot % 10)).collect();
        let mut tile = || free.swap_remove(below(free.len()));
        let (lander, player) = (tile(), tile());
        let rocks = (0..rocks).map(|_| tile()).collect();
        let cheeses = (0..cheeses).map(|_| tile()).collect();
        Level { lander, player, rocks, cheeses, target, tank }
    }

    fn text(&self, pairs: u32, digs: u32) -> String {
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
    fn plain_search(&self) -> Option<u32> {
        let mut seen = HashSet::new();
        let mut queue = VecDeque::from([(self.player, 0_u32, self.tank, 0)]);
        while let Some(((row, col), taken, oxygen, turns)) = queue.pop_front() {
            for to in [(row - 1, col), (row, col - 1), (row + 1, col), (row, col + 1)] {
                let exists = (0..10).contains(&to.0) && (0..10).contains(&to.1);
                if !exists || to == self.lander || self.rocks.contains(&to) {
                    continue;
                }
                let cheese = self.cheeses.iter().position(|&tile| tile == to);
                let taken = taken | cheese.map_or(0, |index| 1 << index);
                let is_home = to.0.abs_diff(self.lander.0).max(to.1.abs_diff(self.lander.1)) == 1;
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
}
