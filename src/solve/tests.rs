//! Every pruning rule, against a plain breadth-first search over the real rules.
//! `SOLVER_SEEDS=30 cargo test --release solve` tries thirty times as many cases.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::*;
use crate::direction::Direction;
use crate::level_file::Level;
use crate::moonlander::game::Ration;
use crate::moonlander::setup::{self, Placement};
use crate::moonlander::{Board, Command, Entity, Position};
use crate::random::Random;

/// Portals lead only this deep in the plain search, which has no way to treat layers alike.
const DEEPEST: u8 = 2;
/// The room that the plain search has, unless `SOLVER_SEEDS` gives it more.
const MOST_POSITIONS: usize = 2_000;

fn scale() -> u64 {
    std::env::var("SOLVER_SEEDS").map_or(1, |text| text.parse().unwrap())
}

fn seeds(count: u64) -> Range<u64> {
    0..count * scale()
}

/// A few open tiles in a corner of solid rock.
fn cramped(random: &mut Random, open: usize, ration: Ration) -> Game {
    let mut corner: Vec<_> =
        (0..16).filter_map(|index| Position::new(0, index / 4, index % 4)).collect();
    let mut draw = || corner.swap_remove(random.below(corner.len()));
    let tiles: Vec<_> = (0..open).map(|_| draw()).collect();
    // The first tile is for the lander, the second for the player, and the next few for cheese.
    let mut board = Board::new(tiles[0]);
    for tile in tiles[0].whole_layer().filter(|tile| !tiles.contains(tile)) {
        setup::place(&mut board, Placement::Rock(tile.address())).ok();
    }
    for tile in &tiles[2..3 + random.below(3)] {
        setup::place(&mut board, Placement::Cheese(tile.address())).ok();
    }
    let tank = random.pick([0.0, 1.0, 2.0, 2.5, 3.0, 3.0, 4.0, 4.0, 5.5, 7.0, 50.0]);
    Game { ration, ..Game::new(board, random.below(5) as u32, tank, tiles[1]) }
}

fn commands(game: &Game) -> Vec<Command> {
    let layers = if game.pairs_left() > 0 { DEEPEST + 1 } else { 0 };
    let tiles = (0..layers).flat_map(|layer| game.player.on_layer(layer).whole_layer());
    let far_ends: Vec<_> = tiles.filter(|&tile| game.board.at(tile) == Entity::Empty).collect();
    let mut commands = vec![Command::Jump, Command::Quake];
    for direction in Direction::ALL {
        commands.extend([Command::Move(direction), Command::Dig(Some(direction))]);
        commands.extend(far_ends.iter().map(|far| Command::Portal(Some(direction), far.address())));
    }
    commands.retain(|&command| game.precondition(command).is_ok());
    commands
}

enum PlainResult {
    ShortestWin(u32),
    /// It ran out of room after trying every game of this many turns.
    NoWinWithin(u32),
    NoWin,
}

fn plain_search(start: &Game, most_positions: usize) -> PlainResult {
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
                    Some(Outcome::Won) => return PlainResult::ShortestWin(turns),
                    None if seen.insert((board, game.player, turned % 4, supplies)) => {
                        next.push(game)
                    }
                    _ => {}
                }
            }
            if seen.len() > most_positions {
                return PlainResult::NoWinWithin(turns - 1);
            }
        }
        if next.is_empty() {
            break;
        }
        games = next;
    }
    PlainResult::NoWin
}

/// Compares the two searches on a game for each seed, after `opening` random turns.
#[track_caller]
fn assert_agree(count: u64, open_tiles: usize, ration: Ration, opening: usize) {
    let mut won = 0;
    let mut lost = 0;
    for seed in seeds(count) {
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
        match plain_search(&game, MOST_POSITIONS * scale().min(20) as usize) {
            PlainResult::ShortestWin(turns) => {
                assert_eq!(answer.turns(), Some(turns), "{case}");
                won += 1;
            }
            PlainResult::NoWinWithin(searched) => {
                assert!(answer.turns().is_none_or(|turns| turns > searched), "{case}");
            }
            PlainResult::NoWin => {
                assert_eq!(answer.turns(), None, "{case}");
                lost += 1;
            }
        }
    }
    assert!(won >= 5 && lost >= 2, "too few cases were settled: {won} and {lost}");
}

