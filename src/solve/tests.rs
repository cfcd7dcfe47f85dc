//! Every pruning rule, against a plain breadth-first search over the real rules.
//! `SOLVER_SEEDS=30 cargo test --release solve` tries thirty times as many cases.

use std::collections::HashSet;

use super::*;
use crate::direction::Direction;
use crate::moonlander::game::Ration;
use crate::moonlander::setup::{self, Placement};
use crate::moonlander::{Board, Command, Entity, Position};
use crate::random::Random;

/// Portals lead only this deep in the plain search, which has no way to treat layers alike.
const DEEPEST: u8 = 2;

/// A few open tiles in a corner of solid rock.
fn cramped(random: &mut Random, open: usize, ration: Ration) -> Game {
    let mut corner: Vec<_> =
        (0..16).filter_map(|index| Position::new(0, index / 4, index % 4)).collect();
    let mut draw = || corner.swap_remove(random.below(corner.len()));
    let tiles: Vec<_> = (0..open).map(|_| draw()).collect();
    // The first tile is for the lander, the second for the player, and the next few for cheese.
    let mut board = Board::new(tiles[0]);
    for tile in tiles[0].whole_layer().filter(|tile| !tiles.contains(tile)) {
        setup::place(&mut board, Placement::Rock(tile.address()));
    }
    for tile in &tiles[2..3 + random.below(3)] {
        setup::place(&mut board, Placement::Cheese(tile.address()));
    }
    let tank = random.pick([0.0, 1.0, 2.0, 2.5, 3.0, 3.0, 4.0, 4.0, 5.5, 7.0, 50.0]);
    Game { ration, ..Game::new(board, random.below(5) as u32, tank, tiles[1]) }
}

fn commands(game: &Game) -> Vec<Command> {
    let open = |tile: &Position| game.pairs_left() > 0 && game.board.at(*tile) == Entity::Empty;
    let tiles = (0..=DEEPEST).flat_map(|layer| game.player.on_layer(layer).whole_layer());
    let far_ends: Vec<_> = tiles.filter(open).collect();
    let mut commands = vec![Command::Jump, Command::Quake];
    for direction in Direction::ALL {
        commands.extend([Command::Move(direction), Command::Dig(Some(direction))]);
        commands.extend(far_ends.iter().map(|far| Command::Portal(Some(direction), far.address())));
    }
    commands.retain(|&command| game.precondition(command).is_ok());
    commands
}

enum Finding {
    ShortestWin(u32),
    /// It ran out of room after trying every game of this many turns.
    NoWinWithin(u32),
    NoWin,
}

fn plain_search(start: &Game, most_positions: usize) -> Finding {
    let tiles: Vec<_> =
        (0..=DEEPEST + 2).flat_map(|layer| start.player.on_layer(layer).whole_layer()).collect();
    let tiles: Vec<_> =
        tiles.into_iter().filter(|&tile| start.board.at(tile) != Entity::Rock).collect();
    let mut games = vec![start.clone()];
    let mut seen = HashSet::new();
    for turns in 1.. {
        let mut next = Vec::new();
        for game in &games {
            for command in commands(game) {
                let mut game = game.clone();
                game.take_turn(command).unwrap();
                let turned = 4 + game.board.quarter_turns() - start.board.quarter_turns();
                let board: Vec<_> =
                    tiles.iter().map(|tile| game.board.at(tile.turned(turned))).collect();
                let supplies = [game.supplies.oxygen, game.supplies.rate].map(f64::to_bits);
                match game.outcome {
                    Some(Outcome::Won) => return Finding::ShortestWin(turns),
                    None if seen.insert((board, game.player, turned % 4, supplies)) => {
                        next.push(game)
                    }
                    _ => {}
                }
            }
            if seen.len() > most_positions {
                return Finding::NoWinWithin(turns - 1);
            }
        }
        if next.is_empty() {
            break;
        }
        games = next;
    }
    Finding::NoWin
}

/// Compares the two searches on a game for each seed, after `opening` random turns.
#[track_caller]
fn assert_agree(seeds: std::ops::Range<u64>, open_tiles: usize, ration: Ration, opening: usize) {
    let mut won = 0;
    let mut lost = 0;
    let scale: u64 = std::env::var("SOLVER_SEEDS").map_or(1, |text| text.parse().unwrap());
    for seed in seeds.start..seeds.end * scale {
        let random = &mut Random::new(seed);
        let mut game = cramped(random, open_tiles, ration);
        for _ in 0..opening {
            let commands = commands(&game);
            if let Some(&command) = commands.get(random.below(commands.len().min(9))) {
                game.take_turn(command).unwrap();
            }
        }
        if game.outcome.is_some() {
            continue;
        }
        let answer = solve(&game, &mut |_| false);
        let case = format!("seed {seed}: {answer:?}");
        assert!(answer.is_proved(), "{case}");
        match plain_search(&game, 4000 * scale.min(10) as usize) {
            Finding::ShortestWin(turns) => {
                assert_eq!(answer.turns(), Some(turns), "{case}");
                won += 1;
            }
            Finding::NoWinWithin(searched) => {
                assert!(answer.turns().is_none_or(|turns| turns > searched), "{case}");
            }
            Finding::NoWin => {
                assert_eq!(answer.turns(), None, "{case}");
                lost += 1;
            }
        }
    }
    assert!(won >= 5 && lost >= 2, "too few cases were settled: {won} and {lost}");
}

#[test]
fn on_foot() {
    assert_agree(0..60, 13, Ration { pairs: 0, digs: 0 }, 0);
}

#[test]
fn with_holes() {
    assert_agree(0..40, 11, Ration { pairs: 0, digs: 2 }, 0);
}

#[test]
fn with_one_pair() {
    assert_agree(0..30, 9, Ration { pairs: 1, digs: 0 }, 0);
}

#[test]
fn with_chains() {
    assert_agree(0..24, 7, Ration { pairs: 2, digs: 0 }, 0);
}

#[test]
fn with_both() {
    assert_agree(0..24, 8, Ration { pairs: 1, digs: 1 }, 0);
}

#[test]
fn from_the_middle_of_a_game_and_with_a_leak() {
    assert_agree(0..50, 10, Ration { pairs: 1, digs: 1 }, 3);
}

#[test]
fn a_stopped_search_claims_no_more_than_it_knows() {
    for seed in 0..20 {
        let game = cramped(&mut Random::new(seed), 14, Ration { pairs: 2, digs: 0 });
        let mut shown = Vec::new();
        let answer = solve(&game, &mut |so_far| {
            shown.push(so_far.clone());
            shown.len() > 20
        });
        for so_far in shown {
            let at_least = so_far.at_least.unwrap();
            assert!(answer.turns().is_none_or(|turns| at_least <= turns));
        }
    }
}
