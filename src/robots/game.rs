//! The rules of a turn, and of a level.

use super::field::{COLUMNS, Cell, Field, ROWS, Spot};
use crate::direction::Direction;
use crate::random::Random;

/// The robots and stones of the next level would not fit on the field.
pub const LAST_LEVEL: u16 = 733;
const POINTS_PER_ROBOT: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Move(Direction),
    Wait,
    Teleport,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub destroyed: usize,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Killed,
    /// The field stays as it is until `next_level`.
    Cleared,
    Won,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub field: Field,
    pub player: Spot,
    pub level: u16,
    pub robots: usize,
    pub score: usize,
    pub seed: u64,
    random: Random,
}

impl Game {
    pub fn at_level(level: u16, seed: u64) -> Game {
        let mut game = Game { level, ..Game::on_map(Field::empty(), Spot::CENTRE, seed) };
        game.lay_out();
        game
    }

    pub fn on_map(field: Field, player: Spot, seed: u64) -> Game {
        let robots = field.spots_with(Cell::Robot).len();
        Game { field, player, level: 1, robots, score: 0, seed, random: Random::new(seed) }
    }

    pub fn next_level(&mut self) {
        self.level += 1;
        self.lay_out();
    }

    fn lay_out(&mut self) {
        self.field = Field::empty();
        self.player = Spot::CENTRE;
        self.field.put(self.player, Cell::Player);
        self.scatter(Cell::Stone, self.level / 2 + 1);
        self.scatter(Cell::Robot, self.level);
        self.robots = self.level.into();
    }

    fn scatter(&mut self, piece: Cell, count: u16) {
        for _ in 0..count {
            if let Some(spot) = self.field.random_free_spot(&mut self.random) {
                self.field.put(spot, piece);
            }
        }
    }

    /// The player acts, and then the robots move. If the player's move is blocked, nothing
    /// happens, and the error is what stands in the way.
    pub fn take_turn(&mut self, command: Command) -> Result<Turn, Cell> {
        let to = match command {
            Command::Move(direction) => self.ahead(direction)?,
            Command::Wait => self.player,
            Command::Teleport => {
                self.field.random_free_spot(&mut self.random).unwrap_or(self.player)
            }
        };
        self.field.put(self.player, Cell::Free);
        self.field.put(to, Cell::Player);
        self.player = to;

        let destroyed = self.move_robots();
        self.robots -= destroyed;
        self.score += destroyed * POINTS_PER_ROBOT;
        Ok(Turn { destroyed, outcome: self.outcome() })
    }

    /// The spot that a move would lead to, or what blocks it.
    fn ahead(&self, direction: Direction) -> Result<Spot, Cell> {
        let to = self.player.step(direction).ok_or(Cell::Wall)?;
        match self.field.at(to) {
            Cell::Free => Ok(to),
            obstacle => Err(obstacle),
        }
    }

    /// Whether a robot could step onto this spot in its next turn.
    pub fn is_in_reach(&self, spot: Spot) -> bool {
        let mut neighbours =
            Direction::ALL.into_iter().filter_map(|direction| spot.step(direction));
        neighbours.any(|neighbour| self.field.at(neighbour) == Cell::Robot)
    }

    /// Whether the command is known to leave the player in a robot's reach. A teleport is not,
    /// because it ends on a random spot.
    pub fn is_risky(&self, command: Command) -> bool {
        match command {
            Command::Move(direction) => self.ahead(direction).is_ok_and(|to| self.is_in_reach(to)),
            Command::Wait => self.is_in_reach(self.player),
            Command::Teleport => false,
        }
    }

    /// How many turns in a row the player could wait before a robot is in reach or the level ends.
    pub fn safe_waits(&self) -> usize {
        // No robot is more steps away than this.
        const MOST_WAITS: usize = COLUMNS + ROWS;
        let mut game = self.clone();
        for waits in 0..MOST_WAITS {
            if game.outcome().is_some()
                || game.is_risky(Command::Wait)
                || game.take_turn(Command::Wait).is_err()
            {
                return waits;
            }
        }
        MOST_WAITS
    }

    /// Moves each robot one step, and returns how many were destroyed.
    fn move_robots(&mut self) -> usize {
        let mut destroyed = 0;
        for from in self.field.spots_with(Cell::Robot) {
            if self.field.at(from) != Cell::Robot {
                continue; // an earlier robot ran into this one
            }
            let to = from.towards(self.player, &mut self.random);
            self.field.put(from, Cell::Free);
            match self.field.at(to) {
                Cell::Robot => {
                    self.field.put(to, Cell::Stone);
                    destroyed += 2;
                }
                Cell::Stone => destroyed += 1,
                Cell::Player => {
                    self.field.put(to, Cell::Killed);
                    break;
                }
                _ => self.field.put(to, Cell::Robot),
            }
        }
        destroyed
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if self.field.at(self.player) == Cell::Killed {
            Some(Outcome::Killed)
        } else if self.robots > 0 {
            None
        } else if self.level == LAST_LEVEL {
            Some(Outcome::Won)
        } else {
            Some(Outcome::Cleared)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clearing_the_last_level_wins() {
        let mut field = Field::empty();
        field.put(Spot::new(10, 1).unwrap(), Cell::Robot);
        field.put(Spot::new(10, 2).unwrap(), Cell::Stone);
        for (level, outcome) in [(732, Outcome::Cleared), (733, Outcome::Won)] {
            let mut game = Game { level, ..Game::on_map(field.clone(), Spot::CENTRE, 0) };
            assert_eq!(
                game.take_turn(Command::Wait),
                Ok(Turn { destroyed: 1, outcome: Some(outcome) })
            );
        }
    }
}
