//! No game is lost, and progress is remembered.

use std::fs;

use super::{file, output, play, press, quit, saved_games, saves, see, start};
use crate::common::{read, run};
use crate::support::{MOONLANDER, Scratch};

const LEVEL: &str = "0 0\nq\n9\n999999\n5 5\n";

fn wins(scratch: &Scratch, name: &str) -> bool {
    run(&[], file(scratch, name)).ends_with("you won!\n")
}

#[test]
fn a_restart_or_an_undone_win_is_a_further_game() {
    for keys in ["rd", "uu"] {
        let scratch = Scratch::new();
        let mut pty = play(&scratch, "first-steps --record w.in");
        press(&mut pty, "dddaaaa", "You won!");
        press(&mut pty, keys, if keys == "rd" { "turn 1" } else { "turn 5" });
        assert!(quit(pty).contains("< w-2.in"));
        assert!(wins(&scratch, "w.in") && !wins(&scratch, "w-2.in"));
    }
}

#[test]
fn a_resumed_file_survives_a_restart_and_keeps_what_follows_its_q() {
    let scratch = Scratch::new();
    for (ending, keys, shown) in [("d\nd\n", "r", "turn 0"), ("d\nq\nmy notes\n", "d", "turn 2")] {
        let game = format!("{LEVEL}{ending}");
        scratch.write("g.in", &game);
        let mut pty = play(&scratch, "g.in --record g.in");
        press(&mut pty, keys, shown);
        quit(pty);
        assert_eq!(file(&scratch, "g.in"), game);
    }
    assert_eq!(file(&scratch, "g-2.in"), format!("{LEVEL}d\nd\n"));
}

#[test]
fn a_recording_that_is_deleted_or_overwritten_is_written_again() {
    let scratch = Scratch::new();
    for (name, other, written) in [("a.in", None, "a.in"), ("b.in", Some("mine"), "b-2.in")] {
        let mut pty = play(&scratch, &format!("first-steps --record {name}"));
        press(&mut pty, "d", "turn 1");
        fs::remove_file(scratch.path(name)).unwrap();
        other.map(|text| scratch.write(name, text));
        assert!(quit(pty).contains(&format!("< {written}")));
        assert!(file(&scratch, written).ends_with("\nd\n"));
    }
    assert_eq!(file(&scratch, "b.in"), "mine");
}

#[test]
fn two_copies_on_one_file_both_keep_their_games() {
    for _ in 0..5 {
        let scratch = Scratch::new();
        scratch.write("g.in", LEVEL);
        let mut both = [0, 1].map(|_| play(&scratch, "g.in --record g.in"));
        both.iter_mut().zip(["w", "s"]).for_each(|(pty, key)| pty.send(key));
        both.iter_mut().for_each(|pty| see(pty, "turn 1"));
        let mut games =
            both.map(quit).map(|said| file(&scratch, said.trim().rsplit(' ').next().unwrap()));
        games.sort();
        assert_eq!(games, ["s", "w"].map(|key| format!("{LEVEL}{key}\n")));
    }
}

#[test]
fn a_limit_on_file_size_is_a_message_and_the_game_goes_on() {
    let scratch = Scratch::new();
    let script = "ulimit -f 0; exec \"$0\" play first-steps --record w.in";
    let mut pty = start(&scratch, &["sh", "-c", script, MOONLANDER]);
    see(&mut pty, "cannot record to w.in");
    press(&mut pty, "dd", "turn 2");
    pty.send("q");
    assert_eq!(pty.finish().code(), Some(2));
    assert!(pty.is_in_first_mode());
}

#[test]
fn a_long_game_is_written_when_it_is_left_and_can_be_opened_again() {
    let scratch = Scratch::new();
    scratch.write("g.in", format!("{LEVEL}{}", "ad".repeat(60_000)));
    let mut pty = play(&scratch, "g.in --record g.in");
    press(&mut pty, "wwu", "Undone");
    quit(pty);
    assert!(file(&scratch, "g.in").len() < 130_000);
    see(&mut play(&scratch, "g.in"), "turn 120001");
}

#[test]
fn an_unfinished_game_of_each_kind_is_there_next_time() {
    let scratch = Scratch::new();
    for (game, level, keys) in
        [("moonlander", "picnic", "ss"), ("rover", "vesta", "dd"), ("robots", "1 --seed 7", "ww")]
    {
        let mut pty = play(&scratch, &format!("{game} {level}"));
        press(&mut pty, keys, "turn 2");
        quit(pty);
        let mut pty = play(&scratch, "");
        see(&mut pty, "> Continue");
        press(&mut pty, "\r", "turn 2");
    }
    see(&mut play(&scratch, "picnic"), "turn 2");
    press(&mut play(&scratch, "rover"), "\r", "turn 2");
}

#[test]
fn the_best_win_is_kept_and_listed() {
    let scratch = Scratch::new();
    let mut pty = play(&scratch, "first-steps");
    press(&mut pty, "dddaaaa", "You won!");
    press(&mut pty, "rdadddaaaa", "turn 9");
    press(&mut pty, "l", "7 / par  4");
    assert!(pty.screen().contains("> first-steps"));
    press(&mut pty, "\x1b", "1/9 won");
    let mut pty = saved_games(&scratch, 0);
    see(&mut pty, "best    7 turns  won");
    press(&mut pty, "s\r", "Result: 9 turns");
}

