//! The editor without a terminal: bytes in, frames and files out.

use std::time::Duration;
use std::{env, fs, process, thread};

use super::*;

/// With a tick after each key, which must change nothing.
fn press(stack: &mut Stack, bytes: &str) -> String {
    for key in KeyDecoder::default().feed(bytes.as_bytes()) {
        stack.frame(SMALLEST_WINDOW, ColourMode::Plain);
        stack.press(key);
        stack.tick();
    }
    text(stack, SMALLEST_WINDOW, ColourMode::Plain)
}

/// With no data folder, a level that was changed is printed on quitting, on one line.
fn level_after(bytes: &str) -> Option<String> {
    let mut stack = stack_after(Choice::Editor(None), "");
    press(&mut stack, bytes);
    stack.finish().0.split('\'').nth(1).map(String::from)
}

#[test]
fn a_fast_drag_has_no_gaps_and_is_one_undo_step() {
    let drag = "2\x1b[<0;6;3M\x1b[<32;14;3M\x1b[<32;22;7M";
    let drawn = "4 4  r 0 0  r 0 1  r 0 2  r 1 3  r 2 4  q  1  20  5 4";
    for (then, level) in [("", Some(drawn)), ("u", None), ("uU", Some(drawn))] {
        assert_eq!(level_after(&format!("{drag}{then}")).as_deref(), level);
    }
}

#[test]
fn beginning_another_level_loses_nothing() {
    assert_eq!(level_after(" r").unwrap(), "4 4  c 4 5  q  1  20  5 4");
    assert_shows(&Choice::Editor(None), &[(" r", &["|/|\\[ . ]"]), (" rl", &["[<(]]"])]);
}

#[test]
fn the_ration_is_set_and_lifted() {
    assert_shows(&Choice::Editor(None), &[("Hx\r", &["A ration must be"])]);
    assert_eq!(level_after("P1\rH0\rHx\r").unwrap(), "4 4  B 1 0  q  1  20  5 4");
    assert_eq!(level_after("P1\rH0\rP-\rH-\r"), None);
}

#[test]
fn par_follows_the_draft() {
    let mut stack = stack_after(Choice::Editor(None), "");
    for (bytes, par) in [("P0\rH0\r", "cannot be won"), (" ", "2 turns")] {
        let mut frame = press(&mut stack, bytes);
        while stack.wants_ticks {
            thread::sleep(Duration::from_millis(1));
            frame = press(&mut stack, "");
        }
        assert!(frame.contains(par), "{par}");
    }
}

#[test]
fn a_file_is_replaced_unasked_only_while_it_holds_just_our_level() {
    let path = env::temp_dir().join(format!("moonlander-editor-{}.txt", process::id()));
    let level = "# My maze\n4 4 # the lander\nR 0 0 0 1\nq\n1\n20\n5 4\n";
    for (held, asks) in [(level.to_owned(), false), (format!("{level}w\n"), true)] {
        fs::write(&path, &held).unwrap();
        let file = MoonLevel::File(path.clone());
        let mut stack = stack_after(Choice::Editor(Some(file)), "");
        assert_eq!(press(&mut stack, " f\r").contains("Overwrite it?"), asks);
        assert_eq!(fs::read_to_string(&path).unwrap() == held, asks);
        press(&mut stack, "y");
        assert_eq!(fs::read_to_string(&path).unwrap(), level.replace("q", "c 4 5\nq"));
        fs::write(&path, "changed").unwrap();
        assert!(press(&mut stack, "f\r").contains("Overwrite it?"));
        assert!(press(&mut stack, "nfx").contains("Save as: x_"));
    }
    fs::remove_file(path).unwrap();
}
