//! Each substage and the edges of its rules. Expected values are worked out from the rules.

use crate::common::run;

const WON: &str = "Congratulations, you won!\n";
const LOST: &str = "Sorry, you ran out of oxygen and lost!\n";

fn play(input: &str) -> String {
    run(&[], input)
}

/// The last board in short: its tiles that are not empty, then its figures, then what follows.
fn ending(input: &str) -> String {
    let output = play(input);
    let lines: Vec<_> = output[output.rfind("|       C S").unwrap()..].lines().collect();
    let mut words = Vec::new();
    for (row, col) in (0..100).map(|tile| (tile / 10, tile % 10)) {
        let glyph = &lines[2 + 2 * row][4 * col + 1..][..3];
        if glyph != "   " {
            words.push(format!("{row}{col}{glyph}"));
        }
    }
    let cheese: Vec<_> = lines[22].split_whitespace().collect();
    let oxygen: Vec<_> = lines[23].split_whitespace().collect();
    let rate = oxygen[5].parse::<f64>().unwrap();
    words.push(format!("| {}+{} {}@{rate}", cheese[2], cheese[5], oxygen[1]));
    words.extend(lines.get(25).map(|line| line.split([',', ' ']).next().unwrap().to_owned()));
    words.join(" ")
}

#[track_caller]
fn assert_endings(setup: &str, cases: &[(&str, &str)]) {
    for (commands, expected) in cases {
        assert_eq!(ending(&format!("{setup} {commands}")), *expected, "after {commands}");
    }
}

#[track_caller]
fn assert_refused(setup: &str, commands: &[&str]) {
    for command in commands {
        let input = format!("{setup} {command}");
        assert_eq!(ending(&input), ending(setup), "{command}");
        assert_eq!(play(&input).lines().count(), play(setup).lines().count() + 26, "{command}");
    }
}

#[test]
fn stage_1_1_prints_the_board_byte_for_byte() {
    let rule = "+---+---+---+---+---+---+---+---+---+---+\n";
    let empty_row = format!("|   |   |   |   |   |   |   |   |   |   |\n{rule}");
    let board = format!(
        "{rule}|       C S   M O O N L A N D E R       |\n{rule}\
         |   |/|\\|   |   |   |   |   |   |   |   |\n{rule}{}\
         Player Cheese: 0     Lander Cheese: 0\nOxy: 0.00 / 0.00  @  1.000000 / move\n{rule}",
        empty_row.repeat(9)
    );
    let prompts = ["the [row] [col] of the lander: ", "cheese and rock locations:\n"];
    let expected = prompts.map(|prompt| format!("Please enter {prompt}{board}")).concat();
    assert_eq!(play("0 1"), expected);
}

#[test]
fn stage_1_1_a_lander_off_the_board_goes_to_the_middle() {
    for lander in ["-1 0", "0 10", "10 9", "4294967297 1", "-99999999999999999999 1"] {
        assert_eq!(ending(lander), r"44/|\ | 0+0 0.00@1");
    }
    assert_eq!(ending("+9 09"), r"99/|\ | 0+0 0.00@1");
}

#[test]
fn stage_1_2_places_cheese_and_rocks_and_skips_the_rest() {
    assert_eq!(ending("0 0 c1 2 x 3 3 C 5 5 r\n9\n9"), r"00/|\ 12<(] 99^^^ | 0+0 0.00@1");
}

#[test]
fn stage_1_3_places_all_or_nothing() {
    let setup = "0 0 c 5 5";
    for bad in [
        "c 0 0",
        "c 5 5",
        "c 10 0",
        "r 5 5",
        "r 0 -1",
        "R 4 4 6 6",
        "R 8 8 9 10",
        "R 2 2 1 3",
        "R 2 2 3 1",
    ] {
        let kind = if bad.starts_with('c') { "cheese" } else { "rock" };
        let complaint = format!("locations:\nThat is not a valid {kind} placement!\n");
        assert_eq!(
            play(&format!("{setup} {bad}")),
            play(setup).replace("locations:\n", &complaint)
        );
    }
    assert_eq!(
        ending("0 0 R 1 8 2 9 R 7 7 7 7"),
        r"00/|\ 18^^^ 19^^^ 28^^^ 29^^^ 77^^^ | 0+0 0.00@1"
    );
}

