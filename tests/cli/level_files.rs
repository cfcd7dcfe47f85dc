//! Files as people write them, and files that are given to the wrong command.

use std::fs;

use crate::common::{files_in, moonlander, outputs, program, read, refusal, run};
use crate::support::{MOONLANDER, Scratch};

const LEVEL: &str = "4 4\nc 4 6\nq\n1\n20\n4 5\n";

fn with_line(line: &str) -> String {
    LEVEL.replace("q\n", &format!("{line}\nq\n"))
}

/// Stdout and stderr of `--level`.
fn named(text: &str, typed: &str) -> (String, String) {
    let scratch = Scratch::new();
    outputs(moonlander(&["--level", &scratch.write("it.txt", text)]), typed, 0)
}

fn solved(text: &str, status: i32) -> (String, String) {
    let scratch = Scratch::new();
    outputs(moonlander(&["solve", &scratch.write("it.txt", text)]), "", status)
}

pub fn map() -> String {
    let frame = run(&["robots", "--seed", "1"], "");
    frame.lines().filter(|line| line.starts_with('#')).map(|line| format!("{line}\n")).collect()
}

#[test]
fn a_slip_is_played_as_if_typed_with_one_warning() {
    for (text, warning) in [
        (with_line("C 1 1"), "line 3: \"C 1 1\" is skipped: expected c, r, R, q or B PAIRS DIGS"),
        (with_line("r 1 5 2 6"), "line 3: \"r 1 5 2 6\" needs R, not r"),
        (with_line("c 12 1"), "line 3: \"c 12 1\" is refused: rows and columns go from 0 to 9"),
        (with_line("r 4 6"), "line 3: \"r 4 6\" is refused: something is there"),
        (with_line("R 2 2 1 1"), "line 3: \"R 2 2 1 1\" is refused: the top left"),
        (with_line("c 1 1 7"), "line 3: \"c 1 1 7\" has an extra \"7\""),
        (format!("{LEVEL}W\n"), "line 7: \"W\" holds something that is not a command"),
        (with_line("1 1"), "line 3: \"1 1\" is skipped"),
        (with_line("B 1"), "line 3: \"B 1\" is skipped: expected c, r, R, q or B PAIRS DIGS"),
        (LEVEL.replace("4 5", "4 6\n4 5"), "line 6: \"4 6\" is refused: the player"),
        (LEVEL.replace("4 4", "4 14"), "line 1: \"4 14\" is off the board"),
    ] {
        let (stdout, stderr) = named(&text, "da");
        assert_eq!(stdout, run(&[], format!("{text}da")));
        assert!(stderr.contains(warning) && stderr.lines().count() == 1, "{stderr}");
        assert!(solved(&text, 0).1.contains(warning));
    }
}

#[test]
fn a_capital_q_is_blamed_for_the_missing_answers() {
    let text = LEVEL.replace('q', "Q");
    for (stderr, lines) in [(named(&text, "").1, 2), (solved(&text, 2).1, 1)] {
        assert!(stderr.contains("line 3: \"Q\" is skipped: expected c, r, R, q"), "{stderr}");
        assert_eq!(stderr.lines().count(), lines, "{stderr}");
    }
}

#[test]
fn a_cut_off_level_says_what_is_missing_and_may_be_finished_by_hand() {
    for (length, missing) in [(0, "the lander"), (10, "cheese and rock"), (12, "the target")] {
        let (stdout, stderr) = named(&LEVEL[..length], &LEVEL[length..]);
        assert_eq!(stdout, run(&[], LEVEL));
        assert!(stderr.contains(missing) && stderr.lines().count() == 1, "{stderr}");
    }
}

#[test]
fn comments_are_silent_and_keep_their_lines() {
    let text = format!("# my rock garden\n{}", with_line("  #c 1 1\nB 0 0\nH"));
    assert_eq!(named(&text, "d"), (run(&[], format!("{LEVEL}d")), String::new()));
    assert!(named(&text.replace('H', "C 1 1"), "").1.contains("line 6: "));
    let piped = outputs(moonlander(&[]), with_line("# my rock garden"), 0).1;
    assert!(piped.contains("found \"ock\""), "{piped}");
}

#[test]
fn prose_is_left_out_with_one_warning() {
    for (text, line) in [
        (format!("My rock garden\n{LEVEL}"), 1),
        (with_line("a quiet corner"), 3),
        (LEVEL.replace("c 4 6", "c 4 6 # the cheese"), 2),
        (format!("{LEVEL}Made by Sam, do share\n"), 7),
        (LEVEL.replace("4 5", "4 5 the player"), 6),
        (format!("{LEVEL}# sad\n"), 7),
    ] {
        let (stdout, stderr) = named(&text, "d");
        assert_eq!(stdout, run(&[], format!("{LEVEL}d")));
        assert!(stderr.contains(&format!("line {line}: ")) && stderr.lines().count() == 1);
        assert_eq!(solved(&text, 0).0, "d\na\n");
    }
}

