//! The data folder that release 2 wrote still opens whole.

use super::{play, press, quit, see};
use crate::common::{outputs, program};
use crate::support::{Scratch, project_file};

/// A copy, so that playing changes no fixture.
fn released_folder() -> Scratch {
    let scratch = Scratch::new();
    for (from, to) in [("home", ".home"), ("walk.txt", "walk.txt")] {
        let from = project_file(&format!("tests/fixtures/release-2/{from}"));
        program("cp", &["-R", from.to_str().unwrap(), &scratch.path(to)]).assert().success();
    }
    scratch
}

#[test]
fn each_unfinished_game_resumes_where_it_was_left() {
    for (args, keys, shown) in [
        ("picnic", "", ["turn 1", "0/3 delivered"]),
        ("walk.txt", "", ["turn 2", "10.00 / 12.00"]),
        ("vesta", "", ["turn 3", "14%"]),
        ("robots", "\r", ["turn 2", "seed 7"]),
    ] {
        let scratch = released_folder();
        let mut pty = play(&scratch, args);
        pty.send(keys);
        for text in shown {
            see(&mut pty, text);
        }
        quit(pty);
        let (found, _) =
            outputs(program("find", &[&scratch.path(".home"), "-name", "*.damaged"]), "", 0);
        assert_eq!(found, "");
    }
}

#[test]
fn best_results_are_still_listed() {
    let scratch = released_folder();
    see(&mut play(&scratch, "moonlander"), "1/9 won");
    see(&mut play(&scratch, "rover"), "6%");
}

#[test]
fn an_authors_level_is_still_listed_and_opens() {
    let scratch = released_folder();
    let mut pty = play(&scratch, "moonlander");
    press(&mut pty, "ww\r", "> my-first-steps");
    press(&mut pty, "\r", "12.00 / 12.00");
}
