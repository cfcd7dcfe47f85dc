//! A level that is being drawn.

use crate::direction::Direction;
use crate::level_file::plain_set_up;
use crate::moonlander::board::{Board, Entity};
use crate::moonlander::game::{Game, Ration};
use crate::moonlander::position::Position;
use crate::moonlander::setup::{self, Placement};

#[derive(Clone, Copy, PartialEq)]
pub enum Brush {
    Cheese,
    Rock,
    Lander,
    Player,
    Eraser,
}

/// Nothing in it overlaps, so it is always a valid level.
#[derive(Clone, PartialEq)]
pub struct Draft {
    lander: Position,
    player: Position,
    placements: Vec<Placement>,
    pub target: u32,
    pub tank: f64,
    pub ration: Ration,
}

impl Draft {
    pub fn new() -> Draft {
        let lander = Position::DEFAULT_LANDER;
        Draft {
            lander,
            player: lander.step(Direction::Down).unwrap_or(lander),
            placements: Vec::new(),
            target: 1,
            tank: 20.0,
            ration: Ration::NONE,
        }
    }

    /// A large rock becomes small ones, which play the same and can be erased one by one.
    pub fn of(start: &Game) -> Draft {
        let placement = |tile: Position| match start.board.at(tile) {
            Entity::Cheese => Some(Placement::Cheese(tile.address())),
            Entity::Rock => Some(Placement::Rock(tile.address())),
            _ => None,
        };
        let lander = start.board.lander();
        let mut placements: Vec<_> = lander.whole_layer().filter_map(placement).collect();
        placements.sort_by_key(Placement::to_string);
        Draft {
            lander,
            player: start.player,
            placements,
            target: start.target,
            tank: start.supplies.capacity,
            ration: start.ration,
        }
    }

    /// Covers cheese and rocks, but not the lander or the player: a level needs both.
    pub fn paint(&mut self, brush: Brush, tile: Position) -> Result<(), &'static str> {
        if tile == self.lander && brush != Brush::Lander {
            return Err("The lander is there. Move it first, with brush 3.");
        } else if tile == self.player && brush != Brush::Player {
            return Err("The player is there. Move them first, with brush 4.");
        }
        let address = tile.address();
        self.placements.retain(|placement| placement.corners()[0] != address);
        match brush {
            Brush::Cheese => self.placements.push(Placement::Cheese(address)),
            Brush::Rock => self.placements.push(Placement::Rock(address)),
            Brush::Lander => self.lander = tile,
            Brush::Player => self.player = tile,
            Brush::Eraser => {}
        }
        self.placements.sort_by_key(Placement::to_string);
        Ok(())
    }

    pub fn game(&self) -> Game {
        let mut board = Board::new(self.lander);
        for &placement in &self.placements {
            setup::place(&mut board, placement).ok();
        }
        Game { ration: self.ration, ..Game::new(board, self.target, self.tank, self.player) }
    }

    pub fn text(&self) -> String {
        plain_set_up(&self.game(), &self.placements)
    }
}

/// The tiles of a straight line on the surface, after `from` and up to `to`.
pub fn line(from: Position, to: Position) -> impl Iterator<Item = Position> {
    let steps = from.row().abs_diff(to.row()).max(from.col().abs_diff(to.col())).max(1);
    (1..=steps).filter_map(move |step| {
        let between = |from: u8, to: u8| (from * (steps - step) + to * step + steps / 2) / steps;
        Position::new(0, between(from.row(), to.row()), between(from.col(), to.col()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level_file::Level;
    use crate::levels::MOONLANDER;

    fn read(text: &str) -> Level {
        Level::read("test", text.as_bytes()).unwrap()
    }

    #[test]
    fn every_built_in_level_opens_as_it_is() {
        for level in MOONLANDER {
            let start = read(level.text).start;
            let again = read(&Draft::of(&start).text()).start;
            assert!(Position::all().all(|tile| start.board.at(tile) == again.board.at(tile)));
            assert_eq!(
                (start.player, start.target, start.supplies, start.ration),
                (again.player, again.target, again.supplies, again.ration)
            );
        }
    }
}
