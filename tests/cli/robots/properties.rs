//! What holds in every game.

use super::{Frame, distance};
use crate::common::run;
use crate::support::dice::Dice;

fn play(seed: u64, level: usize, keys: &str) -> String {
    run(&["robots", "--seed", &seed.to_string(), "--level", &level.to_string()], keys)
}

#[test]
fn a_thousand_random_games_keep_the_rules() {
    let (mut kills, mut clearances) = (0, 0);
    for seed in 0..1000 {
        let mut dice = Dice(seed);
        let keys: String =
            (0..20).map(|_| dice.pick(&['w', 'a', 's', 'd', '.', '.', 't'])).collect();
        let output = play(seed, dice.pick(&[1, 2, 2, 3, 5, 10, 40, 150]), &keys);
        let frames = Frame::all_in(&output);
        for (index, frame) in frames.iter().enumerate() {
            let walls = frame.find("#");
            assert!(
                walls.len() == 158 && walls.iter().all(|(row, col)| row % 20 == 0 || col % 59 == 0)
            );
            // Two pieces on one cell would leave one of these counts short.
            assert_eq!(
                (frame.find("@X").len(), frame.find("rX").len()),
                (1, frame.robots),
                "{seed}"
            );
            match frames[..index].last() {
                Some(before) if before.level == frame.level => check_turn(before, frame),
                _ => assert_eq!(
                    (frame.robots, frame.find("*").len()),
                    (frame.level, frame.level / 2 + 1)
                ),
            }
        }
        kills += output.matches("Killed").count();
        clearances += output.matches("cleared").count();
    }
    assert!(kills > 100 && clearances > 10, "{kills} and {clearances}");
}

fn check_turn(before: &Frame, after: &Frame) {
    assert_eq!(after.score - before.score, 10 * (before.robots - after.robots));
    let (robots, stones) = (before.find("r"), after.find("*"));
    assert!(before.find("*").iter().all(|stone| stones.contains(stone)));
    for robot in after.find("rX") {
        assert!(robots.iter().any(|&from| distance(from, robot) <= 1));
    }
}

/// Keeps out of reach, and likes to have a stone between itself and the robots.
fn bot_key(frame: &Frame) -> char {
    let (row, col) = frame.find("@")[0];
    let (robots, stones) = (frame.find("r"), frame.find("*"));
    let nearest = |from, pieces: &[_]| {
        pieces.iter().copied().min_by_key(|&piece| distance(from, piece)).unwrap()
    };
    let (stone, robot) = (nearest((row, col), &stones), nearest((row, col), &robots));
    let behind = |stone: usize, robot: usize| if robot < stone { stone + 1 } else { stone - 1 };
    let shelter = if stone.0.abs_diff(robot.0) > stone.1.abs_diff(robot.1) {
        (behind(stone.0, robot.0), stone.1)
    } else {
        (stone.0, behind(stone.1, robot.1))
    };
    let moves = [
        ('.', (row, col)),
        ('w', (row - 1, col)),
        ('s', (row + 1, col)),
        ('a', (row, col - 1)),
        ('d', (row, col + 1)),
    ];
    let safe = moves.into_iter().filter(|&(_, to)| {
        b" @".contains(&frame.rows[to.0].as_bytes()[to.1]) && distance(to, nearest(to, &robots)) > 1
    });
    safe.min_by_key(|&(_, to)| distance(to, shelter)).map_or('t', |(key, _)| key)
}

#[test]
fn a_simple_bot_clears_several_levels() {
    let mut keys = String::new();
    loop {
        let output = play(1, 1, &keys);
        assert!(!output.contains("Killed") && keys.len() < 600, "{keys}");
        let frame = Frame::all_in(&output[output.rfind("\nLevel: ").unwrap() + 1 - 21 * 61..])
            .pop()
            .unwrap();
        if frame.level == 5 {
            return assert_eq!(frame.score, 100);
        }
        keys.push(bot_key(&frame));
    }
}
