//! Makes the scored games. The seed moves each template's tiles and picks its numbers, so a
//! program cannot learn the answers by heart.

use super::templates::TOPICS;
use crate::check::inputs::fixed::{FIXED, cells};
use crate::check::{Case, Features, PlacementsEnd, Stage};
use crate::error::Result;
use crate::moonlander::position::SIDE;
use crate::random::Random;

/// The name of the game that stands for all of a stage's games in `check`.
const CHECK: &str = "check";
/// After this many tries at moving a template, it stays where it is.
const MOST_TRIES: usize = 200;
const FURTHEST_MOVE: usize = 3;

pub struct ScoredGame {
    pub stage: Stage,
    /// Such as `win-2`.
    pub name: String,
    pub inputs: Inputs,
}

/// They count as one game, which is lost if any of them is. So a rare fault costs a little.
pub enum Inputs {
    These(Vec<Case>),
    AllThatCheckTries,
}

/// What the seed picks for one game.
#[derive(Clone, Copy)]
struct Variation {
    rows_down: i32,
    columns_right: i32,
    target: usize,
    tank: usize,
}

/// In the order of the stages. A stage's games are the same whichever stage is `last`.
pub fn up_to(last: Stage, seed: u64) -> Result<Vec<ScoredGame>> {
    let mut random = Random::new(seed);
    let mut games = Vec::new();
    for stage in last.so_far() {
        for (_, topic, sites, singles) in TOPICS.iter().filter(|(own, ..)| *own == stage) {
            let row =
                |&site| cells(site).filter(|cell| cell.stage == stage).map(|cell| cell.template);
            let rows = sites.iter().map(|site| row(site).collect());
            let singles = singles.iter().map(|&template| vec![template.to_owned()]);
            for (number, templates) in (1..).zip(rows.chain(singles)) {
                let cases = templates.iter().map(|template| vary(stage, template, &mut random));
                let inputs = Inputs::These(cases.collect::<Result<_>>()?);
                games.push(ScoredGame { stage, name: format!("{topic}-{number}"), inputs });
            }
        }
        games.push(ScoredGame { stage, name: CHECK.to_owned(), inputs: Inputs::AllThatCheckTries });
    }
    Ok(games)
}

/// Moves the template to a place where each step still uses just the same rules. For example, a
/// game about the top edge can only move sideways.
fn vary(stage: Stage, template: &str, random: &mut Random) -> Result<Case> {
    let target = 5 + random.below(20);
    let tank = 25 + random.below(70);
    let unmoved = Variation { rows_down: 0, columns_right: 0, target, tank };
    let original = Case::script(stage, &fill_in(template, unmoved));
    let features = features_of(&original)?;
    for _ in 0..MOST_TRIES {
        let mut distance = || random.below(2 * FURTHEST_MOVE + 1) as i32 - FURTHEST_MOVE as i32;
        let moved = Variation { rows_down: distance(), columns_right: distance(), ..unmoved };
        let input = fill_in(template, moved);
        let case = Case::script(stage, &input);
        // The input is not even well-formed if the player was moved off the board.
        if features_of(&case).as_ref() == Ok(&features) && !is_exported(stage, &input) {
            return Ok(case);
        }
    }
    Ok(original)
}

fn fill_in(template: &str, variation: Variation) -> String {
    let text = template.replace('N', &variation.target.to_string());
    let text = text.replace('T', &variation.tank.to_string());
    let mut input = String::new();
    for line in text.split("; ") {
        let words = line.split(' ').map(|word| moved_tile(word, variation).unwrap_or(word.into()));
        input += &(words.collect::<Vec<_>>().join(" ") + "\n");
    }
    input
}

/// `None` if the word is no tile. A row or column that is off the board stays as it is.
fn moved_tile(word: &str, variation: Variation) -> Option<String> {
    let moved = |number: &str, distance| {
        let number: i32 = number.parse().ok()?;
        Some(if (0..SIDE.into()).contains(&number) { number + distance } else { number })
    };
    let (row, col) = word.split_once(',')?;
    Some(format!("{} {}", moved(row, variation.rows_down)?, moved(col, variation.columns_right)?))
}

fn features_of(case: &Case) -> Result<Vec<Features>> {
    let trial = case.trial(PlacementsEnd::AtQ, |_| false)?;
    Ok(trial.trace.steps.iter().map(|step| step.features).collect())
}

/// Whether `cases` gives this game's answer away. In stage 1, only the placements count.
fn is_exported(stage: Stage, input: &str) -> bool {
    let ends_input = |character| character == 'q' && stage < Stage::Player;
    let is_same = |other: &str| other.split(ends_input).next() == input.split(ends_input).next();
    FIXED.iter().any(|game| game.stage == stage && is_same(&game.input))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::check::Trace;
    use crate::moonlander::Reading;

    fn inputs(seed: u64) -> Vec<(Stage, String)> {
        let mut inputs = Vec::new();
        for game in up_to(Stage::Portals, seed).unwrap() {
            let Inputs::These(cases) = game.inputs else { continue };
            assert!(!cases.is_empty(), "{}", game.name);
            let trials =
                cases.iter().map(|case| case.trial(PlacementsEnd::AtQ, |_| false).unwrap());
            inputs.extend(trials.map(|trial| (game.stage, trial.trace.input)));
        }
        inputs
    }

    #[test]
    fn a_template_is_played_whole_under_every_reading_and_needs_just_its_stage() {
        let plain = Variation { rows_down: 0, columns_right: 0, target: 5, tank: 25 };
        for &(stage, _, _, templates) in TOPICS {
            for template in templates {
                for reading in Reading::all() {
                    let input = fill_in(template, plain);
                    let trace = Trace::of("", input, PlacementsEnd::AtQ, reading).unwrap();
                    let last_board = trace.steps.iter().rfind(|step| step.end > step.start + 500);
                    let needed = last_board.unwrap().so_far.stage();
                    assert!(!trace.has_open_step(), "{template}");
                    assert!(needed <= stage.max(Stage::Player), "{template} needs {needed}");
                }
            }
        }
    }

    #[test]
    fn seeds_give_other_games_and_none_that_is_exported() {
        let seeds: Vec<_> = (1..=8).map(inputs).collect();
        for index in 0..seeds[0].len() {
            let versions: BTreeSet<_> = seeds.iter().map(|games| &games[index]).collect();
            assert!(versions.len() > 2, "{versions:?}");
            assert!(versions.iter().all(|(stage, input)| !is_exported(*stage, input)));
        }
        assert_eq!(inputs(1), seeds[0]);
    }
}
