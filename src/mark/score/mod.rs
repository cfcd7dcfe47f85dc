//! Turns a program into marks. A mark is a sum of verdicts on single games, so a fault costs only
//! the games that show it. Unlike `check`, a scored game avoids no known fault and tolerates none.
//! The check's findings say only where the program expects the placements to end, how long to wait
//! for it, and whether the check's own games have passed.
//!
//! Start with `Scheme::score`, below. `games.rs` makes the games from the templates in
//! `templates.rs`. `verdicts.rs` plays them, and `result.rs` decides whether a game came out right.
//! `report.rs` shows the marks.

pub mod games;
pub mod report;
mod result;
mod templates;
mod verdicts;

use super::weights::{FULL_MARKS, Weights};
use crate::check::run::machine::Machine;
use crate::check::{Checked, Stage};
use crate::error::{Error, Result};
use crate::parallel::map_until;
use games::ScoredGame;
use verdicts::{Loss, Referee, Wrong};

/// All that decides a mark, apart from the program and the options of its check.
pub struct Scheme {
    pub weights: Weights,
    pub games: Vec<ScoredGame>,
}

pub struct Score {
    pub stages: Vec<StageScore>,
    /// Out of 100.
    pub total: f64,
}

pub struct StageScore {
    pub stage: Stage,
    /// Its part of the 100 marks.
    pub worth: f64,
    /// Never 0.
    pub games: usize,
    pub lost: Vec<LostGame>,
}

pub struct LostGame {
    pub name: String,
    pub loss: Loss,
}

impl Scheme {
    /// Plays every game, on up to `cores` at once.
    pub fn score(&self, checked: &Checked, cores: usize) -> Result<Score> {
        let referee = Referee::new(checked);
        let losses = map_until(cores, &self.games, |game| referee.play(game), Result::is_err);
        let empty = |(stage, &worth)| StageScore { stage, worth, games: 0, lost: Vec::new() };
        let mut stages: Vec<_> =
            checked.options.stage.so_far().zip(&self.weights).map(empty).collect();
        for (game, loss) in self.games.iter().zip(losses) {
            let score = &mut stages[game.stage as usize];
            score.games += 1;
            if let Some(loss) = loss? {
                score.lost.push(LostGame { name: game.name.clone(), loss });
            }
        }
        let total = rounded_down(stages.iter().map(|score| score.share() * score.worth).sum());
        Ok(Score { stages, total })
    }
}

impl StageScore {
    /// The games with a right result, whatever their output.
    pub fn right_results(&self) -> usize {
        self.games - self.lost.iter().filter(|game| game.loss.verdict == Wrong::Result).count()
    }

    pub fn right_outputs(&self) -> usize {
        self.games - self.lost.len()
    }

    /// From 0 to 1. A game's result is worth nine tenths, and its output one tenth.
    pub fn share(&self) -> f64 {
        (9 * self.right_results() + self.right_outputs()) as f64 / (10 * self.games) as f64
    }

    pub fn percent(&self) -> f64 {
        rounded_down(FULL_MARKS * self.share())
    }
}

/// Fails if the same program could get other marks here than on another machine.
pub fn require_full_compiler(machine: &Machine) -> Result<()> {
    let lack = if !machine.fills_variables() {
        "cannot fill unset variables"
    } else if !machine.has_address_sanitizer() {
        "has no working address sanitizer"
    } else {
        return Ok(());
    };
    Err(Error::Failed(format!(
        "this compiler {lack}, so its marks would not be fair; set CC to gcc 12 or later, or to \
         clang 8 or later with its sanitizers (on Windows, use WSL)"
    )))
}

/// To one decimal place. Rounding up could give 100 to a program with a fault.
fn rounded_down(marks: f64) -> f64 {
    // Eleven elevenths may add up to a hair under 100.
    (marks * 10.0 + 1e-9).floor() / 10.0
}
