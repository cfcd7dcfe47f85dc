//! Moonlander's screen: keys in, words out.

use std::thread;
use std::time::Duration;

use super::Place;
use super::view::MoonView;
use super::view::open;
use crate::level_file::Level;
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::ColourMode;
use crate::play::draw::layout::SMALLEST_WINDOW;
use crate::play::shell::screen::Screen;
use crate::play::shell::session::Session;
use crate::play::terminal::keys::Key;

/// Three steps to the cheese and three back, with no tools.
const ERRAND: &str = "4 2\nB 0 0\nc 4 6 q 1 7 4 3\n";

fn level(text: &str) -> Level {
    Level::read("test", text.as_bytes()).unwrap()
}

/// Lets any search end after each key.
fn after(text: &str, keys: &str) -> Session<MoonView> {
    let mut session = open("test", level(text), None);
    wait_for_searches(&mut session);
    for key in keys.chars() {
        session.press(Key::Char(key));
        wait_for_searches(&mut session);
    }
    session
}

fn wait_for_searches(session: &mut Session<MoonView>) {
    while session.wants_ticks() {
        thread::sleep(Duration::from_millis(1));
        session.tick();
    }
}

fn frame(session: &mut Session<MoonView>, colour_mode: ColourMode) -> String {
    let mut canvas = Canvas::new(SMALLEST_WINDOW, colour_mode);
    session.draw(&mut canvas);
    let rows = canvas.cells.chunks(SMALLEST_WINDOW.x);
    rows.flat_map(|row| row.iter().map(|cell| cell.character).chain(['\n'])).collect()
}

#[track_caller]
fn assert_shows(session: &mut Session<MoonView>, phrases: &[&str]) {
    let frame = frame(session, ColourMode::Plain);
    let words = frame.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(words.contains(phrase), "{phrase:?} is not in:\n{frame}");
    }
}

#[track_caller]
fn assert_hides(session: &mut Session<MoonView>, phrases: &[&str]) {
    let frame = frame(session, ColourMode::Plain);
    for phrase in phrases {
        assert!(!frame.contains(phrase), "{phrase:?} is in:\n{frame}");
    }
}

#[test]
fn a_win_is_measured_against_par() {
    assert_shows(&mut after(ERRAND, ""), &["Par 6 turns"]);
    let share_line = |keys| after(ERRAND, keys).close();
    assert_eq!(share_line("dddaaa"), ["Moonlander test: 6 turns, par 6 *"]);
    assert_eq!(share_line("wsdddaaa"), ["Moonlander test: 8 turns, par 6"]);
    assert!(share_line("ddd").is_empty());
    let mut last = open("test", level(&format!("{ERRAND}dddaaa")), Place::of("thin-air"));
    assert!(Place::of("thin-air").unwrap().closing_line().contains("the last level"));
    assert_shows(&mut last, &["6 turns, best known 27 *"]);
}

#[test]
fn a_hint_gives_the_next_move_or_the_turns_to_undo() {
    assert_shows(&mut after(ERRAND, "i"), &["Hint: move right (d). Win in 6.", "|0.0* *"]);
    assert_shows(&mut after(ERRAND, "ddddwi"), &["no win from here. Undo 2 turns."]);
    assert_shows(&mut after("4 2\nB 0 0\nq 1 7 4 3", "di"), &["No earlier win was found either"]);
}

#[test]
fn hints_are_remembered_in_the_recording_but_not_in_the_set_up() {
    let text = after(ERRAND, "iddd").recording().text;
    assert_eq!(level(&text).set_up, level(ERRAND).set_up);
    assert!(after(&text, "aaa").close()[0].ends_with("par 6 * (with hints)"));
}

#[test]
fn aiming_shows_the_way_out() {
    let text = "0 0\nB 1 0\nr 4 8 q 0 9 5 5";
    assert_shows(&mut after(text, "tdw"), &["Way out: row 4, column 7 of the surface", "] @ |"]);
    assert_shows(&mut after(text, "tdwd"), &["blocked by a rock"]);
}

#[test]
fn a_click_walks_as_far_as_the_air_reaches() {
    let text = "0 1\nB 0 0\nq 1 3 0 4";
    for (row, col, phrase) in [(0, 6, "turn 2"), (0, 7, "too far"), (3, 0, "turn 7")] {
        let mut session = after(text, "");
        assert_shows(&mut session, &["|0.0| | |:::|"]);
        session.press(Key::Click(Point { x: 5 + 4 * col, y: 2 + 2 * row }));
        assert_shows(&mut session, &[phrase]);
    }
}

