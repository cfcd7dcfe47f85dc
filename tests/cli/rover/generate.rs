//! Generated planets.

use std::collections::VecDeque;

use super::start;
use crate::common::{refusal, run};
use crate::support::dice::Dice;

fn generate(options: &str) -> String {
    run(&format!("rover generate {options}").split_whitespace().collect::<Vec<_>>(), "")
}

#[derive(Debug, PartialEq)]
struct Tile {
    shaded: bool,
    highest: i32,
    lowest: i32,
}

fn tiles(level: &str) -> Vec<Tile> {
    let (_, lines) = level.split_once("[tiles]\n").unwrap();
    lines.lines().map(parse_tile).collect()
}

fn parse_tile(line: &str) -> Tile {
    let fields: Vec<_> = line.split(',').collect();
    Tile {
        shaded: fields[0] == "shaded",
        highest: fields[1].parse().unwrap(),
        lowest: fields.last().unwrap().parse().unwrap(),
    }
}

/// Drives to every fifth row and column by the shortest way, scans, and drives back.
fn tour(level: &str, width: usize, height: usize) -> String {
    let tiles = tiles(level);
    let (row, col) = level.lines().nth(4).unwrap()["rover,".len()..].split_once(',').unwrap();
    let mut ways = vec![None; tiles.len()];
    let mut queue = VecDeque::from([(
        row.parse::<usize>().unwrap(),
        col.parse::<usize>().unwrap(),
        Vec::new(),
    )]);
    while let Some((row, col, way)) = queue.pop_front() {
        let here = row * width + col;
        if ways[here].is_some() {
            continue;
        }
        // A step is two letters: the direction there, then the direction back.
        for (step, down, right) in
            [("NS", height - 1, 0), ("SN", 1, 0), ("WE", 0, width - 1), ("EW", 0, 1)]
        {
            let next_row = (row + down) % height;
            let next_col = (col + right) % width;
            let next = &tiles[next_row * width + next_col];
            if next.lowest <= tiles[here].highest && next.highest >= tiles[here].lowest {
                queue.push_back((next_row, next_col, [&way[..], &[step]].concat()));
            }
        }
        ways[here] = Some(way);
    }
    let mut script = String::new();
    for tile in (0..tiles.len()).filter(|tile| tile / width % 5 == 0 && tile % width % 5 == 0) {
        let way = ways[tile].as_ref().expect("every tile can be reached");
        script.extend(way.iter().map(|step| format!("MOVE {} 1\nWAIT 100\n", &step[..1])));
        script += "SCAN shade\n";
        script.extend(way.iter().rev().map(|step| format!("MOVE {} 1\nWAIT 100\n", &step[1..])));
    }
    script + "FINISH\n"
}

#[test]
fn every_generated_planet_can_be_explored_in_the_real_game() {
    for seed in 0..150 {
        let mut dice = Dice(seed);
        let (width, height) = (dice.pick(&[5, 6, 9, 17, 32, 61]), dice.pick(&[5, 7, 12, 20, 45]));
        let level = generate(&format!("--width {width} --height {height} --seed {seed}"));
        let (stdout, _) = start(&[], &level, &tour(&level, width, height));
        assert!(stdout.ends_with(&format!("100% of Planet {seed}\n\n")), "{seed}");
    }
}

#[test]
fn terrain_is_plateaus_slopes_and_patches() {
    for seed in 0..20 {
        let tiles = tiles(&generate(&format!("--seed {seed}")));
        let percent = |count: usize| count * 100 / tiles.len();
        assert!(
            percent(tiles.windows(2).filter(|pair| pair[0].highest == pair[1].highest).count())
                > 70
        );
        assert!(
            percent(tiles.windows(2).filter(|pair| pair[0].shaded == pair[1].shaded).count()) > 80
        );
        assert!(
            (2..35).contains(&percent(
                tiles.iter().filter(|tile| tile.highest != tile.lowest).count()
            ))
        );
        assert!((15..50).contains(&percent(tiles.iter().filter(|tile| tile.shaded).count())));
    }
}

#[test]
fn the_same_options_give_the_same_planet() {
    assert_eq!(generate(""), generate("--seed 1 --width 32 --height 20"));
    assert_ne!(tiles(&generate("--seed 1")), tiles(&generate("--seed 2")));
}

#[test]
fn any_printable_name_loads_back() {
    let level = run(&["rover", "generate", "--name", "\"Io\", é; 2"], "");
    assert!(start(&[], level, "FINISH").0.ends_with("of \"Io\", é; 2\n\n"));
}

#[test]
fn options_that_would_not_load_are_refused() {
    for (option, cause) in [
        ("--width=4", "from 5 to"),
        ("--height=9999999", "limit"),
        ("--seed=-1", "--seed"),
        ("--name= ", "name"),
        ("--name=a\nb", "control"),
    ] {
        assert!(refusal(&["rover", "generate", option]).contains(cause), "{option}");
    }
}
