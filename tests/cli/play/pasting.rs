//! Only typed keys are keys.

use super::{file, play, press, quit};
use crate::support::Scratch;

const IGNORED: &str = "Pasted text is ignored here.";

fn pasted(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

#[test]
fn a_paste_is_never_played() {
    let sentence = pasted(&"sad words\r\x1b[B\x1a quit".repeat(20));
    for (args, key, shown) in [
        ("picnic", "s", "turn 1"),
        ("vesta", "d", "turn 1"),
        ("robots 1 --seed 1", "t", "turn 1"),
        ("", "s", "> Rover256"),
    ] {
        let scratch = Scratch::new();
        let mut pty = play(&scratch, args);
        press(&mut pty, &sentence, IGNORED);
        press(&mut pty, key, shown);
        quit(pty);
    }
}

#[test]
fn a_paste_that_never_ends_does_not_hold_the_keys() {
    let scratch = Scratch::new();
    let mut pty = play(&scratch, "picnic");
    press(&mut pty, "\x1b[200~sssq", IGNORED);
    press(&mut pty, "s", "turn 1");
}

#[test]
fn a_paste_fills_in_an_answer_but_confirms_nothing() {
    let scratch = Scratch::new();
    scratch.write("mine.txt", "old");
    let mut pty = play(&scratch, "--edit first-steps");
    press(&mut pty, &format!("f{}t", pasted("mine.tx\ry\r")), "Save as: mine.txt_");
    press(&mut pty, "\r", "Overwrite it?");
    press(&mut pty, &pasted("y"), IGNORED);
    press(&mut pty, "n", "Pick a brush");
    assert_eq!(file(&scratch, "mine.txt"), "old");
}
