mod cases;
mod causes;
mod clang;
mod faults;
mod look_at;
mod machine;
mod misbehaviour;
mod reads;
mod report;
mod reproduce;
mod right_programs;
mod source;
mod stages;
mod unwritten;
mod why;

use std::fs;

use crate::common::{moonlander, outputs};
use crate::support::Scratch;
use crate::support::baseline::{self, Edit};

const FREE_MOVES: Edit =
    ("    game->oxygen -= game->rate;\n    game->player = p;", "    game->player = p;");
const WINS_ANYWHERE: Edit = ("at_lander && game->lander_cheese", "game->lander_cheese");
const FORGETS_LANDER: Edit = ("    game->lander = rotate(game->lander);\n", "");

/// So that a busy machine is not taken for a hang. A test of a real hang gives a shorter one.
const LONG_TIMEOUT: &str = "--timeout=60";
/// A loop that never ends. After a while it sleeps, to leave the processor to other tests.
const ENDLESS_LOOP: &str =
    "int pause(void); for (int rounds = 0;; rounds++) if (rounds > 400000) pause();";

fn check(args: &[&str], status: i32) -> String {
    let (report, stderr) =
        outputs(moonlander(&[&["check", LONG_TIMEOUT], args].concat()), "", status);
    assert_eq!(stderr, "");
    assert!(!report.replace('\n', "").contains(char::is_control), "{report:?}");
    report
}

/// The report on an edited baseline, after the named cases and a few random games.
fn check_edited(edits: &[Edit], options: &[&str], status: i32) -> String {
    let program = baseline::shared(edits);
    check(&[&["--games", "40"], options, &[&program]].concat(), status)
        .replace(&program, "./student")
}

/// Reports are wrapped, so any white space will do for a space.
#[track_caller]
fn assert_says(report: &str, phrase: &str) {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words(report).contains(&words(phrase)), "{phrase:?} is not in:\n{report}");
}

/// Words for `check` that run a program and keep each input that it is given in a folder.
fn recording<'a>(program: &'a str, folder: &'a Scratch) -> [&'a str; 5] {
    let script = r#"tee "$1/$$" > /dev/null; exec "$0" < "$1/$$""#;
    ["sh", "-c", script, program, folder.0.to_str().unwrap()]
}

fn recorded(folder: &Scratch) -> Vec<String> {
    let paths = fs::read_dir(&folder.0).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| fs::read_to_string(path).unwrap()).collect()
}
