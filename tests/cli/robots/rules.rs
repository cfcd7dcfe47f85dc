//! Each rule, on a field drawn by hand.

use super::{Frame, map, play_map};
use crate::common::run;

fn frame(rows: &[&str], robots: usize, score: usize) -> String {
    format!("{}Level: 1  Robots: {robots}  Score: {score}  Seed: 0\n", map(rows))
}

/// What is printed after the first frame.
fn after(rows: &[&str], keys: impl AsRef<[u8]>) -> String {
    play_map(map(rows), 0, keys).split_once("Seed: 0\n").unwrap().1.to_owned()
}

#[test]
fn the_player_moves_or_waits_and_a_robot_in_line_comes_straight() {
    assert_eq!(after(&[" @    r"], "a"), frame(&["@    r"], 1, 0));
    assert_eq!(after(&["r    @"], "d"), frame(&[" r    @"], 1, 0));
    assert_eq!(after(&["", "@", "", "r"], "w"), frame(&["@", "", "r"], 1, 0));
    assert_eq!(after(&["r", "", "@"], "s"), frame(&["", "r", "", "@"], 1, 0));
    assert_eq!(after(&["@  r"], "."), frame(&["@ r"], 1, 0));
}

#[test]
fn a_move_into_a_wall_stone_or_robot_is_no_turn() {
    assert_eq!(after(&["@r", "*"], "wasd"), frame(&["@r", "*"], 1, 0).repeat(4));
}

#[test]
fn a_robot_out_of_line_takes_either_way_with_even_odds() {
    let outputs: Vec<_> =
        (0..200).map(|seed| play_map(map(&["@", "", "  r"]), seed, ".")).collect();
    let count = |rows| outputs.iter().filter(|output| output.contains(&map(rows))).count();
    let (up, left) = (count(&["@", "  r"]), count(&["@", "", " r"]));
    assert!(up + left == 200 && (75..=125).contains(&up), "{up} and {left}");
}

#[test]
fn a_stone_destroys_a_robot_and_stays() {
    assert_eq!(after(&["@ *r  r"], "."), frame(&["@ *  r"], 1, 10));
}

#[test]
fn robots_step_from_the_left_and_from_the_top() {
    // The leader goes first and makes room, or the follower goes first and hits it.
    assert_eq!(after(&["@  rr"], "."), frame(&["@ rr"], 2, 0));
    assert_eq!(after(&["rr  @   r"], "."), frame(&[" *  @  r"], 1, 20));
    assert_eq!(after(&["@", "", "r", "r"], "."), frame(&["@", "r", "r"], 2, 0));
    assert_eq!(after(&["r", "r", "", "@   r"], "."), frame(&["", "*", "", "@  r"], 1, 20));
    assert_eq!(after(&["rrr  @"], "."), frame(&[" * r @"], 1, 20));
}

#[test]
fn a_robot_that_has_moved_can_be_hit() {
    let outputs: Vec<_> =
        (0..20).map(|seed| play_map(map(&["@  r     r", "  r"]), seed, ".")).collect();
    assert!(outputs.iter().any(|output| output.contains(&map(&["@ *     r"]))));
}

#[test]
fn a_robot_kills_the_player_and_the_game_ends_there() {
    let killed = frame(&[" X  r"], 2, 0) + "Killed by a robot on level 1\n";
    assert_eq!(after(&["r@  r"], "..q"), killed);
    // Columns come before rows, so the robot on the left is the killer.
    assert!(after(&[" r", "r@"], ".").starts_with(&map(&[" r", " X"])));
}

#[test]
fn a_cleared_level_leads_to_the_next_with_its_robots_unmoved() {
    let output = after(&["@*r"], ".");
    let next = output.strip_prefix(&(frame(&["@*"], 0, 10) + "Level 1 cleared!\n")).unwrap();
    let [next] = &Frame::all_in(next)[..] else { panic!("{output}") };
    assert_eq!((next.level, next.robots, next.score), (2, 2, 10));
    assert_eq!(
        (next.find("@"), next.find("r").len(), next.find("*").len()),
        (vec![(10, 30)], 2, 2)
    );
}

#[test]
fn a_teleport_takes_the_only_free_cell_or_stays_on_a_full_field() {
    let stones = "*".repeat(58);
    for (first, second) in [("@* *rr", " *@*"), ("@***rr", "@***")] {
        let top = format!("{first:*<58}");
        let rows = [&[top.as_str()][..], &[stones.as_str(); 18]].concat();
        assert!(after(&rows, "t").lines().nth(1).unwrap().starts_with(&format!("#{second}")));
    }
}

#[test]
fn the_last_level_fits_with_one_cell_to_spare() {
    let first = &Frame::all_in(&run(&["robots", "--level", "733"], "t"))[0];
    assert_eq!(
        ["#", "@", "*", "r", " "].map(|character| first.find(character).len()),
        [158, 1, 367, 733, 1]
    );
}

#[test]
fn other_keys() {
    let unknown = "Command not recognised!\n";
    assert_eq!(after(&["@ r"], " \t\r\n\u{a0}"), "");
    assert_eq!(after(&["@ r"], "Wé🌕q."), unknown.repeat(3) + "Game quit on level 1\n");
    assert_eq!(after(&["@ r"], b" \xff\xe2\x82q"), unknown.repeat(3) + "Game quit on level 1\n");
    assert_eq!(after(&["@ r"], b" \xf0\x9f"), unknown.repeat(2));
}

#[test]
fn a_fresh_seed_is_shown_and_replays_the_game() {
    let output = run(&["robots"], "tt");
    let seed = output.lines().nth(21).unwrap().split(' ').next_back().unwrap();
    assert_eq!(run(&["robots", "--seed", seed], "tt"), output);
    assert_ne!(run(&["robots"], "tt"), output);
}
