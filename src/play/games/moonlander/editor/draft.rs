//! A draft is a level that is being drawn. It is held as the game at its start, so it is always valid.

use crate::level_file::{edited, plain_set_up};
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

/// The file that the draft began as, with the changes since.
pub fn file_text(draft: &Game, original: &[u8]) -> Vec<u8> {
    edited(original, draft, &placements(draft))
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
    use crate::random::Random;

    fn read(text: &str) -> Level {
        Level::read("test", text.as_bytes()).unwrap()
    }

    const WRITTEN: &str = "My maze\n\n4 4 # the lander\nB 1 2\n# Walls first.\nR 0 0 1 1\nc  7 7\t# bait\n\
                           c 8 8\nq\n1\n20.0\n5 4 start here please\nThanks for playing\n";

    fn painted(written: &str, strokes: &[(Brush, u8, u8)]) -> String {
        let mut draft = read(written).start;
        for &(brush, row, col) in strokes {
            paint(&mut draft, brush, Position::new(0, row, col).unwrap()).ok();
        }
        let text = String::from_utf8(file_text(&draft, written.as_bytes())).unwrap();
        assert!(read(&text).start == draft, "{text}");
        text
    }

    #[test]
    fn an_edit_changes_only_its_own_line() {
        assert_eq!(painted(WRITTEN, &[]), WRITTEN);
        for (stroke, old, new) in [
            ((Brush::Lander, 3, 3), "4 4 #", "3 3 #"),
            ((Brush::Player, 6, 6), "5 4 start", "6 6 start"),
            ((Brush::Cheese, 2, 2), "\nq\n", "\nc 2 2\nq\n"),
            ((Brush::Eraser, 8, 8), "c 8 8\n", ""),
            ((Brush::Eraser, 7, 7), "c  7 7", ""),
            ((Brush::Eraser, 0, 0), "R 0 0 1 1", "r 0 1\nr 1 0\nr 1 1"),
        ] {
            assert_eq!(painted(WRITTEN, &[stroke]), WRITTEN.replace(old, new));
        }
    }

    #[test]
    fn a_refused_answer_is_not_taken_for_the_one_that_follows_it() {
        let written = "4 4\nc 4 4\nq\n-1\n3\n-2.5\n20\n4 4\n5 4\n";
        assert_eq!(painted(written, &[(Brush::Player, 6, 6)]), written.replace("5 4", "6 6"));
        painted(written, &[(Brush::Lander, 3, 3)]);
        painted(&written.replacen("4 4", "40 4", 1), &[(Brush::Lander, 3, 3)]);
    }

    #[test]
    fn any_edits_of_any_layout_are_read_back_with_the_comments() {
        let odd = "Title here\n1\n1 c 1 1 r 0\n0 # split\nc 0 0 R 1 0 2 2 q 1 9 0 0\n2 2 # last\n";
        let brushes = [Brush::Cheese, Brush::Rock, Brush::Lander, Brush::Player, Brush::Eraser];
        for (seed, written) in (0..200).zip([WRITTEN, odd].into_iter().cycle()) {
            let random = &mut Random::new(seed);
            let stroke = |_| (random.pick(brushes), random.below(3) as u8, random.below(3) as u8);
            let text = painted(written, &Vec::from_iter((0..seed % 7).map(stroke)));
            let comments = written.lines().filter_map(|line| Some(&line[line.find('#')?..]));
            assert!(
                comments.chain(written.lines().next()).all(|words| text.contains(words)),
                "{text}"
            );
        }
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