#[test]
fn on_foot() {
    assert_agree(60, 13, Ration { pairs: 0, digs: 0 }, 0);
}

#[test]
fn with_holes() {
    assert_agree(40, 11, Ration { pairs: 0, digs: 2 }, 0);
}

#[test]
fn with_one_pair() {
    assert_agree(30, 9, Ration { pairs: 1, digs: 0 }, 0);
}

#[test]
fn with_chains() {
    assert_agree(24, 7, Ration { pairs: 2, digs: 0 }, 0);
}

#[test]
fn with_both() {
    assert_agree(32, 8, Ration { pairs: 1, digs: 1 }, 0);
}

#[test]
fn from_the_middle_of_a_game_and_with_a_leak() {
    assert_agree(50, 10, Ration { pairs: 1, digs: 1 }, 3);
}

#[test]
fn a_stopped_search_claims_no_more_than_it_knows() {
    let mut claims = 0;
    for seed in seeds(10) {
        let game = cramped(&mut Random::new(seed), 14, Ration { pairs: 2, digs: 0 });
        let mut shown = Vec::new();
        let answer = solve(&game, &mut |so_far| {
            shown.push(so_far.clone());
            shown.len() > 8
        });
        for so_far in shown {
            let at_least = so_far.at_least.unwrap();
            assert!(answer.turns().is_none_or(|turns| at_least <= turns));
            claims += usize::from(answer.win.is_some());
        }
    }
    assert!(claims > 0, "no search was asked whether to stop before it won");
}

/// Stops the search at this check, and makes sure that it does not go on.
fn solve_for(game: &Game, most_checks: u32) -> Answer {
    let mut checks = 0;
    let answer = solve(game, &mut |_| {
        checks += 1;
        checks >= most_checks
    });
    assert!(checks <= most_checks, "the search went on after it was stopped");
    answer
}

fn every_ration() -> impl Iterator<Item = Ration> {
    let pairs = (0..=8).chain([Ration::NONE.pairs]);
    pairs.flat_map(|pairs| [0, 1, 2, 3, Ration::NONE.digs].map(|digs| Ration { pairs, digs }))
}

#[test]
fn a_player_with_one_breath_far_from_home_cannot_win_with_any_ration() {
    for (seed, ration) in (0..).zip(every_ration()) {
        let random = &mut Random::new(seed);
        let mut game = cramped(random, 14, ration);
        game.supplies.oxygen = random.pick([0.0, 0.5, 1.0]);
        // Every turn empties the tank, and none can end beside the lander.
        if game.player.steps_to(game.board.lander()) > 3 {
            assert_eq!(solve_for(&game, 2).at_least, None, "seed {seed}");
        }
        let text = format!("4 4 c 0 0 q {} 1 9 {}", random.below(5), random.below(10));
        let game = Game { ration, ..Level::read("test", text.as_bytes()).unwrap().start };
        assert_eq!(solve_for(&game, 2).at_least, None, "{text} with {ration:?}");
    }
}

#[test]
fn a_tank_of_one_reaches_only_the_cheese_beside_the_lander() {
    for ration in every_ration() {
        let turns = |target: u32| {
            let text = format!("4 4 c 0 0 c 5 5 q {target} 1 4 5");
            let start = Level::read("test", text.as_bytes()).unwrap().start;
            solve_for(&Game { ration, ..start }, 20).at_least
        };
        assert_eq!([turns(1), turns(2)], [Some(1), None], "{ration:?}");
    }
}

