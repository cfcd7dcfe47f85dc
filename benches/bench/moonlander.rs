//! Moonlander beside the C baseline.

use std::fs::File;
use std::io;
use std::process::Stdio;

use crate::measure::{Goals, peak_bytes, run, show, side_by_side, start};
use crate::support::{MOONLANDER, Scratch, baseline};

/// A leaking suit walks a ring far from the lander, so no two boards are alike.
fn script(moves: usize) -> String {
    let ring = "w\nw\na\na\ns\ns\nd\nd\n";
    let moves = &ring.repeat(moves.div_ceil(8))[..2 * moves];
    format!("0 0\nc 5 5\nR 8 1 9 3\nq\n9\n9000000\n6 3\nm\n{moves}")
}

fn run_into_pipe(words: &[&str], input: &str) {
    let mut child = start(words, File::open(input).unwrap(), Stdio::piped());
    io::copy(&mut child.stdout.take().unwrap(), &mut io::sink()).unwrap();
    child.wait().unwrap();
}

pub fn measure(goals: &mut Goals) {
    let scratch = Scratch::new();
    let baseline = baseline::build(&scratch, "baseline", &[]);
    let race = |rounds: usize, input: &str| {
        side_by_side(rounds, [&|| run(&[MOONLANDER], input), &|| run(&[&baseline], input)])
    };

    let long = scratch.write("long.in", script(200_000));
    let [ours, theirs] = race(7, &long);
    show("200,000 moves, ms", ours * 1e3);
    goals.at_least("200,000 moves, times as fast as the baseline", theirs / ours, 50.0);
    let [ours, theirs] = race(301, &scratch.write("short.in", script(24)));
    goals.at_most("25 turns, time over the baseline's", ours / theirs, 1.25);

    for turns in [200_000, 2_000_000] {
        if let Some(bytes) = peak_bytes(&[MOONLANDER], script(turns).as_bytes()) {
            goals.at_most(&format!("peak memory at {turns} turns, MB"), bytes / 1e6, 4.0);
        }
    }

    let output = scratch.path("long.out");
    start(&[MOONLANDER], File::open(&long).unwrap(), File::create(&output).unwrap())
        .wait()
        .unwrap();
    let [ours, cat] = side_by_side(
        5,
        [&|| run_into_pipe(&[MOONLANDER], &long), &|| run_into_pipe(&["cat"], &output)],
    );
    show("200,000 moves through a pipe, ms", ours * 1e3);
    show("the same, time over cat's for the same bytes", ours / cat);
}
