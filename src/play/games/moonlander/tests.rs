//! Moonlander's screen: keys in, words out.

use std::thread;

use super::view::MoonView;
use super::view::open;
use super::{LevelInfo, open_with_info};
use crate::moonlander::level::Level;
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
    let mut session = open("test", level(text));
    for key in [Key::Tick].into_iter().chain(keys.chars().map(Key::Char)) {
        session.press(key);
        while session.is_animating() {
            thread::yield_now();
            session.press(Key::Tick);
        }
    }
    session
}

#[track_caller]
fn assert_shows(session: &mut Session<MoonView>, phrases: &[&str]) {
    let mut canvas = Canvas::new(SMALLEST_WINDOW, ColourMode::Plain);
    session.draw(&mut canvas);
    let rows = canvas.cells.chunks(SMALLEST_WINDOW.x);
    let frame: String =
        rows.flat_map(|row| row.iter().map(|cell| cell.character).chain(['\n'])).collect();
    let words = frame.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(words.contains(phrase), "{phrase:?} is not in:\n{frame}");
    }
}

#[test]
fn a_win_is_measured_against_par() {
    assert_shows(&mut after(ERRAND, ""), &["Par 6 turns", "0 pairs, 0 digs"]);
    let share_line = |keys| after(ERRAND, keys).exit_message();
    assert_eq!(share_line("dddaaa").unwrap(), "Moonlander test: 6 turns, par 6 *\n");
    assert_eq!(share_line("wsdddaaa").unwrap(), "Moonlander test: 8 turns, par 6\n");
    assert_eq!(share_line("ddd"), None);
    let info = LevelInfo { par: Some(7), is_proved: false, is_last: true };
    let mut last = open_with_info("test", level(&format!("{ERRAND}dddaaa")), info);
    assert_shows(&mut last, &["1 under best known", "the last level"]);
}

#[test]
fn a_hint_gives_the_next_move_or_the_turns_to_undo() {
    assert_shows(&mut after(ERRAND, "i"), &["Hint: move right (d). Win in 6.", "|0.0* *"]);
    assert_shows(&mut after(ERRAND, "ddddwi"), &["no win from here. Undo 2 turns."]);
    assert_shows(&mut after("4 2\nB 0 0\nq 1 7 4 3", "di"), &["even from its start"]);
}

#[test]
fn hints_are_remembered_in_the_recording_but_not_in_the_set_up() {
    let text = after(ERRAND, "iddd").recording().unwrap().text;
    assert_eq!(level(&text).set_up, level(ERRAND).set_up);
    assert!(after(&text, "aaa").exit_message().unwrap().ends_with("par 6 * (with hints)\n"));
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
    let info = LevelInfo { par: Some(1), ..LevelInfo::default() };
    let recorded = open_with_info("test", level(&text), info).recording().unwrap().text;
    assert!(recorded.len() <= text.len() + 1);
    assert!(level(&recorded).commands == level(&text).commands);
}
