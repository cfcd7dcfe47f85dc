//! The end of the campaign, and a keyboard that is set to another alphabet.

use super::{play, press, quit};
use crate::support::Scratch;

#[test]
fn the_ending_counts_the_wins_of_earlier_days() {
    let scratch = Scratch::new();
    let mut pty = play(&scratch, "trapdoor");
    press(&mut pty, "wsdddhaajdajaa", "Won in 13 turns: 2 over par.");
    assert_eq!(quit(pty).trim(), "Moonlander trapdoor: 13 turns, par 11");

    let mut pty = play(&scratch, "moonshot");
    press(&mut pty, "hddjwsjta>>wwwwwtadwaswasda", "n fly home");
    press(&mut pty, "n", "You have won 2 of the 35 levels, 1 at par.");
    press(&mut pty, "\r", "NO LIMITS");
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
