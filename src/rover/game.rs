//! The rules of driving, scanning and charging.

use std::rc::Rc;
use std::{array, mem};

use super::command::Command;
use super::planet::{Planet, Relief, Tile};
use crate::direction::Direction;

pub const FULL_BATTERY: u8 = 100;
/// The rows and the columns that a scan covers, counted from the rover.
const SCANNED: [isize; 5] = [-2, -1, 0, 1, 2];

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

pub enum Action {
    ScannedShade(Scan),
    ScannedElevation(Scan),
    Drove,
    Halted(Halt),
    Waited,
    Reported,
    Finished,
}

/// The rover takes commands after any of these: only `Command::Finish` ends the protocol's game.
pub enum Outcome {
    Explored,
    /// Stranded, but a scan might still explore the rest.
    LastChance,
    Stranded,
}

#[derive(Clone)]
pub struct Rover {
    pub planet: Rc<Planet>,
    pub at: usize,
    pub battery: u8,
    explored: Vec<bool>,
    /// Kept as it changes, so that asking for it costs the same on any planet.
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
            Command::Move(direction, steps) => {
                self.drive(direction, steps).map_or_else(Action::Halted, |()| Action::Drove)
            }
            Command::Wait(time) => self.wait(time),
            Command::Stats => Action::Reported,
            Command::Finish => Action::Finished,
        };
        let outcome = match command {
            _ if self.percent_explored() == 100 => Some(Outcome::Explored),
            _ if !self.is_stranded() => None,
            Command::ScanShade | Command::ScanElevation => Some(Outcome::Stranded),
            _ => Some(Outcome::LastChance),
        };
        Turn { action, outcome }
    }

    pub fn tile(&self) -> Tile {
        self.planet.tiles[self.at]
    }

    pub fn explored_tile(&self, tile: usize) -> Option<Tile> {
        self.explored[tile].then_some(self.planet.tiles[tile])
    }

    /// It can neither charge nor move, ever again.
    fn is_stranded(&self) -> bool {
        let is_shut = |direction: Direction| self.ahead(direction).is_err();
        self.battery == 0 && self.tile().shaded && Direction::ALL.into_iter().all(is_shut)
    }

    /// Rounded down, so that 100 means every tile.
    pub fn percent_explored(&self) -> usize {
        self.explored_count * 100 / self.explored.len()
    }

    /// The steps to the first tile that is unlike this one, has something to scan or has no way
    /// on. It is at least one, and at most a lap.
    pub fn steps_until_change(&self, direction: Direction) -> u64 {
        let mut scout = self.clone();
        let lap = self.planet.size.lap(direction) as u64;
        let is_change = |_: &u64| {
            scout.step(direction).is_err()
                || scout.tile() != self.tile()
                || scout.has_something_to_scan()
                || scout.ahead(direction).is_err()
        };
        (1..lap).find(is_change).unwrap_or(lap)
    }

    fn has_something_to_scan(&self) -> bool {
        let is_new = |down, right| !self.explored[self.planet.size.shifted(self.at, down, right)];
        SCANNED.into_iter().any(|down| SCANNED.into_iter().any(|right| is_new(down, right)))
    }

    /// The rows down and the columns right to it, by the shorter way round, cliffs or not.
    pub fn nearest_unexplored(&self) -> Option<(isize, isize)> {
        let (width, height) = (self.planet.size.width(), self.planet.size.height());
        let offset = |from: usize, to: usize, lap: usize| {
            ((to + lap + lap / 2 - from) % lap) as isize - (lap / 2) as isize
        };
        let (row, col) = (self.at / width, self.at % width);
        (0..self.explored.len())
            .filter(|&tile| !self.explored[tile])
            .map(|tile| (offset(row, tile / width, height), offset(col, tile % width, width)))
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
            self.battery += time.min((FULL_BATTERY - self.battery).into()) as u8;
        }
        Action::Waited
    }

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

    /// Where a step would lead.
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
        self.battery -= u8::from(self.tile().shaded);
        self.explore(self.at);
        Ok(())
    }

    fn explore(&mut self, tile: usize) {
        let known = mem::replace(&mut self.explored[tile], true);
        self.explored_count += usize::from(!known);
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
