//! Random ground: a crater, walls and ridges, with cheese among them.

use crate::direction::Direction;
use crate::level_file::plain_set_up;
use crate::moonlander::game::Ration;
use crate::moonlander::position::SIDE;
use crate::moonlander::setup::{self, Placement};
use crate::moonlander::{Address, Board, Game, Position};
use crate::random::Random;

/// The fewest steps from the lander to any cheese, and between two cheeses, if no rock were in the way.
const CHEESE_SPACING: u8 = 3;

pub struct Terrain {
    pub board: Board,
    pub player: Position,
    placements: Vec<Placement>,
}

impl Terrain {
    /// Bare ground, with the lander anywhere but at the edge, and the player beside it.
    pub fn bare(random: &mut Random) -> Option<Terrain> {
        let lander = any_tile(random, 1).position()?;
        let player = lander.step(random.pick(Direction::ALL))?;
        Some(Terrain { board: Board::new(lander), player, placements: Vec::new() })
    }

    /// `None` if the cheese did not fit.
    pub fn random(random: &mut Random, cheeses: usize) -> Option<Terrain> {
        let mut terrain = Terrain::bare(random)?;
        terrain.add_crater(random);
        for _ in 0..2 {
            terrain.add_wall(random);
            terrain.add_ridge(random);
        }
        let mut taken = vec![terrain.board.lander()];
        for _ in 0..100 {
            let tile = any_tile(random, 0).position()?;
            let is_apart = taken.iter().all(|&other| tile.steps_to(other) >= CHEESE_SPACING);
            if is_apart && terrain.add(Placement::Cheese(tile.address())) {
                taken.push(tile);
            }
            if taken.len() > cheeses {
                return Some(terrain);
            }
        }
        None
    }

    pub fn game(&self, target: u32, tank: u32, ration: Ration) -> Game {
        Game { ration, ..Game::new(self.board.clone(), target, tank.into(), self.player) }
    }

    /// The level file of a game on this ground.
    pub fn text(&self, game: &Game) -> String {
        plain_set_up(game, &self.placements)
    }

    /// A round rim, open on one side.
    fn add_crater(&mut self, random: &mut Random) {
        let centre = any_tile(random, 1);
        let gap = random.pick(Direction::ALL);
        for side in Direction::ALL.into_iter().filter(|&side| side != gap) {
            let along = side.clockwise();
            let first = centre.step(side).step(side).step(along.clockwise().clockwise());
            self.add_rocks(first, [along; 2]);
        }
    }

    fn add_wall(&mut self, random: &mut Random) {
        let first = any_tile(random, 1);
        let along = random.pick(Direction::ALL);
        self.add_rocks(first, vec![along; 3 + random.below(3)]);
    }

    /// A wall that wanders to one side.
    fn add_ridge(&mut self, random: &mut Random) {
        let first = any_tile(random, 1);
        let along = random.pick(Direction::ALL);
        self.add_rocks(first, (0..5).map(|_| random.pick([along, along, along.clockwise()])));
    }

    /// Puts a rock on `first` and after each step, except off the board or beside the lander.
    fn add_rocks(&mut self, first: Address, steps: impl IntoIterator<Item = Direction>) {
        let mut tiles = vec![first];
        for step in steps {
            tiles.push(tiles[tiles.len() - 1].step(step));
        }
        for tile in tiles.into_iter().filter_map(Address::position) {
            if !tile.is_beside(self.board.lander()) {
                self.add(Placement::Rock(tile.address()));
            }
        }
    }

    /// Returns false, and adds nothing, if the set-up rules refuse it.
    pub fn add(&mut self, placement: Placement) -> bool {
        let fits = setup::place(&mut self.board, placement).is_ok();
        if fits {
            self.placements.push(placement);
        }
        fits
    }
}

/// A surface tile at least `margin` from the edge.
fn any_tile(random: &mut Random, margin: usize) -> Address {
    let mut index = || (margin + random.below(usize::from(SIDE) - 2 * margin)) as i32;
    Address::surface(index(), index())
}