#[test]
fn a_long_game_is_recorded_compactly_and_reads_back() {
    let text = format!("4 2 q 1 7 4 3 {}", "tw1 2 3hsda".repeat(30_000));
    let recorded = open("test", level(&text), None).recording().text;
    assert!(recorded.len() <= text.len() + 1);
    assert!(level(&recorded).commands == level(&text).commands);
}

/// A win of one step, with this ration of pairs and digs.
fn with_ration(ration: &str) -> String {
    format!("4 2\nB {ration}\nc 5 3 q 1 30 4 3\n")
}

#[test]
fn the_panel_lists_only_the_tools_of_the_level() {
    let digging = ["Digs", "dig a hole", "jump"];
    let portals = ["Portal pairs", "open portals"];
    for (ration, shown, hidden) in [
        ("0 0", vec!["move"], [&digging[..], &portals, &["look up", "moonquake"]].concat()),
        ("0 2", vec!["Digs 2 left", "h dig a hole", "j jump", "look up"], portals.to_vec()),
        ("1 0", vec!["Portal pairs 1 left", "t open portals", "look up"], digging.to_vec()),
    ] {
        let mut session = after(&with_ration(ration), "");
        assert_shows(&mut session, &shown);
        assert_hides(&mut session, &hidden);
    }
    let no_limits = ["Portal pairs 8 left", "h dig a hole", "m moonquake"];
    assert_shows(&mut after("4 2 c 5 3 q 1 30 4 3", ""), &no_limits);
}

#[test]
fn a_tool_that_is_missing_or_used_up_is_refused_at_once() {
    for (ration, keys, phrases) in [
        ("0 0", "h", ["This level has no digging.", "turn 0"]),
        ("0 0", "j", ["This level has no digging.", "turn 0"]),
        ("0 0", "t", ["This level has no portals.", "turn 0"]),
        ("0 1", "hdh", ["You have no digs left.", "Digs 0 left"]),
        ("1 0", "tddtt", ["You have no portal pairs left.", "Portal pairs 0 left"]),
    ] {
        let mut session = after(&with_ration(ration), keys);
        assert_shows(&mut session, &phrases);
        assert_hides(&mut session, &["pick a side"]);
    }
}

#[test]
fn the_panel_says_where_the_nearest_portals_lead() {
    let four = "4 2\nB 8 5\nc 5 3 q 1 9 4 3 tw 1 0 0 d tw 2 0 0 d tw 3 0 0 d tw 4 0 0";
    let mut session = after(four, "");
    let listed = ["Portal 2 leads to layer 2", "Portal 4 leads to layer 4", "::: out of reach"];
    assert_shows(&mut session, &listed);
    assert_hides(&mut session, &["Portal 1"]);
    assert_shows(&mut after(four, ">"), &["Portal 1 leads to the surface"]);
    assert_hides(&mut after(&with_ration("1 0"), "tddt"), &["leads to"]);
}

#[test]
fn the_closing_box_gives_the_result_once() {
    let frame = frame(&mut after(ERRAND, "wsdddaaa"), ColourMode::Plain);
    assert!(frame.contains("Result: 8 turns, par 6"), "{frame}");
    assert_eq!(frame.matches("8 turns").count(), 1, "{frame}");
}

#[test]
fn a_last_turn_onto_a_hole_offers_no_jump() {
    let text = "4 2\nB 0 1\nc 4 4 q 1 3 4 5";
    assert_shows(&mut after(text, "hdd"), &["On a hole: j jumps down."]);
    assert_shows(&mut after(text, "ahaa"), &["At the lander. Delivered 1 cheese. You won!"]);
    assert_shows(&mut after(text, "dhdd"), &["You took a step. You ran out of oxygen"]);
}

#[test]
fn shading_shows_in_any_colours_and_leaves_cheese_whole() {
    let mut session = after("0 1\nB 0 0\nc 0 5 c 0 8 q 1 3 0 4", "");
    assert_shows(&mut session, &["|0.0|<(]| |::::<(]::::|", "::: out of reach"]);
    for colour_mode in [ColourMode::Colours16, ColourMode::Colours256, ColourMode::TrueColour] {
        let frame = frame(&mut session, colour_mode);
        // The bottom row of tiles, all ten of them.
        assert!(frame.lines().nth(21).unwrap().contains(&":".repeat(40)), "{frame}");
    }
    assert_hides(&mut after(&with_ration("0 0"), ""), &[":::"]);
}
