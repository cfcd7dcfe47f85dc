//! `solve`, `generate`, and the line that rations a level's tools.

use crate::common::{moonlander, outputs, program, read, refusal, run};
use crate::support::dice::Dice;
use crate::support::{Scratch, baseline};

const WON: &str = "Congratulations, you won!\n";
/// The cheese is walled into a corner, so only a portal reaches it.
const WALLED: &str = "4 4\nB 0 0\nc 0 0\nR 0 2 2 2\nR 2 0 2 1\nq\n1\n6\n4 5\n";

fn solve(level: &str, flags: &[&str], status: i32) -> (String, String) {
    let scratch = Scratch::new();
    let file = scratch.write("level.txt", level);
    outputs(moonlander(&[&["solve", &file], flags].concat()), "", status)
}

/// Enough time that a slow machine changes nothing.
fn proved(level: &str, flags: &[&str], status: i32) -> (String, String) {
    solve(level, &[&["--seconds", "250"], flags].concat(), status)
}

fn first_steps(commands: &str) -> String {
    read("levels/moonlander/first-steps.txt").replacen('\n', "\nB 0 0\n", 1) + commands
}

#[test]
fn it_prints_the_shortest_win() {
    let (commands, known) = proved(&first_steps(""), &[], 0);
    assert_eq!(commands, "d\nd\nd\na\na\na\na\n");
    assert_eq!(known, "7 turns, the shortest possible\n");
}

#[test]
fn its_commands_win_a_built_in_level() {
    let (commands, _) = outputs(moonlander(&["solve", "first-steps", "--seconds=250"]), "", 0);
    assert!(run(&["--level", "first-steps"], commands).ends_with(WON));
}

#[test]
fn json_has_the_win_or_nulls() {
    let json = |level: &str, status| proved(level, &["--json"], status).0;
    let won = r#"{"commands": ["a", "a"], "turns": 2, "at_least": 2, "proved": true}"#;
    assert_eq!(json(&first_steps("dddaa"), 0).trim_end(), won);
    let none = r#"{"commands": null, "turns": null, "at_least": null, "proved": true}"#;
    assert_eq!(json(WALLED, 1).trim_end(), none);
}

#[test]
fn a_recording_goes_on_from_its_end() {
    assert_eq!(proved(&first_steps("ddd"), &[], 0).0, "a\na\na\na\n");
    let won = proved(&first_steps("dddaaaa"), &[], 0);
    assert_eq!(won, ("".into(), "0 turns, the shortest possible\n".into()));
    let lost = proved(&first_steps(&"da".repeat(5)), &[], 1);
    assert_eq!(lost, ("".into(), "cannot be won\n".into()));
}

#[test]
fn the_ration_is_obeyed_and_flags_override_it() {
    assert_eq!(proved(WALLED, &[], 1).1, "cannot be won\n");
    // Open the portal, step through onto the cheese, and step back.
    let by_portal = "3 turns, the shortest possible\n";
    assert_eq!(proved(WALLED, &["--portals", "1"], 0).1, by_portal);
    let one_pair = WALLED.replace("B 0 0", "B 1 0");
    assert_eq!(proved(&one_pair, &[], 0).1, by_portal);
    proved(&one_pair, &["--portals", "0"], 1);

    let second_cheese_is_below = "4 4\nB 0 1\nc 4 7\nq\n2\n20\n4 5\n";
    assert!(proved(second_cheese_is_below, &[], 0).0.contains("h "));
    proved(second_cheese_is_below, &["--digs", "0"], 1);
}

#[test]
fn other_moonlanders_skip_the_ration() {
    let game = format!("{WALLED}t d 0 0 1\nh s\n");
    let without = run(&[], game.replace("B 0 0\n", ""));
    assert!(without.contains("~~~") && without.contains("\\O/"));
    assert_eq!(run(&[], &game), without);
    let scratch = Scratch::new();
    let in_c = baseline::build(&scratch, "baseline", &[]);
    assert_eq!(outputs(program(&in_c, &[]), &game, 0).0, without);
}

#[test]
fn mistakes_are_named() {
    for line in ["B 1", "B -1 0", "B 1 x"] {
        let (_, error) = solve(&WALLED.replace("B 0 0", line), &[], 0);
        assert!(
            error.contains(&format!("line 2: {line:?} is skipped: expected c, r, R, q or B")),
            "{error}"
        );
    }
    assert!(refusal(&["solve"]).contains("name the level"));
    assert!(refusal(&["solve", "picnic", "--digs", "-1"]).contains("--digs must be"));
    assert!(refusal(&["generate", "--difficulty", "x"]).contains("easy, medium, hard or expert"));
}

