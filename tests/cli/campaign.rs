//! Every par and lesson is true, and every level needs what its chapter teaches.

use std::collections::{HashMap, HashSet};
use std::sync::{LazyLock, OnceLock};

use crate::common::{moonlander, outputs, read, run};
use crate::support::Scratch;
use table::{CHAPTERS, Level, MOONLANDER, ROVER};

// No command prints a par, so the tests read the table itself.
#[path = "../../src/levels/table.rs"]
mod table;

fn chapter(name: &str) -> &'static [Level] {
    CHAPTERS.iter().find(|chapter| chapter.name == name).unwrap().levels
}

fn solve(level: &str, flags: &[&str], status: i32) -> (String, String) {
    // Enough time that a slow machine changes nothing.
    outputs(moonlander(&[&["solve", level, "--seconds", "250"], flags].concat()), "", status)
}

fn assert_wins_at_par(level: &Level, commands: &str) {
    let output = run(&["--level", level.name], commands);
    assert!(output.ends_with("Congratulations, you won!\n"), "{}", level.name);
    assert!(!output.contains("not a valid"), "{}", level.name);
    assert_eq!(output, run(&[], format!("{}{commands}", level.text)));
    assert_eq!(Some(boards(&output).len() as u32 - 1), level.par, "{}", level.name);
}

/// The commands of a win at par, proved shortest. Each level is solved only once.
fn proved_win(level: &Level) -> &'static str {
    static WINS: LazyLock<HashMap<&str, OnceLock<String>>> =
        LazyLock::new(|| MOONLANDER.iter().map(|level| (level.name, OnceLock::new())).collect());
    WINS[level.name].get_or_init(|| prove_par(level))
}

fn prove_par(level: &Level) -> String {
    let (commands, verdict) = solve(level.name, &[], 0);
    let expected = format!("{} turns, the shortest possible", level.par.unwrap());
    assert!(level.is_proved && verdict.contains(&expected), "{}: {verdict}", level.name);
    assert_wins_at_par(level, &commands);
    // A level has several shortest wins, and scripts rely on getting the one that 2.0.0 printed.
    let win = format!("{}: {}", level.name, commands.trim_end().replace('\n', ","));
    assert!(read("tests/fixtures/release-4/wins.txt").lines().any(|line| line == win), "{win}");
    commands
}

fn assert_cannot_be_won(level: &Level, flags: &[&str]) {
    let (_, verdict) = solve(level.name, flags, 1);
    assert!(verdict.contains("cannot be won"), "{}: {verdict}", level.name);
}

fn level(name: &str) -> &'static Level {
    MOONLANDER.iter().find(|level| level.name == name).unwrap()
}

/// Writes the level with another tank, and gives the file's path.
fn with_tank(scratch: &Scratch, level: &Level, tank: &str) -> String {
    let mut lines = Vec::from_iter(level.text.lines());
    let index = lines.len() - 2;
    lines[index] = tank;
    scratch.write("changed.txt", lines.join("\n"))
}

/// The most directions in which a win walks into one portal.
fn sides_used(level: &Level, commands: &str) -> usize {
    let output = run(&["--level", level.name], commands);
    let mut ways_in = HashMap::<usize, HashSet<&str>>::new();
    for (board, key) in boards(&output).into_iter().zip(commands.lines()) {
        let tiles = tiles(board);
        let player = tiles.iter().position(|&tile| tile == "0.0").unwrap();
        let ahead = match key {
            "w" => player - 10,
            "a" => player - 1,
            "s" => player + 10,
            "d" => player + 1,
            _ => continue,
        };
        if tiles[ahead] == "~~~" {
            ways_in.entry(ahead).or_default().insert(key);
        }
    }
    ways_in.values().map(HashSet::len).max().unwrap_or(0)
}

/// The first board of the game, and one for each turn.
fn boards(output: &str) -> Vec<&str> {
    output.split_once("STARTING").unwrap().1.split("M O O N L A N D E R").skip(1).collect()
}

/// Row by row.
fn tiles(board: &str) -> Vec<&str> {
    let rows = board.lines().filter(|line| line.starts_with('|')).take(10);
    rows.flat_map(|row| (0..10).map(move |column| &row[4 * column + 1..][..3])).collect()
}