#[test]
fn a_damaged_save_is_set_aside_and_named() {
    for (good, bad) in [("turns: 2", "turns: two"), ("turns: 2", "turns: 3")] {
        let scratch = Scratch::new();
        press(&mut play(&scratch, "picnic"), "ss", "turn 2");
        let (path, text) = saves(&scratch).remove(0);
        fs::write(&path, text.replace(good, bad)).unwrap();
        let mut pty = play(&scratch, "picnic");
        see(&mut pty, "set aside: saves/");
        see(&mut pty, "turn 0");
        assert!(fs::read_to_string(path.replace(".txt", ".damaged")).unwrap().contains(bad));
    }
}

#[test]
fn with_no_writable_folder_it_says_so_once_and_plays_on() {
    let scratch = Scratch::new();
    scratch.write(".home", "a file is in the way");
    let mut pty = play(&scratch, "first-steps");
    press(&mut pty, "d", "Progress cannot be saved");
    press(&mut pty, "ddaaaa", "You won!");
    assert_eq!(output(&pty).matches("Progress").count(), 1);
}

#[test]
fn recordings_of_rover_and_robots_resume() {
    let scratch = Scratch::new();
    for (game, level, keys) in [("rover", "vesta", "dd"), ("robots", "1", "aa")] {
        let mut pty = play(&scratch, &format!("{game} {level} --seed 7 --record {game}.in"));
        press(&mut pty, keys, "turn 2");
        quit(pty);
        let mut pty = play(&scratch, &format!("{game} {game}.in --record {game}.in"));
        press(&mut pty, "w", "turn 3");
        assert!(quit(pty).contains(&format!("< {game}.in")));
    }
    for name in ["rover.in", "robots.in"] {
        scratch.write(name, read(&format!("tests/fixtures/release-1/{name}")));
    }
    see(&mut play(&scratch, "rover rover.in"), "23%");
    see(&mut play(&scratch, "robots robots.in --seed 7 --level 3"), "Resumed");
    let mut seedless = start(&scratch, &[MOONLANDER, "play", "robots", "robots.in"]);
    assert_eq!(seedless.finish().code(), Some(2));
    assert!(output(&seedless).contains("--seed"));
}

#[test]
fn a_replay_shows_each_turn_and_changes_nothing() {
    let scratch = Scratch::new();
    let game = read("levels/moonlander/first-steps.txt") + "d\nd\nd\n";
    scratch.write("g.in", &game);
    let mut pty = play(&scratch, "g.in --watch --record g.in");
    see(&mut pty, "Replay: You picked up cheese.");
    press(&mut pty, "v", "A replay.");
    quit(pty);
    assert_eq!(file(&scratch, "g.in"), game);
}

#[test]
fn puzzles_planets_and_the_editor_open_by_name() {
    let scratch = Scratch::new();
    for (args, shown) in
        [("easy-1", "easy-1"), ("planet-7", "Planet 7"), ("--edit picnic", "3 cheese")]
    {
        see(&mut play(&scratch, args), shown);
    }
}

#[test]
fn an_edited_level_is_kept_listed_and_edited_again() {
    let scratch = Scratch::new();
    let mut pty = play(&scratch, "--edit first-steps");
    press(&mut pty, "o12\r", "12.00 oxygen");
    press(&mut pty, "lww\r", "> my-first-steps");
    press(&mut pty, "eo13\r", "13.00 oxygen");
    press(&mut pty, "l\r", "13.00 / 13.00");
    assert_eq!(fs::read_dir(scratch.path(".home/levels")).unwrap().count(), 1);
}

#[test]
fn the_editor_keeps_a_levels_title_and_comments() {
    let scratch = Scratch::new();
    let written = "My maze\n0 0 # the lander\nq\n9\n20 # enough?\n5 5\n";
    fs::create_dir_all(scratch.path(".home/levels")).unwrap();
    for (name, path) in [("my-maze", ".home/levels/my-maze.txt"), ("mine.txt", "mine.txt")] {
        scratch.write(path, written);
        let mut pty = play(&scratch, &format!("--edit {name}"));
        press(&mut pty, "o12\r", "12.00 oxygen");
        if name == path {
            press(&mut pty, "f\r", "Saved as mine.txt");
        }
        assert_eq!(file(&scratch, path), written.replace("20", "12"));
    }
}

#[test]
fn a_hint_marks_the_win_even_after_a_break() {
    let scratch = Scratch::new();
    let mut pty = play(&scratch, "first-steps");
    press(&mut pty, "d", "turn 1");
    pty.send("i");
    pty.read_until(|_| saves(&scratch).iter().any(|(_, text)| text.contains("\nH\n")));
    quit(pty);
    let mut pty = play(&scratch, "first-steps");
    press(&mut pty, "ddaaaa", "with hints");
    press(&mut pty, "l", "?7 / par");
}
