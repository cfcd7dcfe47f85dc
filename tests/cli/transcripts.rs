//! Each `NAME.in` under `tests/transcripts/GAME/` must give `NAME.out`, with the options in
//! `NAME.args` if there are any. No test rewrites the `.out` files, as most come from other programs.

use std::fs;

use crate::common::{files_in, moonlander, outputs};

fn replay(game: &str, subcommand: &[&str]) {
    for input in files_in(&format!("tests/transcripts/{game}"), "in") {
        let options = fs::read_to_string(input.with_extension("args")).unwrap_or_default();
        let mut command = moonlander(subcommand);
        command.args(options.split_whitespace()).current_dir(input.parent().unwrap());
        let (output, _) = outputs(command, fs::read(&input).unwrap(), 0);
        assert_eq!(output, fs::read_to_string(input.with_extension("out")).unwrap(), "{input:?}");
    }
}

#[test]
fn the_examples_of_the_assignment() {
    replay("moonlander", &[]);
}

#[test]
fn rover() {
    replay("rover", &["rover"]);
}

#[test]
fn robots() {
    replay("robots", &["robots"]);
}
