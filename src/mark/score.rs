//! A student's marks, and how the report and the JSON show them.

use super::weights::{FULL_MARKS, Weights};
use crate::check::decide::findings::StageScore;
use crate::check::report::layout::{heading, paragraph};
use crate::text::json::{list, object, string};
use crate::text::shell;

const HOW_TO_APPEAL: &str = "Each game that you lost is below, with a command that prints its \
    right output. Put your program in the place of \"moonlander\" to see your own. A game can also be \
    lost to a crash, a memory error or an unset variable.";

pub struct Score {
    pub stages: Vec<StageScore>,
    /// Out of 100.
    pub total: f64,
}

impl Score {
    pub fn of(stages: &[StageScore], weights: &Weights) -> Score {
        let marks = stages.iter().map(|score| score.share() * weights.of(score.stage));
        Score { stages: stages.to_vec(), total: rounded_down(marks.sum()) }
    }

    /// The end of the student's report.
    pub fn text(&self, weights: &Weights) -> String {
        let mut table = "  stage  games passed  score  marks\n".to_owned();
        let mut lost = String::new();
        for score in &self.stages {
            let stage = score.stage;
            let games = format!("{} of {}", score.passed(), score.games);
            let percent = format!("{}%", percent(score));
            let worth = weights.of(stage);
            let marks = score.share() * worth;
            table += &format!("  {stage}    {games:>12} {percent:>6}  {marks:.2} of {worth:.2}\n");
            for game in &score.lost {
                let command = shell::with_stdin_text("moonlander", &game.input);
                lost += &format!("  {stage} {}: {command}\n", game.name);
            }
        }
        let mut parts = vec![heading(&format!("Total: {} out of 100", self.total)), table];
        if !lost.is_empty() {
            parts.extend([paragraph(HOW_TO_APPEAL), lost]);
        }
        parts.join("\n")
    }

    pub fn stages_json(&self) -> String {
        object(
            self.stages.iter().map(|score| (score.stage.to_string(), percent(score).to_string())),
        )
    }

    pub fn lost_games_json(&self) -> String {
        let mut games = Vec::new();
        for score in &self.stages {
            for game in &score.lost {
                games.push(object([
                    ("stage", string(score.stage.to_string())),
                    ("name", string(game.name)),
                    ("input", string(&game.input)),
                ]));
            }
        }
        list(games)
    }
}

pub fn percent(score: &StageScore) -> f64 {
    rounded_down(FULL_MARKS * score.share())
}

/// To one decimal place. Rounding up could give 100 to a program with a fault.
fn rounded_down(marks: f64) -> f64 {
    // Eleven elevenths may add up to a hair under 100.
    (marks * 10.0 + 1e-9).floor() / 10.0
}
