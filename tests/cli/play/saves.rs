//! Each save belongs to one level, and comes back as it was left.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use super::{file, play, press, quit, see};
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

fn texts_in(scratch: &Scratch, folder: &str) -> Vec<String> {
    let files = fs::read_dir(scratch.path(&format!(".home/{folder}"))).unwrap();
    let mut texts: Vec<_> =
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    texts.sort();
    texts
}

#[test]
fn levels_with_one_name_keep_their_own_unfinished_games() {
    let scratch = namesakes();
    play_and_quit(&scratch, "a/level.txt", "w", "turn 1");
    play_and_quit(&scratch, "b/level.txt", "ss", "turn 2");
    play_and_quit(&scratch, "a/level.txt", "ww", "turn 3");
    play_and_quit(&scratch, "b/level.txt", "ss", "turn 4");
    assert_eq!(texts_in(&scratch, "unfinished/moonlander").len(), 2);
}

#[test]
fn levels_with_one_name_keep_their_own_best_wins() {
    let scratch = namesakes();
    play_and_quit(&scratch, "a/level.txt", "wsda", "You won!");
    play_and_quit(&scratch, "b/level.txt", "ddaa", "You won!");
    play_and_quit(&scratch, "a/level.txt", "da", "You won!");
    let wins = [("a", "d\na\n"), ("b", "d\nd\na\na\n")];
    let wins = wins.map(|(folder, turns)| file(&scratch, &format!("{folder}/level.txt")) + turns);
    assert_eq!(texts_in(&scratch, "best/moonlander"), wins);
}

#[test]
fn planets_with_one_name_keep_their_own_unfinished_games() {
    let scratch = namesakes();
    for folder in ["a", "b"] {
        scratch.write(&format!("{folder}/p.txt"), read("levels/rover/vesta.txt"));
    }
    play_and_quit(&scratch, "a/p.txt", "d", "turn 1");
    play_and_quit(&scratch, "b/p.txt", "dd", "turn 2");
    see(&mut play(&scratch, "a/p.txt"), "turn 1");
}

#[test]
fn another_planet_in_the_same_file_does_not_take_over_the_save() {
    let scratch = Scratch::new();
    scratch.write("p.txt", read("levels/rover/vesta.txt"));
    play_and_quit(&scratch, "p.txt", "dd", "turn 2");
    let saved = texts_in(&scratch, "unfinished/rover");
    let planet = scratch.write("p.txt", read("levels/rover/rift.txt"));
    // Some file systems keep only whole seconds.
    let later = SystemTime::now() + Duration::from_secs(2);
    File::options().write(true).open(planet).unwrap().set_modified(later).unwrap();
    play_and_quit(&scratch, "p.txt", " ", "turn 1");
    assert!(texts_in(&scratch, "unfinished/rover").contains(&saved[0]));
}

#[test]
fn neither_a_win_nor_a_resumed_recording_leaves_a_stale_save() {
    let scratch = namesakes();
    play_and_quit(&scratch, "a/level.txt", "dar", "Restarted");
    play_and_quit(&scratch, "b/level.txt --record g.in", "d", "turn 1");
    for (key, shown) in [("d", "turn 2"), ("a", "turn 3"), ("a", "You won!")] {
        play_and_quit(&scratch, "g.in --record g.in", key, shown);
    }
    // This one is from the first sitting, when the game went by its level's name.
    assert_eq!(
        texts_in(&scratch, "unfinished/moonlander"),
        [file(&scratch, "b/level.txt") + "d\n"]
    );
}

#[test]
fn a_save_waits_for_a_file_that_was_moved() {
    let frame = run(&["robots", "--seed", "1"], "");
    let map: String = frame.split_inclusive('\n').take(21).collect();
    for (game, text, key) in [("rover", read("levels/rover/vesta.txt"), " "), ("robots", map, "t")]
    {
        let scratch = Scratch::new();
        scratch.write("mine.txt", text);
        play_and_quit(&scratch, "mine.txt --seed 1", key, "turn 1");
        let saved = texts_in(&scratch, &format!("unfinished/{game}"));

        fs::rename(scratch.path("mine.txt"), scratch.path("moved.txt")).unwrap();
        let mut pty = play(&scratch, "");
        press(&mut pty, "\r", "mine.txt is missing. To continue, put it back in");
        assert_eq!([file(&scratch, &format!(".home/unfinished/{game}/file-mine.txt"))], *saved);

        fs::rename(scratch.path("moved.txt"), scratch.path("mine.txt")).unwrap();
        press(&mut pty, "\r", "turn 1");
    }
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
    assert!(texts_in(&scratch, "undone/moonlander").is_empty());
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
    see(&mut play(&scratch, "--edit expert-9"), "cheese");
}
