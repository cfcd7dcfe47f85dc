//! `check` must give the same verdicts with any C compiler. `.ci/portability compilers` runs these
//! tests with several. To try another: `CC=gcc-13 cargo test --test compilers -- --ignored`.

#![cfg(unix)]

#[allow(dead_code, reason = "the other tests use the rest")]
mod support;

use std::fs;
use std::time::Duration;

use assert_cmd::Command;

use support::json::fields;
use support::{MOONLANDER, Scratch, baseline, planted, project_file};

/// Faults from `baseline.faults`: wrong text, a wrong figure, an endless loop, a wrong ending, and
/// a wrong tile.
const SAMPLE: [&str; 5] = [
    "misspells the placement prompt",
    "charges nothing for a move",
    "repeats the last command for ever at the end of input",
    "wins away from the lander",
    "turns anticlockwise",
];

/// The course's compiler accepts all of this, but newer compilers refuse it by default.
const COURSE_DIALECT: &str = "
typedef int bool;
void ignore();
int distance(int from, int to) {
    ignore(from);
    return abs(from - to);
}
void ignore(int number) {
    int bool = number;
}
";

/// The report of a run that must end with this status.
fn check(args: &[&str], status: i32) -> String {
    let mut command = Command::new(MOONLANDER);
    command.args(["check", "--games=40"]).args(args).timeout(Duration::from_secs(300));
    let run = command.assert().code(status).stderr("");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
#[ignore = "run by .ci/portability"]
fn every_right_program_passes() {
    let folder = fs::read_dir(project_file("tests/fixtures/students")).unwrap();
    let mut sources: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
    assert!(!sources.is_empty());
    sources.push(project_file("tests/fixtures/baseline.c"));
    for source in sources {
        let report = check(&[source.to_str().unwrap()], 0);
        assert!(report.contains("Right up to stage 4.2"), "{report}");
    }
}

#[test]
#[ignore = "run by .ci/portability"]
fn a_program_in_the_courses_dialect_passes() {
    let scratch = Scratch::new();
    let game = scratch.write("game.c", baseline::source("baseline"));
    let report = check(&[&game, &scratch.write("dialect.c", COURSE_DIALECT)], 0);
    assert!(report.contains("Right up to stage 4.2"), "{report}");
}

#[test]
#[ignore = "run by .ci/portability"]
fn a_sample_of_the_planted_faults_is_found() {
    let scratch = Scratch::new();
    let faults = planted::faults("baseline");
    for description in SAMPLE {
        let fault =
            faults.iter().find(|fault| fault.description == description).expect(description);
        let source = planted::edited("baseline", &[fault]).unwrap();
        let json = check(&["--json", &scratch.write("mine.c", source)], 1);
        assert_eq!(fields(&json, "stage"), [&fault.stage], "{description}: {json}");
    }
}

#[test]
#[ignore = "run by .ci/portability"]
fn a_memory_error_is_found_with_its_line() {
    let scratch = Scratch::new();
    // The output stays right, so only a sanitizer can find this.
    let reads_row_10 = (
        "return in_world(p) && tile_at",
        "volatile int unused = p.row == 10 ? tile_at(game, p)->entity : 0; return in_world(p) && tile_at",
    );
    let source = baseline::edit(baseline::source("baseline"), &[reads_row_10]).unwrap();
    let line = source.lines().position(|line| line.contains("return &game->tiles")).unwrap() + 1;
    let json = check(&["--json", &scratch.write("mine.c", source)], 1);
    assert!(json.contains(&format!("mine.c\", \"line\": {line}")), "{json}");
    assert!(fields(&json, "problem")[0].contains("10 of an array"), "{json}");
}
