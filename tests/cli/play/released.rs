//! The data folders that releases 2, 3 and 4 wrote still open whole.

use std::fs;
use std::path::Path;

use super::{file, play, press, quit, saved_games, saves, see};
use crate::common::{outputs, program};
use crate::support::{Scratch, project_file};

/// A copy, so that playing changes no fixture.
fn release_2() -> Scratch {
    let scratch = Scratch::new();
    for (from, to) in [("home", ".home"), ("walk.txt", "walk.txt")] {
        let from = project_file(&format!("tests/fixtures/release-2/{from}"));
        program("cp", &["-R", from.to_str().unwrap(), &scratch.path(to)]).assert().success();
    }
    scratch
}

fn assert_nothing_damaged(scratch: &Scratch) {
    let find = program("find", &[&scratch.path(".home"), "-name", "*.damaged"]);
    assert_eq!(outputs(find, "", 0).0, "");
}

#[test]
fn each_unfinished_game_resumes_where_it_was_left() {
    for (args, keys, shown) in [
        ("picnic", "", ["turn 1", "0/3 delivered"]),
        ("walk.txt", "", ["turn 2", "10.00 / 12.00"]),
        ("vesta", "", ["turn 3", "14%"]),
        ("robots", "\r", ["turn 2", "seed 7"]),
    ] {
        let scratch = release_2();
        let mut pty = play(&scratch, args);
        pty.send(keys);
        for text in shown {
            see(&mut pty, text);
        }
        quit(pty);
        assert_nothing_damaged(&scratch);
    }
}

#[test]
fn best_results_are_still_listed() {
    let scratch = release_2();
    see(&mut play(&scratch, "moonlander"), "1/9 won");
    see(&mut play(&scratch, "rover"), "6%");
}

#[test]
fn an_authors_level_is_still_listed_and_opens() {
    let scratch = release_2();
    let mut pty = play(&scratch, "moonlander");
    press(&mut pty, "ww\r", "> my-first-steps");
    press(&mut pty, "\r", "12.00 / 12.00");
}

/// A copy of the folder in which release 3 was played, `/tmp/player`, and of its data folder.
fn release_3() -> Scratch {
    let scratch = Scratch::new();
    for (from, to) in [
        ("a", "a"),
        ("b", "b"),
        ("ceres.txt", "ceres.txt"),
        ("yard.txt", "yard.txt"),
        ("vault.in", "vault.in"),
        ("home/planets", ".home/planets"),
        ("home/levels", ".home/levels"),
        ("home/best", ".home/best"),
        ("home/undone", ".home/undone"),
        ("home/unfinished", ".home/unfinished"),
    ] {
        let from = project_file("tests/fixtures/release-3/player").join(from);
        copy_with_new_paths(&from, &scratch.0.join(to), &scratch);
    }
    scratch
}

/// Saves name their planets and maps by absolute paths, which must now lead into `scratch`. Those
/// into the data folder lead nowhere, as it has moved.
fn copy_with_new_paths(from: &Path, to: &Path, scratch: &Scratch) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap() {
            let name = entry.unwrap().file_name();
            copy_with_new_paths(&from.join(&name), &to.join(&name), scratch);
        }
    } else {
        let text = fs::read_to_string(from).unwrap();
        fs::write(to, text.replace("/tmp/player/", &scratch.path(""))).unwrap();
    }
}

