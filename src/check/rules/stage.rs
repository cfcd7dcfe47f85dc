//! The steps in which the course builds the game.

use std::fmt::{self, Display, Formatter};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Lander,
    Terrain,
    Validation,
    Player,
    Moving,
    Collisions,
    Cheese,
    Endings,
    Quakes,
    Layers,
    Portals,
}

const STAGES: [(Stage, &str, &str); 11] = [
    (Stage::Lander, "1.1", "the lander and the board"),
    (Stage::Terrain, "1.2", "cheese and rocks"),
    (Stage::Validation, "1.3", "large rocks and bad placements"),
    (Stage::Player, "2.1", "target, tank and player"),
    (Stage::Moving, "2.2", "moving"),
    (Stage::Collisions, "2.3", "collisions and refills"),
    (Stage::Cheese, "2.4", "collecting cheese"),
    (Stage::Endings, "3.1", "winning, losing and quitting"),
    (Stage::Quakes, "3.2", "moonquakes"),
    (Stage::Layers, "4.1", "holes and layers"),
    (Stage::Portals, "4.2", "portals"),
];

impl Stage {
    /// A whole stage, such as `2`, means its last part.
    pub fn parse(text: &str) -> Option<Stage> {
        let is_named = |number: &str| text == number || text == &number[..1];
        STAGES.iter().rfind(|(_, number, _)| is_named(number)).map(|&(stage, ..)| stage)
    }

    /// This stage and those before it.
    pub fn so_far(self) -> impl Iterator<Item = Stage> {
        STAGES[..=self as usize].iter().map(|&(stage, ..)| stage)
    }

    pub fn topic(self) -> &'static str {
        STAGES[self as usize].2
    }
}

impl Display for Stage {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(STAGES[*self as usize].1)
    }
}
