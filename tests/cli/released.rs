//! Files that each release wrote, beside what it printed for them. They must never be rewritten.
//! The data folders of releases 2, 3 and 4 are opened in `play/released.rs`.

use std::fs;

use crate::common::{moonlander, outputs, read};
use crate::support::{Scratch, baseline, json, project_file};

const FOLDER: &str = "tests/fixtures/release-1";

fn kept(name: &str) -> String {
    read(&format!("{FOLDER}/{name}"))
}

fn run_there(args: &str, input: &str) -> String {
    let mut command = moonlander(&[]);
    command.args(args.split_whitespace()).current_dir(project_file(FOLDER));
    let (stdout, stderr) = outputs(command, input, 0);
    assert_eq!(stderr, "");
    stdout
}

#[test]
fn levels_and_recordings_replay_alike() {
    assert_eq!(run_there("--level level.txt", "w d d w a a"), kept("level.out"));
    assert_eq!(run_there("--level moonlander.in", ""), kept("moonlander.out"));
    for (args, name) in [
        ("", "moonlander"),
        ("rover", "rover"),
        ("rover", "planet"),
        ("robots --seed 7 --level 3", "robots"),
    ] {
        assert_eq!(run_there(args, &kept(&format!("{name}.in"))), kept(&format!("{name}.out")));
    }
}

#[test]
fn a_seed_gives_the_same_planet() {
    let args =
        ["rover", "generate", "--seed=9", "--width=8", "--height=6", "--name", "Ceres, minor"];
    assert_eq!(outputs(moonlander(&args), "", 0).0, kept("planet.txt"));
}

/// Each key, with the first character of its value, which tells its type.
fn keys(json: &str) -> Vec<(&str, char)> {
    let parts: Vec<_> = json.split("\": ").collect();
    let key_and_type = |index: usize| {
        let first = parts[index + 1].chars().next().unwrap();
        (parts[index].rsplit('"').next().unwrap(), if first.is_ascii_digit() { '0' } else { first })
    };
    (0..parts.len() - 1).map(key_and_type).collect()
}

#[test]
fn json_keeps_its_fields() {
    let scratch = Scratch::new();
    let forgets_lander = ("    game->lander = rotate(game->lander);\n", "");
    let student = baseline::build(&scratch, "student", &[forgets_lander]);
    let (now, _) = outputs(moonlander(&["check", "--json", "--games=50", &student]), "", 1);
    let then = kept("check.json");
    assert_eq!(keys(&then).len(), 24);
    for key in keys(&then) {
        assert!(keys(&now).contains(&key), "{key:?} is not in {now}");
    }
    for value in
        ["\"passed\": false", "\"stage\": \"3.2\"", "\"3.1\": \"passed\", \"3.2\": \"failed\""]
    {
        assert!(then.contains(value) && now.contains(value), "{value} is not in {now}");
    }
}

#[test]
fn solve_gives_the_json_of_release_2() {
    let mut command = moonlander(&["solve", "--json", "--seconds=200", "walk.txt"]);
    command.current_dir(project_file("tests/fixtures/release-2"));
    let (now, _) = outputs(command, "", 0);
    let then = read("tests/fixtures/release-2/solve.json");
    assert_eq!(keys(&then).len(), 4);
    assert!(now.starts_with(then.trim_end().trim_end_matches('}')), "{now}");
}

#[test]
fn levels_lists_the_names_of_release_2_in_their_places() {
    // What follows a level's name is prose, which may change.
    let without_prose = |listing: &str| -> Vec<String> {
        let name_only =
            |line: &str| line.get(..16).filter(|_| line.starts_with(' ')).map(String::from);
        listing.lines().map(|line| name_only(line).unwrap_or(line.to_owned())).collect()
    };
    let then = read("tests/fixtures/release-2/levels.txt");
    assert!(without_prose(&run_there("levels", "")).starts_with(&without_prose(&then)));
}

/// Marks the class that release 2 marked: a right program, a wrong one and a broken one.
fn mark_class(options: &[&str]) -> String {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("class")).unwrap();
    let right = baseline::source("baseline");
    let forgets_lander = right.replace("    game->lander = rotate(game->lander);\n", "");
    scratch.write("class/right.c", right);
    scratch.write("class/quake.c", forgets_lander);
    scratch.write("class/broken.c", "int main(void) { return x; }\n");
    let mut command = moonlander(&["mark", "--games=0", "class"]);
    command.args(options).current_dir(&scratch.0);
    outputs(command, "", 0).0
}

