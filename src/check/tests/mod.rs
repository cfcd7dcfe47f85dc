//! What `check` decides and how it words that, tested on simulated programs. What needs a real
//! process or a compiler is in `tests/cli/check`.

mod causes;
#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "../../../tests/support/json.rs"]
mod json;
mod mistakes;
mod report;
mod right_programs;
mod simulated;
mod stages;
mod why;

use super::Stage;
use super::decide::search::Options;
use super::inputs::cases;
use super::run::scratch::Scratch;

/// The fixed games and a few random ones, up to a stage such as `"2.4"`.
fn up_to(stage: &str) -> Options {
    Options {
        stage: Stage::Portals.so_far().find(|each| each.to_string() == stage).unwrap(),
        games: Some(40),
        timeout: None,
        seed: 1,
        exact: false,
        cores: 1,
        confines: false,
        our_name: "moonlander".to_owned(),
        localises: false,
        files: Vec::new(),
    }
}

fn every_stage() -> Options {
    up_to("4.2")
}

/// As with `--input`.
fn on_input(input: &str) -> Options {
    let scratch = Scratch::new(None).unwrap();
    let file = scratch.path.join("game.in");
    std::fs::write(&file, input).unwrap();
    let case = cases::from_file(file.as_os_str(), Stage::Portals).unwrap();
    Options { files: vec![case], ..every_stage() }
}

/// Reports are wrapped, so any white space will do for a space.
#[track_caller]
fn assert_says(report: &str, phrase: &str) {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words(report).contains(&words(phrase)), "{phrase:?} is not in:\n{report}");
}
