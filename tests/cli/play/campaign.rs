//! The end of the campaign, and a keyboard that is set to another alphabet.

use super::{play, press, quit};
use crate::support::Scratch;

#[test]
fn the_list_counts_the_wins_of_earlier_days_after_the_ending() {
    let scratch = Scratch::new();
    let mut pty = play(&scratch, "trapdoor");
    press(&mut pty, "wsdddhaajdajaa", "Result: 13 turns, par 11");
    assert_eq!(quit(pty).trim(), "Moonlander trapdoor: 13 turns, par 11");

    let mut pty = play(&scratch, "moonshot");
    press(&mut pty, "hddjwsjta>>wwwwwtadwaswasda", "THE END");
    press(&mut pty, "\r", "NO LIMITS");
    press(&mut pty, "l\x7f", "New puzzle");
    assert_eq!(pty.screen().matches("1/5 won").count(), 2);
    assert_eq!(quit(pty).trim(), "Moonlander moonshot: 17 turns, par 17 *");
}

#[test]
fn a_cyrillic_key_is_answered() {
    let scratch = Scratch::new();
    let mut pty = play(&scratch, "moonwalk");
    press(&mut pty, "ц", "Is your keyboard set to English?");
    press(&mut pty, "w", "turn 1");
    quit(pty);
}
