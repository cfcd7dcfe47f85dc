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
        let mut found = None;
        for (stage, number, _) in STAGES {
            if text == number || text == &number[..1] {
                found = Some(stage);
            }
        }
        found
    }

    /// This stage and those before it, each with what it is about.
    pub fn so_far(self) -> Vec<(Stage, &'static str)> {
        let mut stages = Vec::new();
        for (stage, _, topic) in STAGES {
            if stage <= self {
                stages.push((stage, topic));
            }
        }
        stages
    }
}

impl Display for Stage {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(STAGES[self.so_far().len() - 1].1)
    }
}
