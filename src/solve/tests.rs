//! Every pruning rule, against a plain breadth-first search over the real rules.
//! `SOLVER_SEEDS=30 cargo test --release solve` tries thirty times as many cases.

use std::collections::HashSet;

use super::*;
use crate::direction::Direction;
use crate::moonlander::game::Ration;
use crate::moonlander::setup::{self, Placement};
use crate::moonlander::{Board, Entity, Position};
use crate::random::Random;

/// Portals lead only this deep in the plain search, which has no way to treat layers alike.
const DEEPEST: u8 = 2;

/// A few open tiles in a corner of solid rock.
fn cramped(random: &mut Random, open: usize, ration: Ration) -> Game {
    let mut corner: Vec<_> = (0..16).filter_map(|it| Position::new(0, it / 4, it % 4)).collect();
    let mut draw = || corner.swap_remove(random.below(corner.len()));
    let tiles: Vec<_> = (0..open).map(|_| draw()).collect();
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
    let open = |it: &Position| game.pairs_left() > 0 && game.board.at(*it) == Entity::Empty;
    let tiles = (0..=DEEPEST).flat_map(|layer| game.player.on_layer(layer).whole_layer());
    let fars: Vec<_> = tiles.filter(open).collect();
    let mut commands = vec![Command::Jump, Command::Quake];
    for way in Direction::ALL {
        commands.extend([Command::Move(way), Command::Dig(Some(way))]);
        commands.extend(fars.iter().map(|far| Command::Portal(Some(way), far.address())));
    }
    commands.retain(|&command| game.precondition(command).is_ok());
    commands
}

/// The turns of the shortest win, if that is at most the second number, to which it searched.
fn plain_search(start: &Game, most_positions: usize) -> (Option<u32>, u32) {
    let tiles: Vec<_> =
        (0..=DEEPEST + 2).flat_map(|it| start.player.on_layer(it).whole_layer()).collect();
    let tiles: Vec<_> =
        tiles.into_iter().filter(|&it| start.board.at(it) != Entity::Rock).collect();
    let (mut games, mut seen) = (vec![start.clone()], HashSet::new());
    for turns in 1.. {
        let mut next = Vec::new();
        for game in &games {
            for command in commands(game) {
                let mut game = game.clone();
                game.take_turn(command).unwrap();
                let turned = 4 + game.board.quarter_turns() - start.board.quarter_turns();
                let board: Vec<_> =
                    tiles.iter().map(|it| game.board.at(it.turned(turned))).collect();
                let supplies = [game.supplies.oxygen, game.supplies.rate].map(f64::to_bits);
                match game.outcome {
                    Some(Outcome::Won) => return (Some(turns), turns),
                    None if seen.insert((board, game.player, turned % 4, supplies)) => {
                        next.push(game)
                    }
                    _ => {}
                }
            }
            if seen.len() > most_positions {
                return (None, turns - 1);
            }
        }
        if next.is_empty() {
            break;
        }
        games = next;
    }
    (None, u32::MAX)
}

/// Gives the number of cases that the plain search settled, with a win and without.
fn agree(
    seeds: std::ops::Range<u64>,
    open: usize,
    pairs: u8,
    digs: u32,
    opening: usize,
) -> [u32; 2] {
    let mut settled = [0; 2];
    let scale: u64 = std::env::var("SOLVER_SEEDS").map_or(1, |it| it.parse().unwrap());
    for seed in seeds.start..seeds.end * scale {
        let random = &mut Random::new(seed);
        let mut game = cramped(random, open, Ration { pairs, digs });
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
        let (shortest, searched) = plain_search(&game, 4000 * scale.min(10) as usize);
        assert!(answer.is_proved(), "seed {seed}: {answer:?}");
        let within = answer.turns().filter(|&turns| turns <= searched);
        assert_eq!(within, shortest, "seed {seed}: {answer:?}");
        settled[usize::from(shortest.is_none())] +=
            u32::from(shortest.is_some() || searched == u32::MAX);
    }
    settled
}

#[track_caller]
fn assert_settled([won, lost]: [u32; 2]) {
    assert!(won >= 5 && lost >= 2, "too few cases were settled: {won} and {lost}");
}

#[test]
fn on_foot() {
    assert_settled(agree(0..60, 13, 0, 0, 0));
}

#[test]
fn with_holes() {
    assert_settled(agree(0..40, 11, 0, 2, 0));
}

#[test]
fn with_one_pair() {
    assert_settled(agree(0..30, 9, 1, 0, 0));
}

#[test]
fn with_chains() {
    assert_settled(agree(0..24, 7, 2, 0, 0));
}

#[test]
fn with_both() {
    assert_settled(agree(0..24, 8, 1, 1, 0));
}

#[test]
fn from_the_middle_of_a_game_and_with_a_leak() {
    assert_settled(agree(0..50, 10, 1, 1, 3));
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
            assert!(
                so_far.at_least.is_some() && so_far.at_least <= answer.turns().or(so_far.at_least)
            );
        }
    }
}