#[test]
fn each_game_of_release_3_resumes_with_its_undone_turns() {
    let scratch = release_3();
    for (args, turns, undone, shown) in [
        ("picnic", 0, 2, "10.00 / 10.00"),
        ("cellar", 0, 2, "14.00 / 14.00"),
        ("keyhole", 1, 0, "Par"),
        ("vault.in", 2, 0, "0/2 delivered"),
        ("a/level.txt", 2, 0, "1 held, 0/1 delivered"),
        ("b/level.txt", 3, 1, "27.00 / 30.00"),
        ("easy-7", 1, 0, "10.00 / 10.00"),
        ("daily-2026-12-25", 1, 1, "2.00 / 2.00"),
        ("planet-4821", 2, 1, "99/100"),
        ("ceres.txt", 3, 0, "52%"),
    ] {
        let mut pty = play(&scratch, args);
        see(&mut pty, &format!("turn {turns}"));
        see(&mut pty, shown);
        for redone in 1..=undone {
            press(&mut pty, "U", &format!("turn {}", turns + redone));
        }
        press(&mut pty, "U", "nothing to redo");
        quit(pty);
    }
    assert_nothing_damaged(&scratch);
    // Release 3 left 13 unfinished games and 4 best results.
    assert_eq!(saves(&scratch).len(), 17);
    assert_eq!(
        fs::read_dir(scratch.path(".home")).unwrap().count(),
        ["levels", "planets", "saves"].len()
    );
}

#[test]
fn an_old_save_that_cannot_be_read_waits_where_it_is() {
    let scratch = release_3();
    let damaged = ".home/best/moonlander/picnic.txt";
    scratch.write(damaged, "4 5 c 1");
    fs::rename(scratch.path("ceres.txt"), scratch.path("moved.txt")).unwrap();
    let mut pty = play(&scratch, "");
    see(&mut pty, "2 old saves cannot be opened. When you quit");
    let printed = quit(pty);
    let stranded = scratch.path(".home/unfinished/rover/file-ceres.txt");
    for words in [&scratch.path(damaged), &stranded, "put the original back", "delete the save"] {
        assert!(printed.contains(words), "{words} is not in:\n{printed}");
    }
    fs::rename(scratch.path("moved.txt"), scratch.path("ceres.txt")).unwrap();
    see(&mut play(&scratch, "ceres.txt"), "turn 3");
    assert_eq!(file(&scratch, damaged), "4 5 c 1");
}

#[test]
fn an_old_save_waits_while_its_planet_or_map_is_newer() {
    let scratch = release_3();
    let old_saves = ["rover/file-ceres.txt", "robots/file-yard.txt"]
        .map(|name| scratch.path(&format!(".home/unfinished/{name}")));
    for path in &old_saves {
        program("touch", &["-t", "200001010000", path]).assert().success();
    }
    let printed = quit(play(&scratch, ""));
    assert_eq!(printed.matches("it is newer than the save").count(), 2, "{printed}");
    assert_eq!(saves(&scratch).len(), 15);
    // As the message advises.
    for path in &old_saves {
        program("touch", &[path]).assert().success();
    }
    assert_eq!(quit(play(&scratch, "")).trim(), "");
    assert_eq!(saves(&scratch).len(), 17);
}

#[test]
fn a_best_win_of_release_3_can_be_had_as_a_recording() {
    let scratch = release_3();
    let best = file(&scratch, ".home/best/moonlander/first-steps.txt");
    // So that this win is the only save.
    for other in ["unfinished", "best"] {
        fs::remove_dir_all(scratch.0.join(".home").join(other)).unwrap();
    }
    fs::create_dir_all(scratch.path(".home/best/moonlander")).unwrap();
    scratch.write(".home/best/moonlander/first-steps.txt", &best);
    let mut pty = play(&scratch, "--record win.in");
    press(&mut pty, "\x1b[F\r\r", "x delete");
    press(&mut pty, "\r", "Result: 7 turns");
    quit(pty);
    assert_eq!(file(&scratch, "win.in"), best);
}

#[test]
fn each_game_of_robots_of_release_3_can_be_continued() {
    for (other_game, shown, turns_after_redo) in
        [("file-yard", ["seed 7", "turn 1"], 2), ("level-3", ["seed 5", "turn 2"], 2)]
    {
        let scratch = release_3();
        // So that Continue opens this one.
        fs::remove_file(scratch.path(&format!(".home/unfinished/robots/{other_game}.txt")))
            .unwrap();
        fs::remove_dir_all(scratch.path(".home/best")).unwrap();
        let mut pty = play(&scratch, "robots");
        pty.send("\r");
        for text in shown {
            see(&mut pty, text);
        }
        press(&mut pty, "U", &format!("turn {turns_after_redo}"));
        quit(pty);
        assert_nothing_damaged(&scratch);
    }
}

