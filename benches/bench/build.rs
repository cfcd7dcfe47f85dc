//! A newcomer's first minutes: a clean release build and a clean test run.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::measure::{Goals, show};
use crate::support::{Scratch, project_file};

/// Its debug build is the yardstick. A fixed commit does not grow with the project.
const YARDSTICK_COMMIT: &str = "34c0b49";

pub fn measure(goals: &mut Goals) {
    let project = project_file("");
    let yardstick = source_of(YARDSTICK_COMMIT);

    let debug = clean_seconds(&yardstick.0, &["build"]);
    show(&format!("a clean debug build of {YARDSTICK_COMMIT}, s"), debug);
    let release = clean_seconds(&project, &["build", "--release"]);
    goals.at_most("a clean release build, time over that", release / debug, 3.0);
    let test = clean_seconds(&project, &["test"]);
    goals.at_most("a clean test run, time over that", test / debug, 8.0);
}

/// The release binary of an earlier commit. It is built once, and kept.
pub fn binary_of(commit: &str) -> String {
    let target = format!("{}/{commit}", env!("CARGO_TARGET_TMPDIR"));
    let binary = format!("{target}/release/moonlander");
    if !Path::new(&binary).exists() {
        let args = ["build", "--release", "--quiet", "--target-dir", &target];
        run_in(&source_of(commit).0, env!("CARGO"), &args);
    }
    binary
}

fn source_of(commit: &str) -> Scratch {
    let source = Scratch::new();
    let archive = source.path("source.tar");
    run_in(&project_file(""), "git", &["archive", "--output", &archive, commit]);
    run_in(&source.0, "tar", &["-xf", &archive]);
    source
}

/// Times a cargo command that starts with nothing built.
fn clean_seconds(package: &Path, args: &[&str]) -> f64 {
    let target = Scratch::new();
    let start = Instant::now();
    run_in(
        package,
        env!("CARGO"),
        &[args, &["--quiet", "--target-dir", &target.path("")]].concat(),
    );
    start.elapsed().as_secs_f64()
}

fn run_in(folder: &Path, program: &str, args: &[&str]) {
    let status =
        Command::new(program).args(args).current_dir(folder).stdout(Stdio::null()).status();
    assert!(status.unwrap().success(), "{program} {} failed", args.join(" "));
}