#[test]
fn a_huge_target_gets_an_honest_answer() {
    assert_eq!(proved("4 4\nc 4 7\nq\n2000000000\n1e9\n4 5\n", &[], 1).1, "cannot be won\n");
    // This one can be won, but not in no time.
    let level = "4 4\nc 0 0\nc 0 9\nc 9 0\nc 9 9\nq\n120\n1e9\n4 5\n";
    let (json, known) = solve(level, &["--seconds", "0", "--json"], 1);
    assert_eq!(known, "no win found in 0 s\n");
    assert!(json.contains(r#""turns": null"#) && json.contains(r#""proved": false"#), "{json}");
}

#[test]
fn a_tank_too_small_for_any_turn_cannot_be_won() {
    assert_eq!(proved("4 4\nc 0 0\nq\n1\n1\n9 9\n", &[], 1).1, "cannot be won\n");
}

#[test]
fn a_very_long_way_home_is_still_a_way() {
    // On each of 30 layers, walk 40 tiles round three walls, and go down a new hole at the end.
    let there = "dddddddddssaaaaaaaaassdddddddddssaaaaaa\nh a\naj\n";
    let back = "dddddddwwaaaaaaaaawwdddddddddwwaaaaaaaa\nh a\naj\n";
    let set_up = "9 9\nB 0 30\nR 1 0 1 8\nR 3 1 3 9\nR 5 0 5 8\nq\n0\n1e9\n0 0\n";
    let recording = set_up.to_owned() + &[there, back].concat().repeat(15);
    let (commands, _) = proved(&recording, &[], 0);
    assert!(commands.lines().count() > 1000);
}

/// The level is pinned, its par is proved, and it needs its tool.
fn assert_puzzle(difficulty: &str, without_its_tool: &str) {
    let level = run(&["generate", "--difficulty", difficulty], "");
    assert_eq!(level, read(&format!("tests/fixtures/puzzles/{difficulty}.txt")));
    let (commands, known) = proved(&level, &[], 0);
    assert!(known.ends_with("the shortest possible\n"), "{known}");
    assert!(run(&[], level.clone() + &commands).ends_with(WON));

    let scratch = Scratch::new();
    let file = scratch.write("level.txt", &level);
    let fewer = moonlander(&["solve", &file, without_its_tool, "--seconds=250"]).output().unwrap();
    let turns = String::from_utf8(fewer.stdout).unwrap().lines().count();
    assert!(fewer.stderr == b"cannot be won\n" || turns > commands.lines().count());
}

#[test]
fn an_easy_puzzle() {
    assert_puzzle("easy", "--digs=0");
}

#[test]
fn a_medium_puzzle() {
    assert_puzzle("medium", "--portals=0");
}

#[test]
fn a_hard_puzzle() {
    assert_puzzle("hard", "--portals=0");
}

#[test]
fn another_seed_gives_another_puzzle() {
    let level = run(&["generate", "--difficulty=easy", "--seed=2"], "");
    assert_ne!(level, read("tests/fixtures/puzzles/easy.txt"));
}

#[test]
fn a_chain_that_comes_back_out_of_its_first_portal_is_found() {
    let level = "7 8\nB 2 0\nc 8 6\nc 7 5\nc 7 7\nq\n3\n50\n0 0\nt s 0 1 2\nd\n";
    assert!(run(&[], format!("{level}t s 0 7 6\ns a w d")).ends_with(WON));
    assert!(proved(level, &[], 0).1.contains("5 turns, the shortest possible"));
}

#[test]
fn a_recorded_tool_beyond_the_ration_changes_nothing() {
    let level = "4 4\nB 0 0\nc 4 7\nq\n1\n30\n4 5\n";
    let (commands, said) = proved(&format!("{level}h s\ns\nj\n"), &[], 0);
    assert_eq!(commands.lines().count(), 5);
    assert!(said.contains(r#"line 8: "h s" is refused: the level allows no more holes"#), "{said}");

    let mut dice = Dice(1);
    for _ in 0..20 {
        let choices = ["w", "a", "s", "d", "j", "m", "h s", "h d", "t s 0 4 8", "t d 1 0 0"];
        let turns = Vec::from_iter((0..8).map(|_| dice.pick(&choices)));
        let allowed = Vec::from_iter(turns.iter().copied().filter(|turn| turn.len() == 1));
        let win_after = |turns: &[&str]| proved(&format!("{level}{}", turns.join("\n")), &[], 0).0;
        assert_eq!(win_after(&turns), win_after(&allowed), "{turns:?}");
    }
}

#[test]
fn the_time_limit_also_stops_the_replay() {
    // The jumps are refused, and the moves after them win.
    let recording = first_steps(&("j".repeat(5000) + "dddaaaa"));
    let unknown = r#"{"commands": null, "turns": null, "at_least": 0, "proved": false}"#;
    assert_eq!(solve(&recording, &["--json", "--seconds=0"], 1).0.trim_end(), unknown);
    assert_eq!(proved(&recording, &[], 0).1, "0 turns, the shortest possible\n");
}
