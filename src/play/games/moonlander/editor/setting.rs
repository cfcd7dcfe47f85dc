//! The figures of a level that the author types.

use crate::moonlander::game::{Game, Ration, Supplies};
use crate::moonlander::setup;

const BAD_TARGET: &str = "The target must be a whole number from 0 to 2147483647.";
const BAD_TANK: &str = "The tank must be a number such as 20 or 20.5, 0 or more.";
const BAD_RATION: &str = "A ration must be a whole number, 0 or more, or - for no limit.";

#[derive(Clone, Copy)]
pub enum Setting {
    Target,
    Tank,
    Pairs,
    Digs,
}

impl Setting {
    pub fn set(self, draft: &mut Game, answer: &str) -> Result<(), &'static str> {
        let answer = answer.trim();
        let limit = || match answer {
            "-" | "no limit" => Ok(u32::MAX),
            _ => answer.parse().map_err(|_| BAD_RATION),
        };
        match self {
            Setting::Target => {
                draft.target = answer.parse().ok().and_then(setup::target).ok_or(BAD_TARGET)?
            }
            Setting::Tank => {
                let tank =
                    answer.parse().ok().and_then(setup::capacity).filter(|tank| tank.is_finite());
                draft.supplies = Supplies::full_tank(tank.ok_or(BAD_TANK)?)
            }
            Setting::Pairs => draft.ration = Ration::of(limit()?, draft.ration.digs),
            Setting::Digs => draft.ration = Ration::of(draft.ration.pairs.into(), limit()?),
        }
        Ok(())
    }
}