#[test]
fn a_title_is_whatever_stands_before_the_first_number() {
    for title in ["Crater", "Map A", "Level 1", "c", "START here", "== x ==\n\nq 2", "-- 3 --"] {
        for level in [LEVEL.to_owned(), format!(" +{LEVEL}"), LEVEL.replace('q', "now go q")] {
            let text = format!("{title}\n{level}");
            let (stdout, stderr) = named(&text, "d");
            assert_eq!(stdout, run(&[], format!("{LEVEL}d")));
            assert!(stderr.contains("line 1: ") && stderr.contains("left out"), "{stderr}");
            assert_eq!(solved(&text, 0).0, "d\na\n");
        }
    }
}

#[test]
fn what_only_looks_like_prose_is_still_played() {
    for text in [format!("{LEVEL}wwxs\nWASD\nx y z\n#\n"), LEVEL.replace('q', "now go q")] {
        assert_eq!(named(&text, "").0, run(&[], &text));
    }
}

#[test]
fn warnings_are_few_and_harmless() {
    let stderr = named(&with_line(&"C \u{202e}\x1b\n".repeat(500)), "").1;
    assert_eq!(stderr.lines().count(), 11);
    assert!(stderr.contains(r"\u{202e}\x1b") && !stderr.contains(['\u{202e}', '\x1b']));
}

#[test]
fn no_built_in_level_gets_a_warning() {
    for file in files_in("levels/moonlander", "txt") {
        run(&["--level", file.to_str().unwrap()], "");
    }
}

#[test]
fn the_wrong_command_names_the_right_one() {
    let scratch = Scratch::new();
    for (game, text, advice) in [
        ("moonlander", LEVEL.to_owned(), "'moonlander --level "),
        ("rover", read("levels/rover/vesta.txt"), "START in 'moonlander rover'"),
        ("rover", "START vesta\nFINISH\n".to_owned(), "a recording of Rover256"),
        ("robots", map(), "'moonlander robots --map "),
        ("robots", "ww\nq\n--seed 1 --level 1\n".to_owned(), "a recording of Robots"),
    ] {
        let file = scratch.write("it.txt", text);
        for (owner, command) in [
            ("moonlander", &["--level"][..]),
            ("moonlander", &["solve"]),
            ("moonlander", &["play", "moonlander"]),
            ("moonlander", &["play", "--edit"]),
            ("rover", &["play", "rover"]),
            ("robots", &["play", "robots"]),
            ("robots", &["robots", "--map"]),
        ] {
            if owner != game {
                let message = refusal(&[command, &[&file]].concat());
                assert!(message.contains(advice), "{message}");
            }
        }
        if game != "rover" {
            let (stdout, stderr) = outputs(moonlander(&["rover"]), format!("START {file}"), 0);
            assert_eq!(stdout, "\nUnable to load level file\n\n");
            assert!(stderr.contains(advice) && stderr.lines().count() == 1, "{stderr}");
        }
    }
}

#[test]
fn a_planet_may_name_its_separator() {
    let (scratch, planet) = (Scratch::new(), read("levels/rover/vesta.txt"));
    let scan = |name: &str| run(&["rover"], format!("START {name}\nSCAN elevation\nFINISH"));
    for separator in [";", ",", "\t"] {
        let text = format!("sep={separator}\n{}", planet.replace(',', separator));
        assert_eq!(scan(&scratch.write("it.csv", text)), scan("vesta"));
    }
}

#[test]
fn a_generated_name_is_never_a_formula() {
    for name in ["=1+1", " +A1", "-2+3", "@SUM(A1)", "Io;=1+1"] {
        assert!(refusal(&["rover", "generate", &format!("--name={name}")]).contains("formula"));
    }
    assert!(run(&["rover", "generate", "--name=K2-18b"], "").contains("\nname,K2-18b\n"));
}

#[cfg(unix)]
#[test]
fn cases_that_cannot_all_be_written_leave_none() {
    let scratch = Scratch::new();
    let folder = scratch.path("cases");
    let limited = ["-c", "ulimit -f 20; exec \"$0\" cases \"$1\"", MOONLANDER, &folder];
    outputs(program("sh", &limited), "", 2);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    outputs(moonlander(&["cases", &folder]), "", 0);
}