#[test]
fn a_player_who_is_walled_in_cannot_win_with_any_ration() {
    // The tank is huge, but there is no room to move or to use a tool.
    for ration in every_ration() {
        let level = Level::read("test", b"4 4 c 9 9 r 0 1 r 1 0 q 1 1e9 0 0").unwrap();
        assert_eq!(solve_for(&Game { ration, ..level.start }, 2).at_least, None, "{ration:?}");
    }
}

#[test]
fn every_search_ends_or_asks_whether_to_stop() {
    for (seed, ration) in seeds(50).zip(every_ration().collect::<Vec<_>>().into_iter().cycle()) {
        let random = &mut Random::new(seed);
        let open_tiles = 6 + random.below(10);
        let answer = solve_for(&cramped(random, open_tiles, ration), 3);
        let is_consistent = |turns| answer.at_least.is_some_and(|least| least <= turns);
        assert!(answer.turns().is_none_or(is_consistent), "seed {seed}: {answer:?}");
    }
}

#[test]
fn a_large_target_is_won_with_little_work() {
    for text in [
        "4 4 c 0 0 c 9 9 q 40 1000 5 5",
        "4 4 c 0 0 c 9 9 q 64 1e9 5 5",
        // Only a shaft by the lander, and many refills, will do on this tank.
        "4 4\nB 0 99\nc 0 0 c 9 9 c 0 9 c 9 0 q 24 44 5 5",
    ] {
        let game = Level::read("test", text.as_bytes()).unwrap().start;
        let mut checks = 0;
        let answer = solve(&game, &mut |so_far| {
            checks += 1;
            so_far.win.is_some() || checks >= 100
        });
        let win = answer.win.expect(text);
        assert_eq!(plan::after(&game, &win).outcome, Some(Outcome::Won), "{text}");
    }
}

/// The fewest turns to each tile, by a search that drops only exact repeats.
fn plain_walks(start: &Game) -> HashMap<Position, usize> {
    let mut turns_to = HashMap::new();
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(start.clone(), 0)]);
    while let Some((game, turns)) = queue.pop_front() {
        for command in Direction::ALL.map(Command::Move).into_iter().chain([Command::Jump]) {
            let mut game = game.clone();
            let is_alive = game.take_turn(command).is_ok() && game.outcome.is_none();
            let supplies = [game.supplies.oxygen, game.supplies.rate].map(f64::to_bits);
            if is_alive && seen.insert((game.player, supplies)) {
                turns_to.entry(game.player).or_insert(turns + 1);
                queue.push_back((game, turns + 1));
            }
        }
    }
    turns_to
}

#[test]
fn walks_are_real_and_reach_every_tile_in_the_fewest_turns() {
    for seed in seeds(100) {
        let random = &mut Random::new(seed);
        let mut game = Game { target: 999, ..cramped(random, 13, Ration { pairs: 2, digs: 1 }) };
        for _ in 0..4 {
            let commands = commands(&game);
            if let Some(&command) = commands.get(random.below(commands.len().min(9))) {
                game.take_turn(command).unwrap();
            }
        }
        // A bad leak makes it worth going by the lander, even to arrive with less oxygen.
        game.supplies.rate = random.pick([1.0, 1.2, 3.0]);
        game.supplies.oxygen = random.pick([2.5, 5.0, 9.0]);
        game.outcome = None;

        let mut turns_to = HashMap::new();
        let mut walks = Walks::new(&game);
        while let Some(walk) = walks.next() {
            let commands = walks.commands(walk);
            let end = plan::after(&game, &commands);
            assert_eq!((end.player, end.outcome), (walk.end, None), "seed {seed}");
            assert_eq!(end.supplies.oxygen, walk.supplies.oxygen, "seed {seed}");
            turns_to.entry(walk.end).or_insert(commands.len());
        }
        assert_eq!(turns_to, plain_walks(&game), "seed {seed}");
    }
}
