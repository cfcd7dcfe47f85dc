//! Random caves in solid rock. They leave few places for a tool, which keeps proofs quick.

use std::ops::RangeInclusive;

use super::terrain::Terrain;
use crate::direction::Direction;
use crate::moonlander::Position;
use crate::moonlander::position::SIDE;
use crate::moonlander::setup::Placement;
use crate::random::Random;

/// The fewest steps between two caves, so that the rock between them is plain to see.
const CAVE_SPACING: u8 = 3;

/// The player starts in the home cave, by the lander. Only a portal can reach the far caves.
pub struct Layout {
    pub home_tiles: RangeInclusive<usize>,
    pub home_cheeses: RangeInclusive<usize>,
    pub far_caves: usize,
    /// A far cave has a bare tile, with this many tiles of cheese beside it.
    pub branches: RangeInclusive<usize>,
    /// And this many more, joined on anywhere.
    pub more_tiles: RangeInclusive<usize>,
    /// More bare tiles, which leave room to dig.
    pub more_bare_tiles: usize,
}

/// `None` if the caves did not fit.
pub fn random(layout: &Layout, random: &mut Random) -> Option<Terrain> {
    let mut terrain = Terrain::bare(random)?;
    let lander = terrain.board.lander();
    let mut open = vec![terrain.player];
    for _ in 1..draw(&layout.home_tiles, random) {
        grow(&mut open, random, |tile| tile != lander)?;
    }
    let mut cheeses = Vec::new();
    for _ in 0..draw(&layout.home_cheeses, random) {
        cheeses.push(any_of(&open[1..], random)?);
    }
    open.push(lander);
    for _ in 0..layout.far_caves {
        let cave = far_cave(layout, &open, random)?;
        cheeses.extend(&cave[1..cave.len() - layout.more_bare_tiles]);
        open.extend(cave);
    }
    for cheese in cheeses {
        terrain.add(Placement::Cheese(cheese.address()));
    }
    fill_with_rock(&mut terrain, &open);
    Some(terrain)
}

pub fn draw(range: &RangeInclusive<usize>, random: &mut Random) -> usize {
    range.start() + random.below(range.end() - range.start() + 1)
}

/// A cave apart from the `open` tiles. Its first tile is bare, and any other bare ones are last.
fn far_cave(layout: &Layout, open: &[Position], random: &mut Random) -> Option<Vec<Position>> {
    let is_apart = |tile: Position| open.iter().all(|&other| tile.steps_to(other) >= CAVE_SPACING);
    let free: Vec<_> = open[0].whole_layer().filter(|&tile| is_apart(tile)).collect();
    let bare = any_of(&free, random)?;
    let mut cave = vec![bare];
    for _ in 0..draw(&layout.branches, random) {
        grow(&mut cave, random, |tile| is_apart(tile) && tile.steps_to(bare) == 1)?;
    }
    for _ in 0..draw(&layout.more_tiles, random) + layout.more_bare_tiles {
        grow(&mut cave, random, is_apart)?;
    }
    Some(cave)
}

/// Joins one more tile to the cave. `None` if there was no room.
fn grow(
    cave: &mut Vec<Position>,
    random: &mut Random,
    is_allowed: impl Fn(Position) -> bool,
) -> Option<()> {
    let sides = cave.iter().flat_map(|tile| Direction::ALL.map(|side| tile.step(side))).flatten();
    let new: Vec<_> = sides.filter(|&tile| is_allowed(tile) && !cave.contains(&tile)).collect();
    cave.push(any_of(&new, random)?);
    Some(())
}

fn any_of(tiles: &[Position], random: &mut Random) -> Option<Position> {
    (!tiles.is_empty()).then(|| tiles[random.below(tiles.len())])
}

/// One large rock for each stretch of a row, which keeps the level file short.
fn fill_with_rock(terrain: &mut Terrain, open: &[Position]) {
    for row in 0..SIDE {
        let tiles: Vec<_> = Position::in_row(0, row).collect();
        for stretch in tiles.split(|tile| open.contains(tile)) {
            if let (Some(first), Some(last)) = (stretch.first(), stretch.last()) {
                terrain.add(Placement::LargeRock(first.address(), last.address()));
            }
        }
    }
}
