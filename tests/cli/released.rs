//! Files that release 1 wrote, beside what it printed for them. They must never be rewritten.

use crate::common::{moonlander, outputs, read};
use crate::support::{Scratch, baseline, project_file};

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
