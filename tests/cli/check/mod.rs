//! `check`, on real programs. Its decisions and wording are tested in `src/check/tests`.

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

use assert_cmd::Command;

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

const CC_WITHOUT_SANITIZERS: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/check/cc-without-sanitizers");

fn edited_baseline(edits: &[Edit]) -> String {
    baseline::edit(baseline::source("baseline"), edits).unwrap()
}

/// A source for stage 1.1 alone.
fn small_source(edits: &[Edit]) -> String {
    baseline::edit(include_str!("stage_1_1.c").to_owned(), edits).unwrap()
}

/// The small source, with code that runs just before it prints its board.
fn small_source_running(code: &str) -> String {
    small_source(&[("    int oxygen = 0;", &format!("    int oxygen = 0;\n    {code}"))])
}

/// The words that check a small source on one game. The files are written in `scratch`.
fn on_one_game(scratch: &Scratch, source: &str) -> [String; 3] {
    let input = format!("--input={}", scratch.write("game.in", "1 1\n"));
    ["--stage=1.1".to_owned(), input, scratch.write("mine.c", source)]
}

fn line_of(source: &str, text: &str) -> usize {
    source.lines().position(|line| line.contains(text)).unwrap() + 1
}

fn check(args: &[&str], status: i32) -> String {
    report_of(moonlander(&[&["check", LONG_TIMEOUT], args].concat()), status)
}

/// For a source that has no memory error to find.
fn check_without_sanitizers(args: &[&str], status: i32) -> String {
    let mut command = moonlander(&[&["check", LONG_TIMEOUT], args].concat());
    command.env("CC", CC_WITHOUT_SANITIZERS);
    report_of(command, status)
}

fn report_of(command: Command, status: i32) -> String {
    let (report, stderr) = outputs(command, "", status);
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
