//! Expert puzzles. The seeds take four recipes in turn. `cargo bench solve` checks that every
//! stored puzzle is still what its seed gives; here, only those that are quick to make.

use crate::common::{moonlander, outputs, read, run};

#[test]
fn a_seed_of_each_recipe_gives_the_same_puzzle_as_ever() {
    for seed in ["84", "45", "78", "63"] {
        let level = run(&["generate", "--difficulty", "expert", "--seed", seed], "");
        assert_eq!(level, read(&format!("tests/fixtures/puzzles/expert-{seed}.txt")));
    }
}

/// `win` was found without the solver.
fn assert_shortest_win(seed: &str, win: &str) {
    let file = format!("tests/fixtures/puzzles/expert-{seed}.txt");
    let level = read(&file);
    assert!(run(&[], level + &win.replace(',', "\n")).ends_with("you won!\n"));

    let file = crate::support::project_file(&file);
    let solve = moonlander(&["solve", file.to_str().unwrap(), "--seconds=250"]);
    let par = win.split(',').count();
    assert_eq!(outputs(solve, "", 0).1, format!("{par} turns, the shortest possible\n"));
}

#[test]
fn two_pairs_with_several_sides_and_a_refill() {
    assert_shortest_win("4", "d,t w 0 9 0,w,s,a,w,d,d,a,a,s,t d 1 9 0,d,d,a,a");
}

#[test]
fn a_pair_and_a_dig_with_several_sides_and_a_refill() {
    assert_shortest_win("9", "h s,s,j,d,t w 0 9 0,w,s,a,j,j,w,d,a,s,j,d");
}

#[test]
fn two_pairs_with_a_chain_and_a_refill() {
    assert_shortest_win("10", "d,t a 0 6 8,a,s,w,d,a,w,t s 0 6 4,s,a,w,d");
}

#[test]
fn a_pair_and_a_dig_with_a_refill() {
    assert_shortest_win("3", "s,t w 0 6 1,w,d,d,a,a,s,h d,d,j,a,d,j,a");
}
