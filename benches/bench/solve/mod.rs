//! How soon `solve` proves things, and how long `generate` takes.

mod ideas;
mod level;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::process::Command;
use std::time::Instant;

use crate::measure::{Goals, median, show};
use crate::support::{MOONLANDER, Scratch, project_file};
use level::Level;

const LEVELS_EACH: u64 = 20;
const EXPERT_SEEDS: u64 = 40;
const RELEASED: &str =
    "boulder-maze cellar deep-mine first-steps islands last-breath picnic thin-air vault";

pub fn measure(goals: &mut Goals) {
    let scratch = Scratch::new();
    on_foot(goals, &scratch);
    with_tools(goals, &scratch);
    large_targets(goals, &scratch);
    released(goals);
    campaign(goals);
    out_of_reach(goals, &scratch);
    generate(goals);
    expert(goals, &scratch);
    stored_puzzles(goals);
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

fn large_targets(goals: &mut Goals, scratch: &Scratch) {
    let (mut plain_wins, mut misses, mut ratios) = (0, 0, Vec::new());
    for seed in 0..45 {
        let mut level = Level::random(2 + seed as u32 % 4, seed);
        level.target = 20 + seed as u32;
        level.tank = [300, 1000, 1_000_000][seed as usize % 3];
        let text = level.text(8, 99);
        let Some(plan) = level.plain_plan() else { continue };
        let game = File::open(scratch.write("game.txt", text.clone() + &plan)).unwrap();
        if !Command::new(MOONLANDER).stdin(game).output().unwrap().stdout.ends_with(b"won!\n") {
            continue;
        }
        plain_wins += 1;
        // Every turn has exactly one of these letters.
        let plain_turns = plan.matches(['w', 'a', 's', 'd', 'j']).count();
        match solve(&scratch.write("level.txt", text), "1").turns {
            Some(turns) => ratios.push(f64::from(turns) / plain_turns as f64),
            None => misses += 1,
        }
    }
    show("targets of 20 to 64: won by the plain plan, of 45", plain_wins.into());
    goals.at_most("of those, not won in 1 s", misses.into(), 0.0);
    show("turns over the plain plan's: worst", worst(&ratios));
    show("turns over the plain plan's: median", median(ratios));
}

fn released(goals: &mut Goals) {
    let won = RELEASED.split(' ').filter(|name| solve(name, "1").turns.is_some());
    goals.at_least("released levels won in 1 s", won.count() as f64, 9.0);
    let proved = RELEASED.split(' ').filter(|name| solve(name, "5").is_proved);
    show("released levels proved in 5 s", proved.count() as f64);
    let turns = solve("boulder-maze", "1").turns;
    goals.at_most("boulder-maze, turns", turns.map_or(f64::INFINITY, f64::from), 6.0);
    let turns = solve("thin-air", "1").turns;
    goals.at_most("thin-air, turns", turns.map_or(f64::INFINITY, f64::from), 29.0);
}

/// A hint searches for about a second, and must find par in that time.
fn campaign(goals: &mut Goals) {
    let mut seconds = Vec::new();
    for file in fs::read_dir(project_file("levels/moonlander")).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if !project_file(&format!("levels/solutions/{name}.txt")).exists() {
            let answer = solve(name, "5");
            assert!(answer.is_proved, "{name}");
            seconds.push(answer.seconds);
        }
    }
    goals.at_most("levels with no stored win: slowest proof, s", worst(&seconds), 0.5);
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

fn expert(goals: &mut Goals, scratch: &Scratch) {
    let mut seconds = Vec::new();
    let mut targets = BTreeSet::new();
    let mut combinations = BTreeMap::new();
    for seed in 1..=EXPERT_SEEDS {
        let (level, time) =
            timed(|| stdout(&["generate", "--difficulty=expert", "--seed", &seed.to_string()]));
        seconds.push(time);
        targets.insert(level.lines().nth_back(2).unwrap().to_owned());
        let file = scratch.write("level.txt", &level);
        assert!(solve(&file, "5").is_proved, "seed {seed}");
        let ideas = ideas::used_by(&stdout(&["solve", &file]), &level);
        assert!(ideas.len() >= 2, "seed {seed}: {ideas:?}");
        *combinations.entry(Vec::from_iter(ideas).join(", ")).or_insert(0.0) += 1.0;
    }
    goals.at_most("generate expert: worst, s", worst(&seconds), 10.0);
    goals.at_most("generate expert: median, s", median(seconds), 2.0);
    goals.at_least("expert: different targets", targets.len() as f64, 2.0);
    for (ideas, seeds) in combinations {
        goals.at_most(&format!("expert: seeds with {ideas}"), seeds, EXPERT_SEEDS as f64 / 2.0);
    }
}

/// A seed must give the same puzzle in every release.
fn stored_puzzles(goals: &mut Goals) {
    let mut changed = 0;
    for file in fs::read_dir(project_file("tests/fixtures/puzzles")).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let Some(seed) = name.strip_prefix("expert-") else { continue };
        let level = stdout(&["generate", "--difficulty=expert", "--seed", seed]);
        if level != fs::read_to_string(&path).unwrap() {
            changed += 1;
        }
    }
    goals.at_most("expert: stored puzzles that have changed", changed.into(), 0.0);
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
