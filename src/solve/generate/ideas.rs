//! The campaign's ideas, and how to see them in the turns of a win.

use std::collections::BTreeMap;

use crate::moonlander::turn::Action;
use crate::moonlander::{Command, Game};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Idea {
    /// The player steps into one portal from two different tiles.
    SeveralSides,
    /// One move goes through two portals or more.
    Chain,
    /// The player jumps through a hole.
    Shaft,
    /// The player comes back to the lander with cheese, refills, and must go out again.
    Refill,
}

/// An idea is listed each time that it is used.
pub fn used_by(win: &[Command], start: &Game) -> Vec<Idea> {
    let mut game = start.clone();
    let mut ideas = Vec::new();
    let mut first_ways_in = BTreeMap::new();
    for &command in win {
        let from = game.player;
        let Ok(turn) = game.take_turn(command) else { break };
        match (command, turn.action) {
            (Command::Move(direction), Action::Move { portals, .. }) if portals > 0 => {
                let portal = from.step(direction);
                if *first_ways_in.entry(portal).or_insert(direction) != direction {
                    ideas.push(Idea::SeveralSides);
                }
                if portals > 1 {
                    ideas.push(Idea::Chain);
                }
            }
            (_, Action::Jump { .. }) => ideas.push(Idea::Shaft),
            _ => {}
        }
        let was_away = !from.is_beside(game.board.lander());
        let has_delivered = turn.visit.is_some_and(|visit| visit.delivered > 0);
        if was_away && has_delivered && turn.outcome.is_none() {
            ideas.push(Idea::Refill);
        }
    }
    ideas
}

#[cfg(test)]
mod tests {
    use super::Idea::*;
    use super::*;
    use crate::level_file::Level;

    fn ideas_in(turns: &str) -> Vec<Idea> {
        let text = format!("0 0 c 1 3 c 9 9 q 2 99 1 1 {turns}");
        let level = Level::read("test", text.as_bytes()).unwrap();
        used_by(&level.commands, &level.start)
    }

    #[test]
    fn each_idea_is_seen_in_the_turns() {
        assert_eq!(ideas_in("t s 0 5 5 s w d s a"), [SeveralSides]);
        assert_eq!(ideas_in("t s 0 5 5 s d t a 0 8 8 a s d w"), [Chain]);
        assert_eq!(ideas_in("h s s j"), [Shaft]);
        assert_eq!(ideas_in("d d a a"), [Refill]);
    }

    #[test]
    fn a_plain_trip_uses_no_idea() {
        for turns in ["t s 0 5 5 s w s w", "h s s w", "d a d a"] {
            assert_eq!(ideas_in(turns), [], "{turns}");
        }
    }
}
