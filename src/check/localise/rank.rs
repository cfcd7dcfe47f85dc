//! Gives each statement one score for how likely it is to hold a fault: that of its best probe,
//! plus its clues. A `#define` or a `return` then shares in the score of the lines that use it.

use super::clues::Clues;
use super::outline::{Outline, Statement};

/// One for each statement. It is 0 or less for those that are not worth showing.
pub fn scores(outline: &Outline, probe_scores: &[f64], clues: &Clues) -> Vec<f64> {
    let statements = &outline.statements;
    let mut scores = vec![0.0_f64; statements.len()];
    for (&statement, &score) in outline.probes.iter().zip(probe_scores) {
        scores[statement] = scores[statement].max(score);
    }
    for (statement, score) in statements.iter().zip(&mut scores) {
        if *score > 0.0 {
            *score += clues.if_it_ran(statement);
        }
        *score += clues.in_any_case(statement);
    }
    // The `#define`s come first, so they also get the scores of the `return`s that use them.
    for (index, statement) in statements.iter().enumerate().rev() {
        if statement.defined_name().is_some() {
            scores[index] = scores[index].max(definition_score(statement, statements, &scores));
        }
    }
    scores
}

/// A definition that is used all over is less likely to be wrong in just this case. So its score is
/// divided by the eighth root of its number of users.
fn definition_score(definition: &Statement, statements: &[Statement], scores: &[f64]) -> f64 {
    let users = statements.iter().zip(scores).filter(|(statement, _)| statement.uses(definition));
    let users: Vec<_> = users.map(|(_, &score)| score).collect();
    let best = users.iter().copied().fold(0.0, f64::max);
    // `powf` would make every game load C's maths library, which holds 0.3 MB.
    best / (users.len().max(1) as f64).sqrt().sqrt().sqrt()
}
