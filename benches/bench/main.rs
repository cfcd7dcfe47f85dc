//! Measures the release binary beside a yardstick, and fails if a figure is past its limit.
//! `cargo bench -- NAME...` runs only those parts.

mod build;
mod check;
mod localise;
mod mark;
mod measure;
mod moonlander;
mod planted;
mod play;
mod robots;
mod rover;
mod scores;
mod solve;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/support/mod.rs"]
mod support;
mod tiles;

use std::env;
use std::process::ExitCode;

use measure::Goals;

type Part = fn(&mut Goals);

const PARTS: &[(&str, Part)] = &[
    ("moonlander", moonlander::measure),
    ("rover", rover::measure),
    ("robots", robots::measure),
    ("check", check::measure),
    ("planted", planted::measure),
    ("tiles", tiles::measure),
    ("localise", localise::measure),
    ("mark", mark::measure_pace),
    ("growth", mark::measure_growth),
    ("confinement", mark::measure_confinement),
    ("again", mark::measure_second_run),
    ("downloads", mark::measure_downloads),
    ("scores", scores::measure),
    ("play", play::measure),
    ("solve", solve::measure),
    (SLOW_PART, build::measure),
];

/// It takes minutes, so it runs only when it is named.
const SLOW_PART: &str = "build";

fn main() -> ExitCode {
    let wanted = Vec::from_iter(env::args().skip(1).filter(|word| word != "--bench"));
    let names = Vec::from_iter(PARTS.iter().map(|(name, _)| *name));
    if let Some(unknown) = wanted.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("no benchmark is called {unknown:?}. Choose from: {}", names.join(", "));
        return ExitCode::from(2);
    }
    let mut goals = Goals::default();
    for &(name, measure) in PARTS {
        if wanted.iter().any(|word| word == name) || (wanted.is_empty() && name != SLOW_PART) {
            println!("\n{name}");
            measure(&mut goals);
        }
    }
    if goals.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
