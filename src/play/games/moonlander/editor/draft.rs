//! A draft is a level that is being drawn. It is held as the game at its start, so it is always valid.

use crate::level_file::plain_set_up;
use crate::moonlander::board::{Board, Entity};
use crate::moonlander::game::Game;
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

/// A large rock becomes small ones, which play the same and can be erased one by one.
fn placements(draft: &Game) -> Vec<Placement> {
    let placement = |tile: Position| match draft.board.at(tile) {
        Entity::Cheese => Some(Placement::Cheese(tile.address())),
        Entity::Rock => Some(Placement::Rock(tile.address())),
        _ => None,
    };
    let mut placements = Vec::from_iter(draft.player.whole_layer().filter_map(placement));
    placements.sort_by_key(Placement::to_string);
    placements
}

/// Covers cheese and rocks, but not the lander or the player: a level needs both.
pub fn paint(draft: &mut Game, brush: Brush, tile: Position) -> Result<(), &'static str> {
    let mut lander = draft.board.lander();
    if tile == lander && brush != Brush::Lander {
        return Err("The lander is there. Move it first, with brush 3.");
    } else if tile == draft.player && brush != Brush::Player {
        return Err("The player is there. Move them first, with brush 4.");
    }
    let mut placements = placements(draft);
    placements.retain(|placement| placement.corners()[0] != tile.address());
    match brush {
        Brush::Cheese => placements.push(Placement::Cheese(tile.address())),
        Brush::Rock => placements.push(Placement::Rock(tile.address())),
        Brush::Lander => lander = tile,
        Brush::Player => draft.player = tile,
        Brush::Eraser => {}
    }
    draft.board = Board::new(lander);
    for placement in placements {
        setup::place(&mut draft.board, placement).ok();
    }
    Ok(())
}

pub fn text(draft: &Game) -> String {
    plain_set_up(draft, &placements(draft))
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
            let again = read(&text(&start)).start;
            assert!(Position::all().all(|tile| start.board.at(tile) == again.board.at(tile)));
            assert_eq!(
                (start.player, start.target, start.supplies, start.ration),
                (again.player, again.target, again.supplies, again.ration)
            );
        }
    }
}
