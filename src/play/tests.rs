//! The screens without a terminal: bytes in, frame out.

mod campaign;
mod editor;
mod saves;
mod unused_keys;

use super::catalogue::Catalogue;
use super::choice::{Choice, GameId, List};
use super::draw::canvas::Point;
use super::draw::colour::ColourMode;
use super::draw::layout::SMALLEST_WINDOW;
use super::stack::Stack;
use super::terminal::keys::{Key, KeyDecoder};
use crate::levels::Level;
use crate::names::MoonLevel;
use crate::random::Random;

fn level(title: GameId, name: &str) -> Choice {
    title.level(name.as_ref()).unwrap()
}

fn moon_level(text: &'static str) -> Choice {
    Choice::Moonlander(MoonLevel::BuiltIn(Box::leak(Box::new(Level {
        name: "test",
        about: "",
        text,
        par: None,
        is_proved: false,
        solution: None,
    }))))
}

fn text(stack: &mut Stack, size: Point, colour_mode: ColourMode) -> String {
    let cells = stack.frame(size, colour_mode).cells;
    cells
        .chunks(size.x)
        .flat_map(|row| row.iter().map(|cell| cell.character).chain(['\n']))
        .collect()
}

fn stack_after(choice: Choice, bytes: &str) -> Stack {
    let mut stack =
        Stack::new(Catalogue { seed: Some(3), ..Catalogue::default() }, choice).unwrap();
    let mut decoder = KeyDecoder::default();
    for key in decoder.feed(bytes.as_bytes()).into_iter().chain(decoder.time_out()) {
        stack.frame(SMALLEST_WINDOW, ColourMode::Plain);
        stack.press(key);
    }
    stack
}

fn after(choice: Choice, bytes: &str) -> String {
    text(&mut stack_after(choice, bytes), SMALLEST_WINDOW, ColourMode::Plain)
}

#[track_caller]
fn assert_shows(choice: &Choice, cases: &[(&str, &[&str])]) {
    for (bytes, phrases) in cases {
        let frame = after(choice.clone(), bytes);
        let words = frame.split_whitespace().collect::<Vec<_>>().join(" ");
        for phrase in *phrases {
            assert!(words.contains(phrase), "{phrase:?} after {bytes:?} is not in:\n{frame}");
        }
    }
}

/// A click on a tile of the smallest board.
fn click(row: usize, col: usize) -> String {
    format!("\x1b[<0;{};{}M", 6 + 4 * col, 3 + 2 * row)
}

#[test]
fn menus_lead_to_levels_and_back() {
    assert_shows(
        &Choice::List(List::Games),
        &[
            ("\x1b[B", &["> Rover256"]),
            ("\rwww\rs\r", &["MOONLANDER picnic", "turn 0"]),
            ("\rwww\rs\rl\x7f\r", &["> picnic", "par 8"]),
            ("\rwww\rse", &["3 cheese"]),
            ("s\r\rl", &["> vesta"]),
            ("w\r\x1b", &["> Robots"]),
            ("\rw\r", &["EDITOR level"]),
        ],
    );
}

#[test]
fn moonlander_says_what_happened_or_why_not() {
    assert_shows(
        &moon_level("0 0 c 5 6 r 4 5 q 1 9 5 5"),
        &[
            (
                "",
                &["|/|\\| . |", "|0.0|<(]|", "9.00 / 9.00", "0 held, 0/1 delivered", "the surface"],
            ),
            ("\x1bOC", &["You picked up cheese.", "1 held", "8.00 / 9.00"]),
            ("w", &["a rock is in the way", "turn 0"]),
            ("j", &["only when you stand on a hole"]),
            ("haaj", &["You jumped to layer 1.", "Depth layer 1"]),
            ("m", &["Moonquake!", "LEAKING 1.20 a move"]),
            (">>", &["Depth 0, LOOKING at 2", "turn 0"]),
            ("h\x1b", &["Bring 1 cheese", "turn 0"]),
            ("?", &["THE GOAL", "Press any key"]),
            (&click(6, 5), &["You took a step."]),
        ],
    );
}

#[test]
fn a_portal_is_aimed_with_keys_or_a_click_on_any_layer() {
    assert_shows(
        &moon_level("0 0 r 1 1 q 1 9 5 5"),
        &[
            ("td", &["| + |0.0[ O ] + |"]),
            ("td\r", &["That tile is for the first portal", "turn 0"]),
            ("tdw>>\r", &["|0.0|~1~|", "Portal 1 leads to layer 2"]),
            (&format!("td>{}", click(1, 1)), &["a rock is in the way", "turn 0"]),
            (&format!("td>{}d", click(8, 2)), &["Through a portal to layer 1.", "8 | | |~1~|0.0|"]),
        ],
    );
}

#[test]
fn undo_redo_and_restart() {
    assert_shows(
        &moon_level("0 0 q 1 9 5 5"),
        &[
            ("ddu", &["8.00 / 9.00"]),
            ("dduuU", &["8.00 / 9.00"]),
            ("ddr", &["9.00 / 9.00", "turn 0"]),
            ("dduwU", &["nothing to redo"]),
            ("u", &["nothing to undo"]),
        ],
    );
}