#[test]
fn the_best_results_and_own_level_of_release_3_are_listed() {
    let scratch = release_3();
    see(&mut play(&scratch, "rover"), "14%");
    see(&mut play(&scratch, "robots"), "best 410, to level 150");
    let mut pty = play(&scratch, "first-steps");
    press(&mut pty, "l", "?7 / par  4");
    quit(pty);
    let mut pty = play(&scratch, "moonlander");
    press(&mut pty, "ww\r", "> my-level");
    press(&mut pty, "\r", "turn 1");
}

/// A copy of the data folder of release 4, and of the files that were played there.
fn release_4() -> Scratch {
    let scratch = Scratch::new();
    for (from, to) in [("home", ".home"), ("b", "b"), ("ceres.txt", "ceres.txt")] {
        let from = project_file("tests/fixtures/release-4").join(from);
        copy_with_new_paths(&from, &scratch.0.join(to), &scratch);
    }
    scratch
}

/// Newest first: each save's name, the turn that it opens at, its undone turns, and what it shows.
const SAVES_OF_RELEASE_4: [(&str, usize, usize, &str); 14] = [
    ("yard.txt", 2, 0, "seed 5"),
    ("level-3", 1, 1, "seed 7"),
    ("level-150", 2, 0, "score 410 on level 150"),
    ("ceres.txt", 3, 0, "52%"),
    ("planet-4821", 2, 1, "99/100"),
    ("vesta", 3, 0, "Result: 14% explored"),
    ("keyhole", 1, 0, "8.00 / 8.00"),
    ("easy-7", 1, 0, "0/3 delivered"),
    ("cellar", 1, 0, "11.20 / 14.00"),
    ("cellar", 2, 0, "0/4 delivered"),
    ("picnic", 0, 2, "10.00 / 10.00"),
    ("level.txt", 3, 1, "27.00 / 30.00"),
    ("level.txt", 4, 0, "Result: 4 turns"),
    ("first-steps", 7, 0, "7 turns, par 4 (with hints)"),
];

#[test]
fn each_save_of_release_4_opens_with_its_undone_turns() {
    for (row, (name, turns, undone, shown)) in SAVES_OF_RELEASE_4.into_iter().enumerate() {
        // Playing reorders the list, so each row gets a copy.
        let scratch = release_4();
        // Only the two games of `cellar`, the second of which is in row 9, share a level.
        let mut pty = saved_games(&scratch, row - usize::from(row >= 9));
        see(&mut pty, &format!("> {name}"));
        pty.send(if row == 9 { "s" } else { "" });
        press(&mut pty, "\r", &format!("turn {turns}\n"));
        see(&mut pty, shown);
        press(&mut pty, &"U".repeat(undone + 1), "nothing to redo");
        see(&mut pty, &format!("turn {}\n", turns + undone));
        quit(pty);
        assert_eq!(saves(&scratch).len(), SAVES_OF_RELEASE_4.len());
    }
}

#[test]
fn the_levels_of_release_4_find_their_saves_and_best_results() {
    let scratch = release_4();
    for (args, shown) in [
        ("b/level.txt", "turn 3"),
        ("ceres.txt", "turn 3"),
        ("planet-4821", "turn 2"),
        ("easy-7", "turn 1"),
        ("picnic", "U redoes"),
        ("my-level", "20.00 / 20.00"),
        ("rover", "14%"),
        ("robots", "best 410, to level 150"),
    ] {
        see(&mut play(&scratch, args), shown);
    }
    press(&mut play(&scratch, "first-steps"), "l", "?7 / par  4");
    press(&mut play(&scratch, "moonlander"), "ww\r", "> my-level");
    assert_nothing_damaged(&scratch);
}
