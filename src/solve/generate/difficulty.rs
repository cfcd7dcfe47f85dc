//! How hard a puzzle is, and what each grade is made of.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use crate::moonlander::game::Ration;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Difficulty {
    Easy,
    #[default]
    Medium,
    Hard,
    Expert,
}

/// What a puzzle of one difficulty must have. The sizes are small enough that every proof is quick.
pub struct Recipe {
    pub ration: Ration,
    pub cheeses: usize,
    pub target: u32,
    pub most_tank: u32,
    pub most_turns: u32,
    /// How many of the simulated games may come near par, which is the length of the shortest win.
    pub near_par: RangeInclusive<usize>,
}

impl Difficulty {
    pub const ALL: [Difficulty; 4] =
        [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Expert];

    pub fn parse(name: &str) -> Option<Difficulty> {
        Difficulty::ALL.into_iter().find(|difficulty| difficulty.to_string() == name)
    }

    pub(super) fn recipe(self) -> Recipe {
        match self {
            Difficulty::Easy => Recipe {
                ration: Ration::of(0, 1),
                cheeses: 4,
                target: 3,
                most_tank: 10,
                most_turns: 22,
                near_par: 20..=100,
            },
            Difficulty::Medium => Recipe {
                ration: Ration::of(1, 0),
                cheeses: 4,
                target: 3,
                most_tank: 8,
                most_turns: 17,
                near_par: 1..=19,
            },
            Difficulty::Hard => Recipe {
                ration: Ration::of(1, 0),
                cheeses: 3,
                target: 3,
                most_tank: 8,
                most_turns: 18,
                near_par: 0..=0,
            },
            Difficulty::Expert => Recipe {
                ration: Ration::of(1, 1),
                cheeses: 3,
                target: 4,
                most_tank: 6,
                most_turns: 16,
                near_par: 0..=0,
            },
        }
    }
}

impl Display for Difficulty {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(match self {
            Difficulty::Easy => "easy",
            Difficulty::Medium => "medium",
            Difficulty::Hard => "hard",
            Difficulty::Expert => "expert",
        })
    }
}
