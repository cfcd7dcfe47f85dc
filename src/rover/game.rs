//! The rules of driving, scanning and charging.

use std::array;
use std::rc::Rc;

use super::command::Command;
use super::planet::{Planet, Relief, Tile};
use crate::direction::Direction;

pub const FULL_BATTERY: u8 = 100;
/// The rows and the columns that a scan covers, counted from the rover.
const SCANNED: [isize; 5] = [-2, -1, 0, 1, 2];

/// The tiles around the rover, row by row from the north, with its own tile in the middle.
pub type Scan = [[Tile; SCANNED.len()]; SCANNED.len()];

/// Why the rover stopped short.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    Cliff(Relief),
    FlatBattery,
}

pub struct Turn {
    pub action: Action,
    pub outcome: Option<Outcome>,
}

/// What a command did.
pub enum Action {
    ScannedShade(Scan),
    ScannedElevation(Scan),
    Drove,
    Halted(Halt),
    Waited,
    Reported,
    Finished,
}

/// How the game stands once it is won or lost. The text game ignores this, and goes on until
/// `Command::Finish`.
pub enum Outcome {
    /// Every tile is explored.
    Explored,
    /// Stranded, but a scan might still explore the rest.
    LastChance,
    /// The rover cannot move or charge, and has scanned all that it can.
    Stranded,
}

#[derive(Clone)]
pub struct Rover {
    pub planet: Rc<Planet>,
    /// The tile that the rover is on, as an index into `planet.tiles`.
    pub at: usize,
    pub battery: u8,
    explored: Vec<bool>,
    /// How many of `explored` are true. Counting them each turn would be slow on a large planet.
    explored_count: usize,
}

impl Rover {
    pub fn land(planet: Planet) -> Rover {
        let mut rover = Rover {
            at: planet.start,
            battery: FULL_BATTERY,
            explored: vec![false; planet.tiles.len()],
            explored_count: 0,
            planet: Rc::new(planet),
        };
        rover.explore(rover.at);
        rover
    }

    pub fn take_turn(&mut self, command: Command) -> Turn {
        let action = match command {
            Command::ScanShade => Action::ScannedShade(self.scan()),
            Command::ScanElevation => Action::ScannedElevation(self.scan()),
            Command::Move(direction, steps) => match self.drive(direction, steps) {
                Ok(()) => Action::Drove,
                Err(halt) => Action::Halted(halt),
            },
            Command::Wait(time) => self.wait(time),
            Command::Stats => Action::Reported,
            Command::Finish => Action::Finished,
        };
        Turn { action, outcome: self.outcome_after(command) }
    }

    fn outcome_after(&self, command: Command) -> Option<Outcome> {
        if self.percent_explored() == 100 {
            Some(Outcome::Explored)
        } else if !self.is_stranded() {
            None
        } else if matches!(command, Command::ScanShade | Command::ScanElevation) {
            Some(Outcome::Stranded)
        } else {
            Some(Outcome::LastChance)
        }
    }

    pub fn tile(&self) -> Tile {
        self.planet.tiles[self.at]
    }

    pub fn explored_tile(&self, tile: usize) -> Option<Tile> {
        self.explored[tile].then_some(self.planet.tiles[tile])
    }

    /// Whether the rover can never charge or move again.
    fn is_stranded(&self) -> bool {
        let is_blocked = |direction: Direction| self.ahead(direction).is_err();
        self.battery == 0 && self.tile().shaded && Direction::ALL.into_iter().all(is_blocked)
    }

    /// Rounded down, so that 100 means every tile.
    pub fn percent_explored(&self) -> usize {
        self.explored_count * 100 / self.explored.len()
    }

