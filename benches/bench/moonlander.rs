//! Moonlander beside `cat` of its output, and beside the C baseline.

use std::fs::File;
use std::io;
use std::process::Stdio;

use crate::measure::{Goals, peak_bytes, run, side_by_side, start};
use crate::support::{MOONLANDER, Scratch, baseline};

/// A set-up far from the lander, then `first`, then `turns` commands from a cycle.
fn script(first: &str, cycle: &[&str], turns: usize) -> String {
    let commands = cycle.iter().cycle().take(turns).map(|command| format!("{command}\n"));
    format!("0 0\nc 5 5\nR 8 1 9 3\nq\n9\n9000000\n{first}\n{}", commands.collect::<String>())
}

/// With a leaking suit, so that no two boards are alike.
fn square(turns: usize) -> String {
    script("6 3\nm", &["w", "w", "a", "a", "s", "s", "d", "d"], turns)
}

/// Each quake is away from the lander, and the walk back mends the suit, so every figure changes.
/// A quake turns the way back too.
fn mix(turns: usize) -> String {
    let ways = ["d", "s", "a", "w", "d"];
    let laps = ways.windows(2).zip(["w", "d", "s", "a"]);
    let cycle: Vec<_> =
        laps.flat_map(|(out, back)| [out[0], out[0], "m", "j", back, "x", back]).collect();
    script("0 1", &cycle, turns)
}

fn run_into_pipe(words: &[&str], input: &str) {
    let mut child = start(words, File::open(input).unwrap(), Stdio::piped());
    io::copy(&mut child.stdout.take().unwrap(), &mut io::sink()).unwrap();
    child.wait().unwrap();
}

pub fn measure(goals: &mut Goals) {
    let scratch = Scratch::new();
    let baseline = baseline::build(&scratch, "baseline", &[]);
    for (name, script) in [
        ("200,000 steps in a square", square(200_000)),
        ("100,000 quakes beside the lander", script("1 1", &["m"], 100_000)),
        ("100,000 jumps on one hole", script("6 3\nh d\nd", &["j"], 100_000)),
        ("100,000 trips to another layer", script("6 3\nt d 7 2 2", &["d", "a"], 100_000)),
        ("100,000 mixed commands", mix(100_000)),
    ] {
        let input = scratch.write("script.in", script);
        let output = scratch.path("script.out");
        start(&[MOONLANDER], File::open(&input).unwrap(), File::create(&output).unwrap())
            .wait()
            .unwrap();
        let [ours, cat] = side_by_side(
            11,
            [&|| run_into_pipe(&[MOONLANDER], &input), &|| run_into_pipe(&["cat"], &output)],
        );
        goals.at_most(&format!("{name}, piped: time over cat's"), ours / cat, 1.5);
    }

    let short = scratch.write("short.in", square(24));
    let [ours, theirs] =
        side_by_side(301, [&|| run(&[MOONLANDER], &short), &|| run(&[&baseline], &short)]);
    goals.at_most("25 turns, time over the baseline's", ours / theirs, 1.25);

    for (name, input) in [
        ("200,000 turns", mix(200_000)),
        ("2,000,000 turns", mix(2_000_000)),
        ("a number of 20,000,000 digits", format!("0 0 q 1 9.{} 5 5\n", "3".repeat(20_000_000))),
    ] {
        if let Some(bytes) = peak_bytes(&[MOONLANDER], input.as_bytes()) {
            goals.at_most(&format!("peak memory for {name}, MB"), bytes / 1e6, 4.0);
        }
    }
}
