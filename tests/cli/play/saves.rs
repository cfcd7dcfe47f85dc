//! Each save belongs to one level, and comes back as it was left.

use std::fs;

use super::{file, play, press, quit, saved_games, saves, see};
use crate::common::{moonlander, outputs, read, run};
use crate::support::Scratch;

/// Two different levels with one file name. `da` wins the first, and `ddaa` the second.
fn namesakes() -> Scratch {
    let scratch = Scratch::new();
    for (folder, column) in [("a", 6), ("b", 7)] {
        fs::create_dir(scratch.path(folder)).unwrap();
        scratch.write(&format!("{folder}/level.txt"), format!("4 4\nc 4 {column}\nq\n1\n9\n4 5\n"));
    }
    scratch
}

fn play_and_quit(scratch: &Scratch, args: &str, keys: &str, shown: &str) {
    let mut pty = play(scratch, args);
    press(&mut pty, keys, shown);
    quit(pty);
}

#[test]
fn levels_with_one_name_keep_their_own_unfinished_games() {
    let scratch = namesakes();
    play_and_quit(&scratch, "a/level.txt", "w", "turn 1");
    play_and_quit(&scratch, "b/level.txt", "ss", "turn 2");
    play_and_quit(&scratch, "a/level.txt", "ww", "turn 3");
    play_and_quit(&scratch, "b/level.txt", "ss", "turn 4");
    assert_eq!(saves(&scratch).len(), 2);
}

#[test]
fn levels_with_one_name_keep_their_own_best_wins() {
    let scratch = namesakes();
    play_and_quit(&scratch, "a/level.txt", "wsda", "You won!");
    play_and_quit(&scratch, "b/level.txt", "ddaa", "You won!");
    play_and_quit(&scratch, "a/level.txt", "da", "You won!");
    see(&mut saved_games(&scratch, 0), "best    2 turns  won");
    see(&mut saved_games(&scratch, 1), "best    4 turns  won");
}

#[test]
fn a_planet_is_known_by_its_contents() {
    let scratch = Scratch::new();
    scratch.write("p.txt", read("levels/rover/vesta.txt"));
    play_and_quit(&scratch, "p.txt", "dd", "turn 2");
    scratch.write("p.txt", read("levels/rover/rift.txt"));
    see(&mut play(&scratch, "p.txt"), "turn 0");
    let mut pty = play(&scratch, "");
    press(&mut pty, "\r", "turn 2");
    see(&mut pty, "Vesta");
    see(&mut play(&scratch, "vesta"), "turn 2");
}

#[test]
fn a_resumed_recording_leaves_no_stale_save() {
    let scratch = namesakes();
    play_and_quit(&scratch, "b/level.txt --record g.in", "d", "turn 1");
    for (key, shown) in [("d", "turn 2"), ("a", "turn 3"), ("a", "You won!")] {
        play_and_quit(&scratch, "g.in --record g.in", key, shown);
    }
    assert_eq!(saves(&scratch).len(), 1);
}

#[test]
fn a_run_that_was_finished_by_mistake_can_go_on_or_be_deleted() {
    let scratch = Scratch::new();
    play_and_quit(&scratch, "planet-7", "   f", "You finished early");
    play_and_quit(&scratch, "planet-7 --record p.in", " ", "turn 1");
    assert_eq!(file(&scratch, "p.in"), "START planet-7\nSCAN elevation\nFINISH\n");
    let mut pty = saved_games(&scratch, 0);
    see(&mut pty, "4 turns  finished");
    press(&mut pty, "sx", "Delete this one game of planet-7 for good?");
    press(&mut pty, "y\ru  ", "turn 5");
    press(&mut pty, "l", "5 turns  playing");
    assert!(!pty.screen().contains("1 turn "));
}

#[test]
fn a_restart_is_remembered_and_can_still_be_redone() {
    for (level, keys) in [("crater-rim", "aaw"), ("vesta", "dd "), ("robots 1 --seed 7", "wwa")] {
        let scratch = Scratch::new();
        let mut pty = play(&scratch, level);
        press(&mut pty, keys, "turn 3");
        press(&mut pty, "r", "turn 0");
        quit(pty);
        // Looking at the game and leaving again must not cost the undone turns.
        play_and_quit(&scratch, "", "\r", "turn 0");
        let mut pty = play(&scratch, "");
        press(&mut pty, "\r", "U redoes");
        press(&mut pty, "UUU", "turn 3");
    }
}

#[test]
fn a_new_turn_replaces_the_undone_ones() {
    let scratch = Scratch::new();
    play_and_quit(&scratch, "crater-rim", "aawuu?", "THE GOAL");
    play_and_quit(&scratch, "crater-rim", "d", "turn 2");
    press(&mut play(&scratch, "crater-rim"), "U", "There is nothing to redo.");
    assert_eq!(saves(&scratch).len(), 1);
}

#[test]
fn a_daily_puzzle_goes_by_its_date() {
    let scratch = Scratch::new();
    // 1 January 2025 was day 20089.
    scratch.write("p.txt", run(&["generate", "--seed", "20089"], ""));
    let (win, _) = outputs(moonlander(&["solve", &scratch.path("p.txt")]), "", 0);
    let saved = ".home/unfinished/moonlander/medium-20089.txt";
    fs::create_dir_all(scratch.path(".home/unfinished/moonlander")).unwrap();
    let (earlier_turns, last_key) = win.trim_end().rsplit_once('\n').unwrap();
    scratch.write(saved, file(&scratch, "p.txt") + earlier_turns);

    let mut pty = play(&scratch, "");
    see(&mut pty, "Moonlander: daily-2025-01-01");
    quit(pty);
    let mut pty = play(&scratch, "daily-2025-01-01");
    press(&mut pty, last_key, "You won!");
    assert!(quit(pty).trim().starts_with("Moonlander daily-2025-01-01: "));
    see(&mut play(&scratch, "daily"), "MOONLANDER  daily-20");
}

#[test]
fn an_expert_puzzle_opens_by_itself_and_can_be_left_while_it_is_made() {
    let scratch = Scratch::new();
    let mut pty = play(&scratch, "expert-9");
    press(&mut pty, "l", "New puzzle");
    quit(pty);
    see(&mut play(&scratch, "expert-9"), "turn 0");
}
