//! Gives each statement a score for how likely it is to hold a fault.

use std::collections::BTreeSet;

use super::Span;
use super::coverage::Game;
use super::outline::Outline;
use crate::check::decide::findings::Fault;
use crate::check::subject::Build;

/// The statements that are worth showing, best first.
pub fn rank(outline: &Outline, games: &[Game], fault: &Fault, _build: &Build) -> Vec<Span> {
    let count = outline.probes.len();
    let mut by_turn = Spectrum::new(count);
    let mut by_game = Spectrum::new(count);
    let mut by_rule = Spectrum::new(count);
    for game in games {
        for (index, turn) in game.turns.iter().enumerate() {
            by_turn.add(&turn.probes, game.has_failed && index + 1 == game.turns.len());
            by_rule.add(&turn.probes, turn.features.has(fault.culprit));
        }
        by_game.add(&game.probes(), game.has_failed);
    }
    let mut scores = vec![0.0_f64; outline.statements.len()];
    for probe in games[0].probes().into_iter().filter(|&probe| probe < count) {
        let score = by_turn.ochiai(probe) + by_game.ochiai(probe) + by_rule.ochiai(probe);
        let statement = outline.probes[probe];
        scores[statement] = scores[statement].max(score);
    }
    for (index, statement) in outline.statements.iter().enumerate().rev() {
        if let Some(parent) = statement.parent {
            scores[parent] = scores[parent].max(0.8 * scores[index]);
        }
        if statement.has("define") && statement.tokens.len() > 1 {
            let users = outline.statements.iter().zip(&scores);
            let users = users.filter(|(user, _)| user.has(&statement.tokens[1]));
            scores[index] = 0.8 * users.map(|(_, &score)| score).fold(0.0, f64::max);
        }
    }
    let mut order: Vec<_> = (0..scores.len()).filter(|&index| scores[index] > 0.0).collect();
    order.sort_by(|&one, &other| scores[other].total_cmp(&scores[one]));
    order.into_iter().map(|index| outline.statements[index].span.clone()).collect()
}

/// How often each probe is reached in the samples of one kind, such as failing turns, and in all.
struct Spectrum {
    marked_samples: f64,
    reached_in_marked: Vec<f64>,
    reached_in_all: Vec<f64>,
}

impl Spectrum {
    fn new(probes: usize) -> Spectrum {
        let zeros = vec![0.0; probes];
        Spectrum { marked_samples: 0.0, reached_in_marked: zeros.clone(), reached_in_all: zeros }
    }

    fn add(&mut self, probes: &BTreeSet<usize>, is_marked: bool) {
        self.marked_samples += f64::from(is_marked);
        for &probe in probes.range(..self.reached_in_all.len()) {
            self.reached_in_marked[probe] += f64::from(is_marked);
            self.reached_in_all[probe] += 1.0;
        }
    }

    /// Ochiai's coefficient: 1 if the probe is reached in just the marked samples, 0 if in none.
    fn ochiai(&self, probe: usize) -> f64 {
        let scale = (self.marked_samples * self.reached_in_all[probe]).sqrt();
        self.reached_in_marked[probe] / scale.max(1.0)
    }
}
