//! What the editor asks, and what the typed answers mean.

use std::env;
use std::path::{Path, PathBuf};

use super::draft::Draft;
use crate::moonlander::game::Ration;
use crate::moonlander::setup;

/// Only this many characters of a long answer are shown: the last ones, where the typing is.
const SHOWN_OF_ANSWER: usize = 50;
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

#[derive(Default)]
pub struct Answer {
    pub text: String,
    /// The suggested file. It is the answer until a key changes `text`.
    suggestion: Option<PathBuf>,
}

impl Answer {
    pub fn suggesting(file: Option<&Path>) -> Answer {
        let text = file.map(|path| path.display().to_string()).unwrap_or_default();
        Answer { text, suggestion: file.map(Path::to_owned) }
    }

    /// The first character that is typed replaces the suggestion.
    pub fn push(&mut self, character: char) {
        if self.suggestion.take().is_some() {
            self.text.clear();
        }
        self.text.push(character);
    }

    pub fn pop(&mut self) {
        self.suggestion = None;
        self.text.pop();
    }

    pub fn path(&self) -> PathBuf {
        match (&self.suggestion, self.text.strip_prefix("~/"), env::var_os("HOME")) {
            (Some(suggestion), ..) => suggestion.clone(),
            (_, Some(rest), Some(home)) => Path::new(&home).join(rest),
            _ => self.text.clone().into(),
        }
    }

    pub fn prompt(&self, question: Question) -> String {
        let hidden = self.text.chars().count().saturating_sub(SHOWN_OF_ANSWER);
        let answer: String = self.text.chars().skip(hidden).collect();
        let asked = match question {
            Question::Setting(Setting::Target) => "Cheese to win",
            Question::Setting(Setting::Tank) => "Oxygen in the tank",
            Question::Setting(Setting::Pairs) => "Portal pairs (- for no limit)",
            Question::Setting(Setting::Digs) => "Holes (- for no limit)",
            Question::File => "Save as",
            Question::Overwrite => return format!("{answer} exists. Overwrite it?"),
        };
        format!("{asked}: {answer}_")
    }
}
