//! Prints what `print_board` prints, but faster. Read that file first: this one adds no rule.
//!
//! Little changes from one board to the next, so each part of the text is kept, and is printed
//! afresh only when what it shows has changed. Without this, a long script would be slower than
//! the pipe that it is printed into.

use super::game::{Game, Supplies};
use super::position::{LAYERS, Position};
use super::print_board::{PLAYER, RULE, print_capacity, print_cheese, print_grid};
use super::print_figures::{print_oxygen, print_rate};

const LINES_ABOVE_THE_ROWS: usize = 3;

/// One cache serves one game, because it tells boards apart by their revision.
#[derive(Default)]
pub struct PrintCache {
    /// A grid without the player, for each layer and each of the four ways that quakes turn it.
    grids: [[Cached<u64>; 4]; LAYERS as usize],
    cheese: Cached<[u32; 2]>,
    // These three have their figure's bits as the key, because 0 and -0 are equal but print differently.
    oxygen: Cached<u64>,
    capacity: Cached<u64>,
    rate: Cached<u64>,
}

impl PrintCache {
    pub fn print_board(&mut self, out: &mut Vec<u8>, game: &Game) {
        let Game { board, player, supplies, .. } = game;
        let start = out.len();
        let layer = player.layer();
        let grid = &mut self.grids[usize::from(layer)][usize::from(board.quarter_turns())];
        grid.print(out, board.revision(), |text| print_grid(text, board, layer, None));
        draw_player(&mut out[start..], *player);

        let Supplies { held, delivered, oxygen, capacity, rate } = *supplies;
        self.cheese.print(out, [held, delivered], |text| print_cheese(text, held, delivered));
        self.oxygen.print(out, oxygen.to_bits(), |text| print_oxygen(text, oxygen));
        self.capacity.print(out, capacity.to_bits(), |text| print_capacity(text, capacity));
        self.rate.print(out, rate.to_bits(), |text| print_rate(text, rate));
        out.extend_from_slice(RULE.as_bytes());
    }
}

/// Each row is followed by a rule, and each tile is a bar and a glyph.
fn draw_player(grid: &mut [u8], player: Position) {
    let line = LINES_ABOVE_THE_ROWS + 2 * usize::from(player.row());
    let start = line * RULE.len() + usize::from(player.col()) * (1 + PLAYER.len()) + 1;
    grid[start..start + PLAYER.len()].copy_from_slice(&PLAYER);
}

/// A piece of text, with a key that says what it shows.
#[derive(Default)]
struct Cached<Key> {
    key: Option<Key>,
    text: Vec<u8>,
}

impl<Key: PartialEq> Cached<Key> {
    fn print(&mut self, out: &mut Vec<u8>, key: Key, print_afresh: impl FnOnce(&mut Vec<u8>)) {
        if self.key.as_ref() != Some(&key) {
            self.key = Some(key);
            self.text.clear();
            print_afresh(&mut self.text);
        }
        out.extend_from_slice(&self.text);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::direction::Direction;
    use crate::moonlander::print_board::print_board;
    use crate::moonlander::setup::{self, Placement};
    use crate::moonlander::{Address, Board, Command};
    use crate::random::Random;

    #[test]
    fn it_prints_what_the_plain_function_prints() {
        for seed in 0..30 {
            let mut random = Random::new(seed);
            let mut board = Board::new(Position::DEFAULT_LANDER);
            for col in 0..10 {
                setup::place(&mut board, Placement::Cheese(Address::surface(6, col))).ok();
            }
            let mut game = Game::new(board, 99, 500.5, Position::new(0, 5, 5).unwrap());
            let mut cache = PrintCache::default();
            for _ in 0..200 {
                let mut cached = b"earlier output".to_vec();
                let mut plain = cached.clone();
                cache.print_board(&mut cached, &game);
                print_board(&mut plain, &game.board, Some(game.player), &game.supplies);
                assert_eq!(String::from_utf8(cached), String::from_utf8(plain));
                game.take_turn(any_command(&mut random)).ok();
            }
        }
    }

    fn any_command(random: &mut Random) -> Command {
        let direction = Direction::ALL[random.below(4)];
        let [layer, row, col] = [3, 10, 10].map(|limit| random.below(limit) as i32);
        match random.below(30) {
            0 => Command::Quake,
            1 => Command::Portal(Some(direction), Address { layer, row, col }),
            2..=4 => Command::Dig(Some(direction)),
            5..=10 => Command::Jump,
            _ => Command::Move(direction),
        }
    }
}