#[test]
fn an_ending_offers_the_next_level_another_try_or_undo() {
    assert_shows(
        &level(GameId::Moonlander, "first-steps"),
        &[
            ("dddaaaad", &["Y O U W I N", "n next level r try again u undo", "turn 7"]),
            ("dddaaaan", &["picnic", "turn 0"]),
            ("dwswswswsw", &["G A M E O V E R", "ran out of oxygen"]),
            ("dwswswswswu", &["1.00 / 10.00"]),
            ("dwswswswsw\r", &["first-steps", "turn 0"]),
        ],
    );
}

#[test]
fn a_recorded_game_resumes_at_its_end_and_undo_steps_back() {
    assert_shows(
        &moon_level("0 0 q 1 9 9 8\nw x s s q w"),
        &[
            ("", &["line 2: \"w x s s q w\" holds something that is not a command"]),
            ("x", &["Resumed. Not there: the edge", "7.00 / 9.00"]),
            ("uu", &["8.00 / 9.00"]),
        ],
    );
}

#[test]
fn the_editor_draws_a_level_and_tries_it() {
    assert_shows(
        &Choice::Editor(None),
        &[
            (" 2d ", &["|/|\\|<(][^^^]", "not saved"]),
            (&format!("3{}4{}", click(0, 0), click(0, 1)), &["0 |/|\\[0.0]"]),
            ("a ", &["The lander is there"]),
            (" 5 u", &["[<(]]"]),
            ("t3\ro7.55\x7f\r", &["3 cheese", "7.50 oxygen"]),
            ("t-1\r", &["must be a whole number", "1 cheese"]),
            ("oinf\r", &["must be a number", "20.00 oxygen"]),
            ("fq", &["Save as: q_"]),
            (" pdw", &["You won!"]),
            (" pdwl", &["EDITOR level", "[<(]]"]),
        ],
    );
}

#[test]
fn the_rover_sees_only_what_it_has_explored() {
    let vesta = level(GameId::Rover, "vesta");
    assert_shows(
        &vesta,
        &[
            ("", &[". . 0H . .", "Explored 0%"]),
            (" ", &["0 0 0H 0 0 .", "Explored 14%"]),
            ("ddd ", &["0H 1/ 1+"]),
            ("wwddddd", &["A cliff rises there"]),
            ("sss", &["#0H", "Battery 99/100"]),
            ("sssw.", &["Battery 100/100"]),
        ],
    );
    assert_shows(
        &level(GameId::Rover, "eclipse"),
        &[(&format!("sss{} ", "ad".repeat(60)), &["Stranded", "G A M E O V E R"])],
    );
}

#[test]
fn a_step_into_a_robots_reach_must_be_confirmed_with_another_key() {
    assert_shows(
        &Choice::RobotsLevel(25),
        &[
            (".", &["@r.", "level 25 robots 22 score 30"]),
            ("......", &["Press y", "turn 1"]),
            ("..u.y", &["nothing to confirm", "turn 1"]),
            ("..y", &["Killed by a robot on level 25.", "G A M E O V E R"]),
        ],
    );
}

#[test]
fn larger_windows_get_larger_sprites_and_a_small_one_says_what_it_needs() {
    let mut stack = stack_after(level(GameId::Moonlander, "picnic"), "");
    let pixels = |stack: &mut Stack, x, y| {
        text(stack, Point { x, y }, ColourMode::TrueColour).matches('▄').count()
    };
    assert!(pixels(&mut stack, 80, 24) < pixels(&mut stack, 100, 34));
    assert!(pixels(&mut stack, 100, 34) < pixels(&mut stack, 160, 50));
    assert!(text(&mut stack, Point { x: 79, y: 24 }, ColourMode::Plain).contains("Needs 80 x 24"));
}

#[test]
fn random_keys_at_any_size_never_panic_and_plain_frames_are_ascii() {
    let keys: Vec<char> = "wasdwasdwasd  hjtm<>.uUrn?12345op\r".chars().collect();
    for seed in 0..15 {
        let mut random = Random::new(seed);
        let choices = [
            level(GameId::Moonlander, "islands"),
            level(GameId::Rover, "eclipse"),
            Choice::RobotsLevel(3),
            Choice::Editor(None),
            Choice::List(List::Games),
        ];
        let mut stack = stack_after(choices[seed as usize % choices.len()].clone(), "");
        for _ in 0..60 {
            let size = Point {
                x: random.pick([1, 80, 81, 99, 143, 160]),
                y: random.pick([1, 24, 25, 35, 45, 50]),
            };
            let colour_mode = random.pick([ColourMode::Ascii, ColourMode::Colours256]);
            assert!(
                text(&mut stack, size, colour_mode).is_ascii() || colour_mode != ColourMode::Ascii
            );
            let typed = Key::Char(keys[random.below(keys.len())]);
            let place = Point { x: random.below(170), y: random.below(60) };
            stack.press(random.pick([typed, typed, typed, Key::Enter, Key::Click(place)]));
        }
    }
}
