//! What the editor asks, and what the typed answers mean.

use std::env;
use std::path::{Path, PathBuf};

use super::draft::Draft;
use crate::moonlander::game::Ration;
use crate::moonlander::setup;
use crate::play::draw::canvas::Canvas;
use crate::play::shell::question::{Answer, draw_yes_or_no};

const BAD_TARGET: &str = "The target must be a whole number from 0 to 2147483647.";
const BAD_TANK: &str = "The tank must be a number such as 20 or 20.5, 0 or more.";
const BAD_RATION: &str = "A ration must be a whole number, 0 or more, or - for no limit.";

#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Target,
    Tank,
    Pairs,
    Digs,
}

impl Setting {
    pub fn set(self, draft: &mut Draft, answer: &str) -> Result<(), &'static str> {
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
                let tank = answer.parse().ok().and_then(setup::capacity);
                draft.tank = tank.filter(|tank| tank.is_finite()).ok_or(BAD_TANK)?
            }
            Setting::Pairs => draft.ration = Ration::of(limit()?, draft.ration.digs),
            Setting::Digs => draft.ration = Ration::of(draft.ration.pairs.into(), limit()?),
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Setting(Setting),
    File,
    Overwrite,
}

impl Question {
    pub fn draw(self, canvas: &mut Canvas, answer: &Answer) {
        let asked = match self {
            Question::Setting(Setting::Target) => "Cheese to win",
            Question::Setting(Setting::Tank) => "Oxygen in the tank",
            Question::Setting(Setting::Pairs) => "Portal pairs (- for no limit)",
            Question::Setting(Setting::Digs) => "Holes (- for no limit)",
            Question::File => "Save as",
            Question::Overwrite => {
                let asked = format!("{} exists. Overwrite it?", answer.shown());
                return draw_yes_or_no(canvas, &asked, "overwrite", "keep the file");
            }
        };
        answer.draw(canvas, asked);
    }
}

/// The file that an answer names. `suggested` is used as it is, since it may not be valid text.
pub fn path(answer: &Answer, suggested: Option<&Path>) -> PathBuf {
    let suggested = suggested.filter(|_| answer.is_suggestion);
    match (suggested, answer.text.strip_prefix("~/"), env::var_os("HOME")) {
        (Some(suggested), ..) => suggested.to_owned(),
        (_, Some(rest), Some(home)) => Path::new(&home).join(rest),
        _ => answer.text.clone().into(),
    }
}
