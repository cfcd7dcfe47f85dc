//! Measures the release binary beside a yardstick, and fails if a figure is past its limit.
//! `cargo bench -- NAME` runs one part.

mod check;
mod localise;
mod mark;
mod measure;
mod moonlander;
mod planted;
mod play;
mod robots;
mod rover;
mod solve;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/support/mod.rs"]
mod support;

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
    ("localise", localise::measure),
    ("mark", mark::measure),
    ("play", play::measure),
    ("solve", solve::measure),
];

fn main() -> ExitCode {
    let wanted = env::args().skip(1).find(|word| word != "--bench");
    let mut goals = Goals::default();
    for (name, measure) in PARTS {
        if wanted.is_none() || wanted.as_deref() == Some(name) {
            println!("\n{name}");
            measure(&mut goals);
        }
    }
    if goals.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
