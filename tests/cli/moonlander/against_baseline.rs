//! Whole games, compared with an independent Moonlander in C.

use std::fs;

use crate::common::{files_in, outputs, program, run};
use crate::support::baseline;
use crate::support::dice::Dice;

/// Makes the baseline say on stderr which rare rules a game reached.
const WITNESS: &[(&str, &str)] = &[
    ("#define BOARD_LEN", "#define SAW(c, w) if (c) fputs(w \"\\n\", stderr)\n#define BOARD_LEN"),
    ("    print_title();", "    print_title(); SAW(layer == 31, \"layer 31\");"),
    (
        "    if (suffocated) {",
        "    SAW(portals > 1, \"chain\"); SAW(suffocated, \"ran out in a chain\"); if (suffocated) {",
    ),
    (
        "    game->lander = rotate",
        "    SAW(game->portal_tiles, \"quake with portals\"); game->lander = rotate",
    ),
    (
        "game->portal_tiles + PORTALS_PER_PAIR > MAX_PORTAL_TILES",
        "(game->portal_tiles + PORTALS_PER_PAIR > MAX_PORTAL_TILES && fputs(\"limit\\n\", stderr) >= 0)",
    ),
    ("        game->player.layer--;", "        game->player.layer--; SAW(1, \"jump up\");"),
];

fn random_game(dice: &mut Dice) -> String {
    let tile = |dice: &mut Dice| format!("{} {}", dice.below(11), dice.below(11) as i32 - 1);
    let mut words = vec![tile(dice)];
    for _ in 0..dice.below(20) {
        words.push(match dice.pick(&['c', 'c', 'c', 'r', 'R', 'x']) {
            'R' => format!("R {} {}", tile(dice), tile(dice)),
            letter => format!("{letter} {}", tile(dice)),
        });
    }
    let target = dice.pick(&["0", "1", "2", "-1 3", "50", "99999999999"]);
    let tank = dice.pick(&["0", "3", "4.5", "7.125", "-2 12", "30", "1e3", "1e17", ".001"]);
    words.push(format!("q {target} {tank}"));
    words.extend((0..12).map(|_| tile(dice)));
    for _ in 0..dice.below(70) {
        let (way, back) = dice.pick(&[('w', 's'), ('s', 'w'), ('a', 'd'), ('d', 'a')]);
        let (layer, row, col) = (dice.pick(&[0, 0, 1, 30, 31, 32]), dice.below(10), dice.below(10));
        words.push(match dice.below(16) {
            0 => dice.pick(&["m", "m", "j", "x", "hq", "tx 0 1 1"]).to_owned(),
            1 => format!("h{way} {way} j"),
            2 => format!("h {way} {way} j j"),
            3..=5 => format!("t {way} {layer} {row} {col}"),
            6 => format!("t{way} {layer} {row} {col} {way} {back}"),
            7 => format!("td {layer} {row} {col} ta {layer} {row} {} d", col + 1),
            _ => way.to_string(),
        });
    }
    words.join(dice.pick(&[" ", "\n", "\t\r\n"]))
}

#[test]
fn a_thousand_random_games_match_and_reach_the_rare_rules() {
    let witness = baseline::shared(WITNESS);
    let mut seen = String::new();
    for seed in 0..1000 {
        let game = random_game(&mut Dice(seed));
        let (expected, events) = outputs(program(&witness, &[]), &game, 0);
        assert!(run(&[], &game) == expected, "seed {seed}: {game}");
        seen += &events;
        seen += expected.lines().last().unwrap();
    }
    let rare = [
        "won!",
        "lost!",
        "layer 31",
        "chain",
        "ran out in a chain",
        "limit",
        "quake with portals",
        "jump up",
    ];
    for event in rare {
        assert!(seen.matches(event).count() >= 5, "too few games reach: {event}");
    }
}

#[test]
fn stored_games_match() {
    let baseline = baseline::shared(&[]);
    for path in files_in("tests/fixtures/games", "in") {
        let game = fs::read(&path).unwrap();
        assert!(run(&[], &game) == outputs(program(&baseline, &[]), &game, 0).0, "{path:?}");
    }
}

#[test]
fn a_script_cut_at_any_byte_matches() {
    let baseline = baseline::shared(&[]);
    let script = "4 4\nc 1 -2\nr 3 3\nR 7 7 8 8\nq\n-1\n+2\n-1\n20.5\n4 4\n5 5\nw\nh d\nd\nj\nm\nt s 31 1 1\ns\nx\nq\n";
    for end in 0..=script.len() {
        let cut = &script[..end];
        assert!(run(&[], cut) == outputs(program(&baseline, &[]), cut, 0).0, "{cut:?}");
    }
}