#[test]
fn mark_gives_the_table_of_release_2() {
    let then = read("tests/fixtures/release-2/mark.csv");
    // The quoted cell is the prose of a report, which may change.
    let without_prose = |table: &str| -> Vec<String> {
        table.lines().map(|row| row.split('"').step_by(2).collect()).collect()
    };
    assert_eq!(without_prose(&mark_class(&[])), without_prose(&then));
}

#[test]
fn mark_keeps_the_json_fields_of_release_2() {
    let then = read("tests/fixtures/release-2/mark.json");
    let now = mark_class(&["--json"]);
    assert_eq!(now.lines().count(), then.lines().count());
    for (row_then, row_now) in then.lines().zip(now.lines()) {
        for key in keys(row_then) {
            // The manual lets these two be null, as they now are for a wrong board.
            let may_be_null = ["file", "line"].contains(&key.0);
            let is_null = may_be_null && keys(row_now).contains(&(key.0, 'n'));
            assert!(keys(row_now).contains(&key) || is_null, "{key:?} is not in {row_now}");
        }
        for field in ["submission", "stage", "reached", "program", "3.2", "4.2"] {
            assert_eq!(json::fields(row_now, field), json::fields(row_then, field));
        }
        // A fault's `problem` is prose, but a row's is a fixed phrase.
        let problem =
            |row: &str| row.split_once("\"compiler_message").map(|(start, _)| start.to_owned());
        assert_eq!(problem(row_now), problem(row_then));
    }
}

/// Scores the class that release 4 scored: a broken program, a right one, and one with a misspelt
/// prompt. Release 3's class lacked the right one.
fn score_class(options: &[&str]) -> String {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("class")).unwrap();
    let right = baseline::source("baseline");
    scratch.write("class/typo.c", right.replace("Please enter", "Please entre"));
    scratch.write("class/right.c", right);
    scratch.write("class/broken.c", "int main(void) { return x; }\n");
    let mut command = moonlander(&["mark", "--score", "--stage=1.1", "--games=0", "class"]);
    command.args(options).current_dir(&scratch.0);
    outputs(command, "", 0).0
}

/// The row of a table, or the line of JSON, that is about this file of the class.
fn row_of<'a>(results: &'a str, name: &str) -> Option<&'a str> {
    results.lines().find(|row| row.contains(&format!("class/{name}")))
}

/// Reports changed nothing in these files, so one run of today's stands for both of release 3's.
const SCORES: [&str; 3] = ["release-3/scores", "release-3/scores-with-reports", "release-4/scores"];

#[test]
fn scores_keep_their_columns() {
    let now = score_class(&["--reports=reports"]);
    assert_eq!(now.lines().count(), 4);
    for name in SCORES {
        let then = read(&format!("tests/fixtures/{name}.csv"));
        assert!(now.starts_with(then.lines().next().unwrap()), "{now}");
    }
    let then = read("tests/fixtures/release-4/scores.csv");
    for name in ["broken.c", "right.c"] {
        assert!(row_of(&now, name).unwrap().starts_with(row_of(&then, name).unwrap()), "{now}");
    }
    // A wrong program's fault is prose, and its score depends on which games are scored.
    assert!(row_of(&now, "typo.c").unwrap().starts_with("class/typo.c,failed,,1,"), "{now}");
}

#[test]
fn scores_keep_their_json_fields() {
    let now = score_class(&["--json"]);
    assert_eq!(now.lines().count(), 5);
    for name in SCORES {
        let then = read(&format!("tests/fixtures/{name}.json"));
        for file in ["broken.c", "right.c", "typo.c"] {
            let row_now = row_of(&now, file).unwrap();
            // A misspelt prompt has no lines to look at, as the report names its line.
            let is_kept = |(key, _): &(&str, char)| !["first", "last"].contains(key);
            for key in keys(row_of(&then, file).unwrap_or("")).into_iter().filter(is_kept) {
                assert!(keys(row_now).contains(&key), "{key:?} is not in {row_now}");
            }
        }
    }
    let then = read("tests/fixtures/release-4/scores.json");
    for value in [
        "\"passed\": true, \"faults\": []",
        "\"scores\": {\"1.1\": 100}, \"total\": 100, \"lost_games\": []",
        "\"student\": \"right\", \"id\": \"right\", \"built\": [\"class/right.c\"]",
    ] {
        for json in [&then, &now] {
            assert!(row_of(json, "right.c").unwrap().contains(value), "{value} is not in {json}");
        }
    }
}
