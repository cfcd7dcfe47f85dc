//! Turns a program into marks. A mark is a sum of verdicts on single games, so a fault costs only
//! the games that show it. Unlike `check`, a scored game avoids no known fault and tolerates none.
//! The check's findings say only where the program expects the placements to end, how long to wait
//! for it, and whether the check's own games have passed.
//!
//! Start with `Scheme::score`, below. `games.rs` makes the games from the templates in
//! `templates.rs`. `verdicts.rs` plays them, and `result.rs` decides whether a game came out right.
//! `report.rs` shows the marks.

mod games;
pub mod report;
mod result;
mod templates;
mod verdicts;

use std::ffi::OsString;

use super::weights::{FULL_MARKS, Weights};
use crate::check::decide::search::Options;
use crate::check::run::machine::Machine;
use crate::check::{Checked, Stage};
use crate::error::{Error, Result};
use crate::parallel::map_until;
pub use games::ScoredGame;
pub use verdicts::{Loss, Referee, Wrong};

/// All that decides a mark, apart from the program.
pub struct Scheme {
    pub options: Options,
    pub weights: Weights,
    games: Vec<ScoredGame>,
}

pub struct Score<'a> {
    pub scheme: &'a Scheme,
    /// The program, as an appeal names it.
    pub words: Vec<OsString>,
    pub stages: Vec<StageScore>,
    /// Out of 100.
    pub total: f64,
}

pub struct StageScore {
    pub stage: Stage,
    /// Never 0.
    pub games: usize,
    pub lost: Vec<LostGame>,
}

pub struct LostGame {
    pub name: String,
    pub loss: Loss,
}

impl Scheme {
    pub fn new(options: Options, weights: Weights) -> Result<Scheme> {
        let games = games::up_to(options.stage, options.seed)?;
        Ok(Scheme { options, weights, games })
    }

    pub fn games(&self) -> &[ScoredGame] {
        &self.games
    }

    /// Plays every game, on up to `cores` at once.
    pub fn score(&self, checked: &Checked, cores: usize) -> Result<Score<'_>> {
        let referee = Referee::new(checked, &self.options);
        let losses = map_until(cores, &self.games, |game| referee.play(game), Result::is_err);
        let empty = |stage| StageScore { stage, games: 0, lost: Vec::new() };
        let mut stages: Vec<_> = self.options.stage.so_far().map(empty).collect();
        for (game, loss) in self.games.iter().zip(losses) {
            let score = &mut stages[game.stage as usize];
            score.games += 1;
            if let Some(loss) = loss? {
                score.lost.push(LostGame { name: game.name.clone(), loss });
            }
        }
        let marks = stages.iter().map(|score| score.share() * self.weights.of(score.stage));
        let total = rounded_down(marks.sum());
        Ok(Score { scheme: self, words: checked.all_words(), stages, total })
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
