//! Lists the walks that the player can take alive, shortest first. It is a breadth-first search
//! that plays real turns. A walk is one or more moves and jumps.

use std::collections::HashMap;
use std::iter;

use crate::direction::Direction;
use crate::moonlander::game::BASE_RATE;
use crate::moonlander::{Command, Game, Position, Supplies};

#[derive(Clone, Copy)]
pub struct Walk {
    pub end: Position,
    pub supplies: Supplies,
    /// The index of the walk that this one extends, and the command that it adds.
    extends: Option<(usize, Command)>,
}

/// An iterator, which searches only as far as it is asked to. A longer walk to a tile is listed
/// only if it arrives with more oxygen or a mended suit, as it may after passing the lander.
pub struct Walks {
    /// One copy serves every walk: walking changes the board only by taking cheese.
    game: Game,
    /// The search's queue. It starts with a walk of no turns, which is not listed.
    found: Vec<Walk>,
    /// The index of the walk to extend next.
    current: usize,
    /// The most oxygen that a walk has brought to each tile, with a leak and without one.
    most_oxygen: HashMap<(Position, bool), f64>,
}

impl Walks {
    pub fn new(game: &Game) -> Walks {
        Walks {
            // With this target, no walk ends the game by winning it.
            game: Game { target: u32::MAX, ..game.clone() },
            found: vec![Walk { end: game.player, supplies: game.supplies, extends: None }],
            current: 0,
            most_oxygen: HashMap::new(),
        }
    }

    /// The commands of a walk that this search has listed.
    pub fn commands(&self, walk: Walk) -> Vec<Command> {
        let backwards = iter::successors(walk.extends, |&(index, _)| self.found[index].extends);
        let mut commands = Vec::from_iter(backwards.map(|(_, command)| command));
        commands.reverse();
        commands
    }

    /// The commands of the next walk that ends on a goal.
    pub fn next_to(&mut self, is_goal: impl Fn(Position) -> bool) -> Option<Vec<Command>> {
        let walk = self.find(|walk| is_goal(walk.end))?;
        Some(self.commands(walk))
    }

    /// Queues the current walk with one more command, if the player lives and gains by it.
    fn extend(&mut self, walk: Walk, command: Command) {
        self.game.player = walk.end;
        self.game.supplies = walk.supplies;
        self.game.outcome = None;
        if self.game.take_turn(command).is_err() || self.game.outcome.is_some() {
            return;
        }
        let Game { player: end, supplies, .. } = self.game;
        let is_leaking = supplies.rate != BASE_RATE;
        let most = self.most_oxygen.entry((end, is_leaking)).or_insert(0.0);
        if supplies.oxygen > *most {
            *most = supplies.oxygen;
            self.found.push(Walk { end, supplies, extends: Some((self.current, command)) });
        }
    }
}

impl Iterator for Walks {
    type Item = Walk;

    fn next(&mut self) -> Option<Walk> {
        let walk = *self.found.get(self.current)?;
        for direction in Direction::ALL {
            self.extend(walk, Command::Move(direction));
        }
        self.extend(walk, Command::Jump);
        self.current += 1;
        self.found.get(self.current).copied()
    }
}
