//! Scores each probe by when it is reached.

use std::collections::BTreeSet;

use super::coverage::{GameCoverage, TurnCoverage};
use crate::check::decide::findings::Fault;
use crate::check::{Features, why};

const TURN_WEIGHT: f64 = 0.8;
const GAME_WEIGHT: f64 = 1.0;
const RULE_WEIGHT: f64 = 0.6;
const CAUSE_WEIGHT: f64 = 0.6;
const ABSENCE_WEIGHT: f64 = 0.4;

/// One score for each of the `count` probes. It is 0 unless the first game, which is the fault's
/// own, reaches that probe.
pub fn probe_scores(count: usize, games: &[GameCoverage], fault: &Fault) -> Vec<f64> {
    let mut failing_turns = Spectrum::new(count);
    let mut failing_games = Spectrum::new(count);
    for game in games {
        for (index, turn) in game.turns.iter().enumerate() {
            failing_turns.add(&turn.probes, game.has_failed && index + 1 == game.turns.len());
        }
        failing_games.add(&game.probes(), game.has_failed);
    }
    let turns_of_rule =
        Spectrum::of_turns(count, games, |features| fault.is_brought_on_by(features));
    let causes = cause_scores(count, games, fault);
    let mut scores = vec![0.0; count];
    for probe in games[0].probes() {
        scores[probe] = TURN_WEIGHT * failing_turns.ochiai(probe)
            + GAME_WEIGHT * failing_games.ochiai(probe)
            + RULE_WEIGHT * turns_of_rule.ochiai(probe)
            + CAUSE_WEIGHT * causes[probe]
            + ABSENCE_WEIGHT * failing_games.absence_from_others(probe);
    }
    scores
}

/// A wrong value may have been stored well before it shows. So this scores the probes of each turn
/// that "What should happen" speaks of, and of the failing one, by how typical they are of it.
fn cause_scores(count: usize, games: &[GameCoverage], fault: &Fault) -> Vec<f64> {
    let mut steps = why::causes(fault);
    steps.push(fault.failure.step());
    let is_cause = |turn: &&TurnCoverage| turn.steps.iter().any(|step| steps.contains(step));
    let mut scores = vec![0.0_f64; count];
    for turn in games[0].turns.iter().filter(is_cause) {
        for feature in turn.features.iter() {
            let alike = Spectrum::of_turns(count, games, |features| features.has(feature));
            for &probe in &turn.probes {
                scores[probe] = scores[probe].max(alike.ochiai(probe));
            }
        }
    }
    scores
}

/// How often each probe is reached in the samples of one kind, such as failing turns, and in others.
struct Spectrum {
    marked: Counts,
    others: Counts,
}

struct Counts {
    samples: f64,
    /// For each probe, the samples that reach it.
    reached: Vec<f64>,
}

impl Spectrum {
    fn new(probes: usize) -> Spectrum {
        let empty = || Counts { samples: 0.0, reached: vec![0.0; probes] };
        Spectrum { marked: empty(), others: empty() }
    }

    fn of_turns(
        probes: usize,
        games: &[GameCoverage],
        is_marked: impl Fn(Features) -> bool,
    ) -> Spectrum {
        let mut spectrum = Spectrum::new(probes);
        for turn in games.iter().flat_map(|game| &game.turns) {
            spectrum.add(&turn.probes, is_marked(turn.features));
        }
        spectrum
    }

    fn add(&mut self, probes: &BTreeSet<usize>, is_marked: bool) {
        let counts = if is_marked { &mut self.marked } else { &mut self.others };
        counts.samples += 1.0;
        for &probe in probes {
            counts.reached[probe] += 1.0;
        }
    }

    /// Ochiai's coefficient: 1 if the probe is reached in just the marked samples, 0 if in none.
    fn ochiai(&self, probe: usize) -> f64 {
        let in_marked = self.marked.reached[probe];
        let in_all = in_marked + self.others.reached[probe];
        in_marked / (self.marked.samples * in_all).sqrt().max(1.0)
    }

    /// The share of the other samples that do not reach the probe.
    fn absence_from_others(&self, probe: usize) -> f64 {
        1.0 - self.others.reached[probe] / self.others.samples.max(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::Spectrum;

    #[test]
    fn ochiai_is_highest_for_a_probe_of_just_the_marked_samples() {
        let mut spectrum = Spectrum::new(4);
        spectrum.add(&[0, 1].into(), true);
        for _ in 0..3 {
            spectrum.add(&[1, 2].into(), false);
        }
        assert_eq!([0, 1, 2, 3].map(|probe| spectrum.ochiai(probe)), [1.0, 0.5, 0.0, 0.0]);
    }
}
