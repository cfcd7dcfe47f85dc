//! The menu and the game.

use super::{level, start, stats};
use crate::common::{moonlander, outputs, read, run};

fn play(tiles: &[&str], commands: &str) -> String {
    start(&[], level(tiles), &commands.replace("; ", "\n")).0
}

#[test]
fn the_menu() {
    let missing = "\nLevel file could not be found\n\n";
    assert_eq!(run(&["rover"], "START\n\n \t\nSTART nowhere\n"), missing.repeat(2));
    assert_eq!(
        run(&["rover"], "help\nHELP me\nSTATS\nSTARTvesta\nQUIT\nx"),
        "\nNo menu item\n\n".repeat(4)
    );
    assert_eq!(play(&[], "FINISH; STATS"), "\nYou explored 4% of Vesta\n\n\nNo menu item\n\n");
}

#[test]
fn incomplete_commands_cannot_be_performed() {
    let bad = "QUIT; HELP; SCAN; SCAN Shade; MOVE E; MOVE e 1; MOVE E -1; MOVE E +1; WAIT 1.0; STATS 1; WAIT 18446744073709551616";
    assert_eq!(play(&[], bad), "\nCannot perform this command\n\n".repeat(11));
    assert_eq!(play(&[], "WAIT\t18446744073709551615; MOVE  E 00; STATS"), stats(4, 100));
}

#[test]
fn every_pairing_of_flat_and_sloped_tiles() {
    for (here, seen) in [
        (
            "2",
            &[
                ("3", '+'),
                ("2", ' '),
                ("1", '-'),
                ("4,3", '+'),
                ("3,2", '/'),
                ("2,1", '\\'),
                ("1,0", '-'),
                ("3,1", '/'),
            ][..],
        ),
        (
            "2,1",
            &[
                ("3", '+'),
                ("2", ' '),
                ("1", ' '),
                ("0", '-'),
                ("4,3", '+'),
                ("3,2", '/'),
                ("2,1", ' '),
                ("1,0", '\\'),
                ("0,-1", '-'),
                ("3,0", '/'),
            ],
        ),
        ("4,1", &[("2", ' '), ("3,2", ' '), ("5,3", '/'), ("3,0", '\\')]),
    ] {
        for (there, character) in seen {
            let tiles = [format!("plains,{here}"), format!("shaded,{there}")];
            let output = play(&[&tiles[0], &tiles[1]], "SCAN elevation; MOVE E 1; STATS");
            assert!(output.contains(&format!("|H|{character}|")), "{there} from {here}: {output}");
            assert!(
                output.ends_with(&stats(100, if "+-".contains(*character) { 100 } else { 99 }))
            );
        }
    }
}

#[test]
fn scans_wrap_with_north_at_the_top() {
    let sunlit = "| | | | | |\n".repeat(2);
    let tiles = ["shaded,0", "shaded,0", "plains,0", "plains,0", "shaded,0"];
    assert_eq!(play(&tiles, "SCAN shade"), format!("\n{sunlit}| |#|H|#| |\n{sunlit}\n"));
    assert!(play(&tiles, "MOVE N 1; MOVE W 1; SCAN shade").contains("|H| | |\n| | |#|#|#|\n"));
}

#[test]
fn shade_drains_the_battery_and_only_sunlight_charges_it() {
    let tiles = ["plains,0", "shaded,0"];
    assert_eq!(play(&tiles, "MOVE E 11; WAIT 9; STATS"), stats(20, 97));
    assert_eq!(
        play(&tiles, "MOVE E 12; WAIT 2; STATS; WAIT 256; STATS"),
        stats(20, 99) + &stats(20, 100)
    );
    let flat = "MOVE E 1000000000000000000; STATS; MOVE S 2; STATS";
    assert_eq!(play(&tiles, flat), stats(20, 0) + &stats(28, 0));
}

#[test]
fn a_huge_move_ends_on_the_exact_tile() {
    let tiles = ["plains,0", "plains,0", "plains,0", "plains,0", "plains,0", "shaded,0"];
    let after = |steps: &str| play(&tiles, &format!("MOVE E {steps}; SCAN shade"));
    assert_eq!(after("18446744073709551613"), after("3"));
    assert_ne!(after("3"), after("4"));
}

#[test]
fn every_built_in_planet_is_explored_by_its_solution() {
    for name in crate::levels::names("rover") {
        let script =
            format!("START {name}\n{}FINISH\n", read(&format!("tests/solutions/{name}.txt")));
        assert!(run(&["rover"], &script).contains("You explored 100% of"), "{name}");
        assert_eq!(run(&["rover", "--column-first"], &script), run(&["rover"], &script));
    }
}

#[test]
fn a_line_that_is_too_long_is_one_bad_command() {
    let input = format!("{}\nSTART vesta\nSTATS", "HELP ".repeat(20_000));
    let (stdout, stderr) = outputs(moonlander(&["rover"]), input, 0);
    assert_eq!(stdout, format!("\nNo menu item\n\n{}", stats(0, 100)));
    assert!(stderr.contains("line 1: the line is over the limit"));
}