fn oxygen(board: &str) -> f64 {
    board.split_once("Oxy: ").unwrap().1.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn the_table_fits_the_menus() {
    assert!(CHAPTERS.iter().all(|chapter| chapter.about.len() <= 44));
    for level in &MOONLANDER[chapter("No limits").len()..] {
        assert!(level.name.len() <= 14 && level.about.len() <= 44, "{}", level.name);
    }
    assert!(ROVER.iter().all(|planet| planet.par.is_none()));
}

#[test]
fn walking_allows_no_tools() {
    for level in chapter("Walking") {
        proved_win(level);
        assert!(level.text.contains("\nB 0 0\n"), "{}", level.name);
    }
}

#[test]
fn air_is_won_sooner_with_a_huge_tank() {
    let scratch = Scratch::new();
    for level in chapter("Air") {
        let par = proved_win(level).lines().count();
        let (commands, _) = solve(&with_tank(&scratch, level, "999"), &[], 0);
        assert!(commands.lines().count() < par, "{}", level.name);
    }
}

#[test]
fn digging_needs_a_hole() {
    for level in chapter("Digging") {
        proved_win(level);
        assert_cannot_be_won(level, &["--digs", "0"]);
    }
}

#[test]
fn one_pair_needs_its_pair() {
    for level in chapter("One pair") {
        proved_win(level);
        assert_cannot_be_won(level, &["--portals", "0"]);
    }
}

#[test]
fn several_sides_enters_one_portal_in_two_directions() {
    for level in chapter("Several sides") {
        let commands = proved_win(level);
        assert_cannot_be_won(level, &["--portals", "0"]);
        assert!(sides_used(level, commands) >= 2, "{}", level.name);
    }
}

#[test]
fn chains_go_through_two_portals_in_one_move() {
    for level in chapter("Chains") {
        let commands = proved_win(level);
        assert_cannot_be_won(level, &["--portals", "1"]);
        // A refill would hide what a move cost, so replay on bare ground, far from the lander.
        let start = level.text.lines().last().unwrap();
        let output = run(&[], format!("0 0 q 1 99 {start}\n{commands}"));
        let air = Vec::from_iter(boards(&output).into_iter().map(oxygen));
        assert!(air.windows(2).any(|turn| turn[0] - turn[1] == 2.0), "{}", level.name);
    }
}

#[test]
fn all_together_needs_both_tools() {
    for level in chapter("All together") {
        proved_win(level);
        assert_cannot_be_won(level, &["--portals", "0"]);
        assert_cannot_be_won(level, &["--digs", "0"]);
    }
}

#[test]
fn no_limits_has_a_proof_or_a_stored_win_for_each_par() {
    for level in chapter("No limits") {
        if let Some(solution) = level.solution {
            assert_wins_at_par(level, solution);
        } else {
            proved_win(level);
        }
    }
}

#[test]
fn lessons_of_one_cheese_a_trip_are_true() {
    for name in ["errands", "picnic"] {
        let (commands, _) = solve(name, &["--portals", "0", "--digs", "0"], 0);
        let output = run(&["--level", name], commands);
        assert!(
            output.contains("Player Cheese: 1") && !output.contains("Player Cheese: 2"),
            "{name}"
        );
    }
}

#[test]
fn lessons_of_an_empty_tank_are_true() {
    let scratch = Scratch::new();
    for (name, smaller) in [("last-gasp", "11"), ("last-breath", "13")] {
        let file = with_tank(&scratch, level(name), smaller);
        let (_, verdict) = solve(&file, &["--portals", "0", "--digs", "0"], 1);
        assert!(verdict.contains("cannot be won"), "{name}: {verdict}");
    }
}

#[test]
fn lessons_that_count_tools_are_true() {
    for name in ["sub-basement", "underpass", "mine-lift"] {
        assert_cannot_be_won(level(name), &["--digs", "1"]);
    }
    assert_cannot_be_won(level("catacombs"), &["--portals", "1"]);
}

#[test]
fn lessons_that_count_the_sides_of_a_portal_are_true() {
    for (name, sides) in [("clover", 4), ("elbow-room", 3), ("side-pockets", 2), ("moonshot", 3)] {
        assert_eq!(sides_used(level(name), proved_win(level(name))), sides, "{name}");
    }
}