#[test]
fn stage_2_1_asks_again_without_repeating_the_prompt() {
    let output = play("0 0 c 1 1 r 2 2 q -1 0 -0.5 20.5 0 0 1 1 2 2 0 10 3 3");
    let expected = format!(
        "Please enter the target qty of cheese: The target qty of cheese must be >= 0!\n\
         Please enter the player's oxygen tank capacity: The oxygen tank capacity must be >= 0!\n\
         Please enter the [row] [col] of the player: {}\
         <->        STARTING MOONLANDER        <->\n",
        "That is not a valid player placement!\n".repeat(4)
    );
    assert!(
        output.contains(&expected) && output.contains("Oxy: 20.50 / 20.50  @  1.000000 / move\n")
    );
}

#[test]
fn stage_2_1_reads_and_rounds_the_capacity_as_c_does() {
    for (typed, shown) in [
        (".5", "0.50"),
        ("5.", "5.00"),
        ("1E+3", "1000.00"),
        ("0.125", "0.12"),
        ("2.675", "2.67"),
        ("-0", "-0.00"),
    ] {
        assert!(
            play(&format!("0 0 q 1 {typed} 5 5")).contains(&format!("Oxy: {shown} / {shown}  @"))
        );
    }
}

#[test]
fn stage_2_2_moves() {
    assert_endings(
        "0 0 q 1 9 5 5",
        &[
            ("w", r"00/|\ 450.0 | 0+0 8.00@1"),
            ("a", r"00/|\ 540.0 | 0+0 8.00@1"),
            ("ssd", r"00/|\ 760.0 | 0+0 6.00@1"),
            ("W", r"00/|\ 550.0 | 0+0 9.00@1 Command"),
        ],
    );
}

#[test]
fn stage_2_3_a_refused_move_changes_nothing() {
    assert_refused("0 1 r 1 0 q 0 0 0 0", &["w", "a", "s", "d"]);
    assert_refused("0 0 q 0 5 9 9", &["s", "d"]);
}

#[test]
fn stage_2_3_refills_beside_the_lander_even_on_the_last_breath() {
    assert_endings(
        "0 0 q 1 2 1 3",
        &[("aa", r"00/|\ 110.0 | 0+0 2.00@1"), ("aad", r"00/|\ 120.0 | 0+0 1.00@1")],
    );
}

#[test]
fn stage_2_4_collects_and_delivers() {
    assert_endings(
        "0 0 c 0 2 c 0 1 q 9 9 0 3",
        &[("a", r"00/|\ 01<(] 020.0 | 1+0 8.00@1"), ("aadd", r"00/|\ 030.0 | 0+2 7.00@1")],
    );
}

#[test]
fn stage_3_1_ends_the_game_and_reads_no_further() {
    assert!(play("0 0 c 0 1 q 1 1 0 2 a x").ends_with(&format!("+\n{WON}")));
    assert!(play("0 0 q 1 1 5 5 a x").ends_with(&format!("+\n{LOST}")));
    assert_eq!(play("0 0 q 1 9 5 5 q w"), play("0 0 q 1 9 5 5"));
    assert_endings(
        "0 0 q 0",
        &[
            ("9 1 1", r"00/|\ 110.0 | 0+0 9.00@1"),
            ("9 1 1 d", r"00/|\ 120.0 | 0+0 8.00@1"),
            ("0 1 1 w", r"00/|\ 010.0 | 0+0 0.00@1 Congratulations"),
            ("0.999 5 5 w", r"00/|\ 450.0 | 0+0 -0.00@1 Sorry"),
        ],
    );
}

