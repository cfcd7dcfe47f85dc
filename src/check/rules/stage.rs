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

struct StageInfo {
    stage: Stage,
    number: &'static str,
    topic: &'static str,
}

/// In the order of the enum, so that a stage is its own index.
const STAGES: [StageInfo; 11] = [
    StageInfo { stage: Stage::Lander, number: "1.1", topic: "the lander and the board" },
    StageInfo { stage: Stage::Terrain, number: "1.2", topic: "cheese and rocks" },
    StageInfo { stage: Stage::Validation, number: "1.3", topic: "large rocks and bad placements" },
    StageInfo { stage: Stage::Player, number: "2.1", topic: "target, tank and player" },
    StageInfo { stage: Stage::Moving, number: "2.2", topic: "moving" },
    StageInfo { stage: Stage::Collisions, number: "2.3", topic: "collisions and refills" },
    StageInfo { stage: Stage::Cheese, number: "2.4", topic: "collecting cheese" },
    StageInfo { stage: Stage::Endings, number: "3.1", topic: "winning, losing and quitting" },
    StageInfo { stage: Stage::Quakes, number: "3.2", topic: "moonquakes" },
    StageInfo { stage: Stage::Layers, number: "4.1", topic: "holes and layers" },
    StageInfo { stage: Stage::Portals, number: "4.2", topic: "portals" },
];

impl Stage {
    /// A whole stage, such as `2`, means its last part.
    pub fn parse(text: &str) -> Option<Stage> {
        let is_named = |number: &str| text == number || text == &number[..1];
        STAGES.iter().rfind(|row| is_named(row.number)).map(|row| row.stage)
    }

    /// This stage and those before it.
    pub fn so_far(self) -> impl Iterator<Item = Stage> {
        STAGES[..=self as usize].iter().map(|row| row.stage)
    }

    pub fn topic(self) -> &'static str {
        STAGES[self as usize].topic
    }
}

impl Display for Stage {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(STAGES[*self as usize].number)
    }
}