    /// How many steps to drive before the player has something new to decide: the tile differs from
    /// this one, a scan would explore something, or the way on is blocked. The result is at least
    /// one, and at most one lap of the planet.
    pub fn steps_until_change(&self, direction: Direction) -> u64 {
        let mut scout = self.clone();
        let lap = self.planet.size.lap(direction) as u64;
        for steps in 1..lap {
            if scout.step(direction).is_err()
                || scout.tile() != self.tile()
                || scout.has_something_to_scan()
                || scout.ahead(direction).is_err()
            {
                return steps;
            }
        }
        lap
    }

    fn has_something_to_scan(&self) -> bool {
        let is_new = |down, right| !self.explored[self.planet.size.shifted(self.at, down, right)];
        SCANNED.into_iter().any(|down| SCANNED.into_iter().any(|right| is_new(down, right)))
    }

    /// How many rows down and columns right the nearest unexplored tile is. Cliffs are ignored.
    pub fn nearest_unexplored(&self) -> Option<(isize, isize)> {
        (0..self.explored.len())
            .filter(|&tile| !self.explored[tile])
            .map(|tile| self.planet.size.shortest_offset(self.at, tile))
            .min_by_key(|(down, right)| down.abs() + right.abs())
    }

    fn scan(&mut self) -> Scan {
        array::from_fn(|row| {
            SCANNED.map(|right| {
                let tile = self.planet.size.shifted(self.at, SCANNED[row], right);
                self.explore(tile);
                self.planet.tiles[tile]
            })
        })
    }

    fn wait(&mut self, time: u64) -> Action {
        if !self.tile().shaded {
            let room = u64::from(FULL_BATTERY - self.battery);
            self.battery += time.min(room) as u8;
        }
        Action::Waited
    }

    /// Drives one lap of the planet at a time, so that a huge number of steps can be cut short.
    fn drive(&mut self, direction: Direction, mut steps: u64) -> Result<(), Halt> {
        let lap = self.planet.size.lap(direction) as u64;
        while steps > 0 {
            let battery_before = self.battery;
            for _ in 0..steps.min(lap) {
                self.step(direction)?;
            }
            steps = steps.saturating_sub(lap);
            // After a lap that cost nothing, more whole laps would change nothing.
            if self.battery == battery_before {
                steps %= lap;
            }
        }
        Ok(())
    }

    /// The tile that a step would lead to, or why the rover cannot take that step.
    fn ahead(&self, direction: Direction) -> Result<usize, Halt> {
        let next = self.planet.size.step(self.at, direction);
        let tile = self.planet.tiles[next];
        let relief = tile.seen_from(self.tile());
        if relief.is_cliff() {
            Err(Halt::Cliff(relief))
        } else if tile.shaded && self.battery == 0 {
            Err(Halt::FlatBattery)
        } else {
            Ok(next)
        }
    }

    fn step(&mut self, direction: Direction) -> Result<(), Halt> {
        self.at = self.ahead(direction)?;
        if self.tile().shaded {
            self.battery -= 1;
        }
        self.explore(self.at);
        Ok(())
    }

    fn explore(&mut self, tile: usize) {
        if !self.explored[tile] {
            self.explored[tile] = true;
            self.explored_count += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::rover::planet::Size;

    #[test]
    fn skipping_laps_gives_what_single_steps_give() {
        for seed in 0..300 {
            let mut random = Random::new(seed);
            let size = Size::new(5 + random.below(4), 5 + random.below(4)).unwrap();
            let tiles = (0..size.tiles()).map(|_| {
                let height = i32::from(random.below(30) == 0);
                Tile { shaded: random.below(9) == 0, lowest: height, highest: height }
            });
            let mut fast =
                Rover::land(Planet { name: String::new(), size, tiles: tiles.collect(), start: 0 });
            let mut slow = fast.clone();
            for direction in Direction::ALL {
                let steps = random.below(900) as u64;
                let halt = (0..steps).try_for_each(|_| slow.step(direction));
                assert_eq!(fast.drive(direction, steps), halt);
                assert_eq!(
                    (fast.at, fast.battery, &fast.explored),
                    (slow.at, slow.battery, &slow.explored)
                );
            }
        }
    }
}
