//! A name or a file means one game in every command.

use std::fs;

use super::{file, play, press, quit, see};
use crate::common::{moonlander, outputs, read, run};
use crate::support::Scratch;

const OWN_LEVEL: &str = "4 4\nB 0 0\nc 4 7\nq\n1\n12\n4 5\n";

fn with_own_levels(names: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    fs::create_dir_all(scratch.path(".home/levels")).unwrap();
    for name in names {
        scratch.write(&format!(".home/levels/{name}.txt"), OWN_LEVEL);
    }
    scratch
}

fn run_in(scratch: &Scratch, args: &[&str], input: &str, status: i32) -> (String, String) {
    let mut command = moonlander(args);
    command.current_dir(&scratch.0).env("MOONLANDER_HOME", scratch.path(".home"));
    outputs(command, input, status)
}

/// Without the title bar, and once par has been found.
fn editor_screen(scratch: &Scratch, level: &str) -> Vec<String> {
    let mut pty = play(scratch, &format!("--edit {level}"));
    see(&mut pty, " turns\n");
    let below_title = pty.screen().lines().skip(1).map(String::from).collect();
    quit(pty);
    below_title
}

#[test]
fn a_level_is_the_same_by_its_name_as_from_its_file() {
    let generated = |options: &[&str]| run(&[&["generate"], options].concat(), "");
    // A daily puzzle's seed is its number of days since 1970.
    let levels = [
        ("moonwalk", read("levels/moonlander/moonwalk.txt")),
        ("easy-11", generated(&["--difficulty=easy", "--seed=11"])),
        ("daily-2026-12-17", generated(&["--difficulty=medium", "--seed=20804"])),
        ("my-level", OWN_LEVEL.to_owned()),
    ];
    for (name, text) in levels {
        // An own level never hides one of ours.
        let scratch = with_own_levels(&["my-level", "moonwalk", "easy-11"]);
        scratch.write("copy.txt", &text);
        assert_eq!(run_in(&scratch, &["levels", name], "", 0).0, text);

        let win = run_in(&scratch, &["solve", "--seconds=250", "copy.txt"], "", 0);
        assert_eq!(run_in(&scratch, &["solve", "--seconds=250", name], "", 0), win);
        let (commands, _) = win;
        assert_eq!(
            run_in(&scratch, &["--level", name], &commands, 0).0,
            run(&[], text + &commands)
        );

        assert_eq!(editor_screen(&scratch, name), editor_screen(&scratch, "copy.txt"));
        for (level, recording) in [(name, "name.in"), ("copy.txt", "copy.in")] {
            let mut pty = play(&scratch, &format!("{level} --record {recording}"));
            press(&mut pty, "m", "turn 1");
            quit(pty);
        }
        assert_eq!(file(&scratch, "name.in"), file(&scratch, "copy.in"));
    }
}

#[test]
fn a_planet_is_the_same_by_its_name_as_from_its_file() {
    for (name, text) in [
        ("vesta", read("levels/rover/vesta.txt")),
        ("planet-4821", run(&["rover", "generate", "--seed=4821"], "")),
    ] {
        let scratch = Scratch::new();
        scratch.write("copy.txt", &text);
        assert_eq!(run(&["levels", name], ""), text);

        let game = |planet| format!("START {planet}\nSCAN elevation\nMOVE E 1\nSTATS\nFINISH\n");
        let (printed, _) = run_in(&scratch, &["rover"], &game("copy.txt"), 0);
        assert_eq!(run(&["rover"], game(name)), printed);

        let (_, explored) = printed.rsplit_once("You explored ").unwrap();
        let result = format!("Result: {} explored", explored.split(' ').next().unwrap());
        scratch.write("game.in", game(name));
        for (level, keys) in [(name, " df"), ("copy.txt", " df"), ("game.in", "f")] {
            press(&mut play(&scratch, level), keys, &result);
        }
    }
}

#[test]
fn every_command_refuses_the_same_words() {
    let scratch = with_own_levels(&["my-level"]);
    for (word, cause) in [
        ("easy-", "no such file or level"),
        ("daily-2026-02-30", "no such file or level"),
        ("../levels/my-level", "no such file or level"),
        ("vesta", "a planet of Rover256; try 'moonlander play vesta'"),
        ("planet-7", "a planet of Rover256; try 'moonlander play planet-7'"),
    ] {
        for command in [&["solve"][..], &["--level"], &["play", "moonlander"], &["play", "--edit"]]
        {
            let (_, message) = run_in(&scratch, &[command, &[word]].concat(), "", 2);
            assert!(message.contains(cause), "{command:?} {word}: {message}");
        }
    }
}

#[test]
fn play_and_solve_go_on_past_an_ending_that_the_ration_forbids() {
    // Digging would use up the last of the oxygen.
    let scratch = Scratch::new();
    scratch.write("game.in", "4 4\nB 0 0\nq\n0\n2\n4 7\na\nh s\na\n");
    assert!(run_in(&scratch, &["--level", "game.in"], "", 0).0.ends_with("and lost!\n"));
    assert!(
        run_in(&scratch, &["solve", "game.in"], "", 0)
            .1
            .ends_with("0 turns, the shortest possible\n")
    );
    see(&mut play(&scratch, "game.in"), "Result:");
}
