//! Lists the walks that the player can take alive, shortest first. It is a breadth-first search
//! that plays real turns. A walk is one or more moves and jumps.

use std::collections::HashMap;
use std::iter;

use super::tracker::{Stopped, Tracker};
use crate::direction::Direction;
use crate::moonlander::{Command, Game, Position, Supplies};

const WORK_TO_START: u64 = 200;
const WORK_PER_ARRIVAL: u64 = 12;

/// One way of getting to a tile.
struct Arrival {
    tile: Position,
    supplies: Supplies,
    /// The index of the arrival before it, and the command from there. `None` at the start.
    from: Option<(usize, Command)>,
}

pub struct Walks {
    /// One copy serves every walk: walking changes the board only by taking cheese.
    game: Game,
    arrivals: Vec<Arrival>,
    /// How many of the arrivals have been walked on from.
    expanded: usize,
    /// A longer walk to a tile counts only if it brings more oxygen, by passing the lander.
    most_oxygen: HashMap<Position, f64>,
}

impl Walks {
    pub fn new(game: &Game) -> Walks {
        Walks {
            // With this target, no walk ends the game by winning it.
            game: Game { target: u32::MAX, ..game.clone() },
            arrivals: vec![Arrival { tile: game.player, supplies: game.supplies, from: None }],
            expanded: 0,
            most_oxygen: HashMap::new(),
        }
    }

    /// The shortest walk to a goal, among those that are longer than or as long as the last one.
    pub fn next_to(
        &mut self,
        is_goal: impl Fn(Position) -> bool,
        tracker: &mut Tracker,
    ) -> Result<Option<Vec<Command>>, Stopped> {
        tracker.spend(WORK_TO_START)?;
        while self.expanded < self.arrivals.len() {
            tracker.spend(WORK_PER_ARRIVAL)?;
            let index = self.expanded;
            self.expand(index);
            self.expanded += 1;
            if index > 0 && is_goal(self.arrivals[index].tile) {
                return Ok(Some(self.commands_to(index)));
            }
        }
        Ok(None)
    }

    fn expand(&mut self, index: usize) {
        for command in Direction::ALL.map(Command::Move).into_iter().chain([Command::Jump]) {
            self.game.player = self.arrivals[index].tile;
            self.game.supplies = self.arrivals[index].supplies;
            self.game.outcome = None;
            if self.game.take_turn(command).is_ok_and(|turn| turn.outcome.is_none()) {
                let Game { player: tile, supplies, .. } = self.game;
                if self.most_oxygen.get(&tile).is_none_or(|&most| supplies.oxygen > most) {
                    self.most_oxygen.insert(tile, supplies.oxygen);
                    self.arrivals.push(Arrival { tile, supplies, from: Some((index, command)) });
                }
            }
        }
    }

    fn commands_to(&self, index: usize) -> Vec<Command> {
        let back = |&(previous, _): &(usize, Command)| self.arrivals[previous].from;
        let steps = iter::successors(self.arrivals[index].from, back);
        let mut commands: Vec<_> = steps.map(|(_, command)| command).collect();
        commands.reverse();
        commands
    }
}