#[test]
fn stage_3_2_quakes() {
    assert_endings(
        "0 0 c 1 2 q 1 10 0 2",
        &[
            ("m", r"09/|\ 28<(] 290.0 | 0+0 8.00@1.2"),
            ("ms", r"09/|\ 28<(] 390.0 | 0+0 6.80@1.2"),
            ("mw", r"09/|\ 190.0 28<(] | 0+0 10.00@1"),
            ("mmmmm", r"09/|\ 28<(] 290.0 | 0+0 0.00@2.48832 Sorry"),
        ],
    );
}

#[test]
fn stage_4_1_digs_and_jumps() {
    assert_endings(
        "0 0 c 0 3 q 1 9 0 2",
        &[
            ("ha a", r"00/|\ 010.0 03<(] | 0+0 9.00@1"),
            ("ha a j d", r"01/O\ 020.0 03<(] | 0+0 7.00@1"),
            ("ha a j dd aa j", r"00/|\ 010.0 03<(] | 0+1 9.00@1 Congratulations"),
            ("hs m", r"09/|\ 28\O/ 290.0 39<(] | 0+0 6.20@1.2"),
        ],
    );
    assert_refused("0 0 c 0 2 q 1 9 0 1", &["j", "ha", "hw", "hd", "hq"]);
    assert_refused("0 0 q 1 9 5 5 tw 1 5 6", &["hd"]);
    assert_refused("0 0 q 1 9 5 5 td 31 5 5 d", &["hw"]);
}

#[test]
fn stage_4_2_portals() {
    assert_endings(
        "0 0 c 7 8 q 1 9 5 5 td 3 7 7",
        &[
            ("d", "77~~~ 780.0 | 1+0 7.00@1"),
            ("da", r"00/|\ 550.0 56~~~ 78<(] | 1+0 6.00@1"),
            ("m s", "72~~~ 820.0 | 1+0 5.00@1.2"),
        ],
    );
    let bad =
        ["tx 0 1 1", "td 32 1 1", "td 0 -1 1", "td 0 0 0", "td 0 5 6", "td 0 5 5", "tw 0 1 1"];
    assert_refused("0 0 r 4 5 q 1 9 5 5", &bad);
    assert_refused("0 0 r 2 2 q 1 9 5 5 td 0 2 1 tw 4 0 5", &["d", "w"]);
}

#[test]
fn stage_4_2_allows_eight_pairs() {
    let pairs: String = (0..7).map(|col| format!("tw 5 0 {col} d ")).collect();
    let setup = format!("0 0 q 1 99 9 0 {pairs} tw 5 0 7 d");
    assert_eq!(ending(&setup).matches("~~~").count(), 8);
    assert_refused(&setup, &["tw 5 0 8"]);
}

#[test]
fn stage_4_2_a_chain_costs_a_breath_a_portal_and_can_kill() {
    // Going right passes the pairs 5,2-7,7 and 7,8-5,0, and ends where it began.
    let circle = |tank| ending(&format!("0 0 q 9 {tank} 5 1 td 1 7 7 ta 1 7 8 d"));
    assert_eq!(circle(5), r"00/|\ 50~~~ 510.0 52~~~ | 0+0 1.00@1");
    assert_eq!(circle(4), r"00/|\ 50~~~ 510.0 52~~~ | 0+0 0.00@1 Sorry");
    let by_the_lander = |tank| ending(&format!("4 0 q 9 {tank} 5 1 td 1 7 7 ta 1 7 8 d"));
    assert_eq!(by_the_lander(2), r"40/|\ 50~~~ 510.0 52~~~ | 0+0 2.00@1");
    assert_eq!(by_the_lander(1), r"40/|\ 50~~~ 510.0 52~~~ | 0+0 -1.00@1 Sorry");
}
