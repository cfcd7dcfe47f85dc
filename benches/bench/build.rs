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
    let yardstick = Scratch::new();
    let archive = yardstick.path("source.tar");
    run_in(&project, "git", &["archive", "--output", &archive, YARDSTICK_COMMIT]);
    run_in(&yardstick.0, "tar", &["-xf", &archive]);

    let debug = clean_seconds(&yardstick.0, &["build"]);
    show(&format!("a clean debug build of {YARDSTICK_COMMIT}, s"), debug);
    let release = clean_seconds(&project, &["build", "--release"]);
    goals.at_most("a clean release build, time over that", release / debug, 3.0);
    let test = clean_seconds(&project, &["test"]);
    goals.aim_below("a clean test run, time over that", test / debug, 8.0, 15.0);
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
