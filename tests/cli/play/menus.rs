//! Renaming and deleting the player's own levels, and waiting for a puzzle.

use std::fs;

use super::{file, output, play, press};
use crate::support::Scratch;
use crate::support::pty::Pty;

const LEVEL: &str = "4 4\nc 4 7\nq\n1\n12\n4 5\n";
const OTHER_LEVEL: &str = "4 4\nc 4 8\nq\n1\n12\n4 5\n";

/// Opens *Your levels*, which holds `my-first`.
fn own_levels(scratch: &Scratch) -> Pty {
    fs::create_dir_all(scratch.path(".home/levels")).unwrap();
    scratch.write(".home/levels/my-first.txt", LEVEL);
    let mut pty = play(scratch, "moonlander");
    press(&mut pty, "\x1b[Fw\r", "r rename   x delete");
    pty
}

#[test]
fn renaming_never_replaces_a_level_or_takes_a_built_in_name() {
    let scratch = Scratch::new();
    let mut pty = own_levels(&scratch);
    press(&mut pty, "r", "New name: my-first_");
    press(&mut pty, "long walk by the rocks\rr", "> my-long walk by the rocks");
    press(&mut pty, "picnic\r", "> my-picnic");
    scratch.write(".home/levels/my-other.txt", OTHER_LEVEL);
    press(&mut pty, "rmy-other\r", "you already have my-other");
    press(&mut pty, "r../up\r", "use up to 80 letters");
    assert_eq!(file(&scratch, ".home/levels/my-picnic.txt"), LEVEL);
    assert_eq!(file(&scratch, ".home/levels/my-other.txt"), OTHER_LEVEL);
    assert_eq!(fs::read_dir(scratch.path(".home/levels")).unwrap().count(), 2);
}

#[test]
fn only_yes_deletes() {
    let scratch = Scratch::new();
    let mut pty = own_levels(&scratch);
    for answer in ["\r", "x", " ", "n"] {
        press(&mut pty, "x", "Delete my-first for good?");
        press(&mut pty, answer, "x delete");
        assert_eq!(file(&scratch, ".home/levels/my-first.txt"), LEVEL);
    }
    press(&mut pty, "xy", "This list is empty.");
    assert_eq!(fs::read_dir(scratch.path(".home/levels")).unwrap().count(), 0);
}

#[test]
fn a_puzzle_that_is_opened_by_name_has_a_waiting_screen() {
    for name in ["easy-7", "daily-2025-01-01"] {
        let scratch = Scratch::new();
        let pty = play(&scratch, name);
        assert!(output(&pty).contains("Making") && pty.screen().contains("turn 0"), "{name}");
    }
}
