//! Opening files that were written by hand.

use super::{play, press, quit, see};
use crate::common::read;
use crate::level_files::map;
use crate::support::Scratch;

#[test]
fn a_file_opens_its_own_game() {
    for (text, shown) in [
        (read("levels/moonlander/picnic.txt"), "MOONLANDER"),
        (read("levels/rover/vesta.txt"), "ROVER256"),
        ("START vesta\nSTATS\nFINISH\n".to_owned(), "ROVER256"),
        (map(), "ROBOTS"),
        (".\nq\n--seed 1 --level 1\n".to_owned(), "ROBOTS"),
    ] {
        let scratch = Scratch::new();
        scratch.write("it.txt", text);
        let pty = play(&scratch, "it.txt");
        assert!(pty.screen().to_uppercase().contains(shown), "{}", pty.screen());
        quit(pty);
    }
}

#[test]
fn a_file_that_fits_two_games_opens_in_the_one_that_is_named() {
    for (args, text, shown) in [
        ("rover it.txt", "START vesta\n1 2\n[tiles]\nSCAN shade\n", "ROVER256"),
        ("robots it.txt --seed 1", "wasd", "ROBOTS"),
        ("it.txt --seed 1", "wasd", "ROBOTS"),
        ("robots it.txt --seed 1", "t\nq\n1 2\nSTART again\n", "ROBOTS"),
    ] {
        let scratch = Scratch::new();
        scratch.write("it.txt", text);
        let pty = play(&scratch, args);
        assert!(pty.screen().contains(shown), "{}", pty.screen());
        quit(pty);
    }
}

#[test]
fn warnings_are_shown_one_for_each_key() {
    let scratch = Scratch::new();
    scratch.write("it.txt", "# mine\n4 4\nc 12 1\nC 1 1\nq\n1\n20\n0 0\n");
    for args in ["it.txt", "--edit it.txt"] {
        let mut pty = play(&scratch, args);
        see(&mut pty, "line 3: \"c 12 1\" is refused");
        press(&mut pty, "d", "line 4: \"C 1 1\" is skipped: expected c");
        quit(pty);
    }
}
