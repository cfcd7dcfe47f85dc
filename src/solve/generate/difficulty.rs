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
}

/// The sizes are small enough that every proof is quick.
pub struct Recipe {
    pub ration: Ration,
    pub cheeses: usize,
    pub target: u32,
    pub most_tank: u32,
    pub most_turns: u32,
    /// How many of the plausible games come near par.
    pub near_par: RangeInclusive<usize>,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

    pub fn parse(name: &str) -> Option<Difficulty> {
        Difficulty::ALL.into_iter().find(|difficulty| difficulty.to_string() == name)
    }

    pub(super) fn recipe(self) -> Recipe {
        let (ration, cheeses, target, most_tank, most_turns, near_par) = match self {
            Difficulty::Easy => (Ration::of(0, 1), 4, 3, 10, 22, 20..=100),
            Difficulty::Medium => (Ration::of(1, 0), 4, 3, 8, 17, 1..=19),
            Difficulty::Hard => (Ration::of(1, 0), 3, 3, 8, 18, 0..=0),
        };
        Recipe { ration, cheeses, target, most_tank, most_turns, near_par }
    }
}

impl Display for Difficulty {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(match self {
            Difficulty::Easy => "easy",
            Difficulty::Medium => "medium",
            Difficulty::Hard => "hard",
        })
    }
}
