//! The editor without a terminal: bytes in, frames and files out.

use std::{env, fs, process, thread};

use super::*;
use crate::levels::MOONLANDER;
use crate::moonlander::Command;
use crate::play::draw::colour::ColourMode;
use crate::play::draw::layout::SMALLEST_WINDOW;
use crate::play::terminal::keys::KeyDecoder;
use crate::solve;

fn frame(editor: &mut Editor) -> String {
    let mut canvas = Canvas::new(SMALLEST_WINDOW, ColourMode::Plain);
    editor.draw(&mut canvas);
    canvas.cells.iter().map(|cell| cell.character).collect()
}

/// With a tick after each key, which must change nothing.
fn press(editor: &mut Editor, bytes: &str) -> String {
    for key in KeyDecoder::default().feed(bytes.as_bytes()) {
        frame(editor);
        editor.press(key);
        editor.press(Key::Tick);
    }
    frame(editor)
}

fn read(text: &str) -> Level {
    Level::read("test", text.as_bytes()).unwrap()
}

#[test]
fn every_built_in_level_opens_as_it_is() {
    for level in MOONLANDER {
        let start = read(level.text).start;
        let again = read(&Draft::of(&start).text()).start;
        assert!(Position::all().all(|tile| start.board.at(tile) == again.board.at(tile)));
        assert_eq!(
            (start.player, start.target, start.supplies, start.ration),
            (again.player, again.target, again.supplies, again.ration)
        );
    }
}

#[test]
fn a_fast_drag_has_no_gaps_and_is_one_undo_step() {
    let mut editor = Editor::new(Rc::default());
    press(&mut editor, "2\x1b[<0;6;3M\x1b[<32;14;3M\x1b[<32;22;7M");
    let drawn = "4 4\nr 0 0\nr 0 1\nr 0 2\nr 1 3\nr 2 4\nq\n1\n20\n5 4\n";
    assert_eq!(editor.now.draft.text(), drawn);
    press(&mut editor, "u");
    assert_eq!(editor.exit_message(), None);
    press(&mut editor, "U");
    assert_eq!(editor.now.draft.text(), drawn);
}

#[test]
fn the_ration_is_set_and_lifted() {
    let mut editor = Editor::new(Rc::default());
    assert!(press(&mut editor, "P1\rH0\rHx\r").contains("A ration must be"));
    assert!(editor.exit_message().unwrap().contains("echo '4 4  B 1 0  q  1  20  5 4'"));
    press(&mut editor, "P-\rH-\r");
    assert_eq!(editor.now.draft.text(), "4 4\nq\n1\n20\n5 4\n");
}

#[test]
fn par_follows_the_draft_and_says_only_what_is_proved() {
    let mut editor = Editor::new(Rc::default());
    for (bytes, par) in [("P0\rH0\r", "cannot be won"), (" ", "2 turns")] {
        press(&mut editor, bytes);
        while editor.is_animating() {
            thread::yield_now();
        }
        assert!(frame(&mut editor).contains(par), "{par}");
    }
    let words = |win| panel::par_words(&solve::Answer { win, at_least: Some(1) }, false);
    assert_eq!(words(Some(vec![Command::Jump; 3])), "best known 3");
    assert_eq!(words(None), "not known");
}

#[test]
fn a_file_is_replaced_unasked_only_while_it_holds_just_our_level() {
    let path = env::temp_dir().join(format!("moonlander-editor-{}.txt", process::id()));
    let level = "4 4\nR 0 0 0 1\nq\n1\n20\n5 4\n";
    for (held, asks) in [(level.to_owned(), false), (format!("{level}w\n"), true)] {
        fs::write(&path, &held).unwrap();
        let mut editor =
            Editor::open(Rc::default(), "it", &read(&held), Origin::File(path.clone()));
        assert_eq!(press(&mut editor, " f\r").contains("Overwrite it?"), asks);
        assert_eq!(fs::read_to_string(&path).unwrap() == held, asks);
        press(&mut editor, "y");
        assert_eq!(fs::read_to_string(&path).unwrap(), "4 4\nc 4 5\nr 0 0\nr 0 1\nq\n1\n20\n5 4\n");
        fs::write(&path, "changed").unwrap();
        assert!(press(&mut editor, "f\r").contains("Overwrite it?"));
        assert!(press(&mut editor, "nfx").contains("Save as: x_"));
    }
    fs::remove_file(path).unwrap();
}
