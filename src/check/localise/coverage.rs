//! Sorts the probes that a game reached into its turns. A *turn* here is all that happens from one
//! line of input to the next, in the set-up too.

use std::collections::{BTreeMap, BTreeSet};

use super::probed::{Log, Reached};
use crate::check::{Features, Trace, Trial};
use crate::moonlander::Event;

/// The turn that begins when the program finds that the input has ended.
const END_OF_INPUT: usize = usize::MAX;

#[derive(Default)]
pub struct TurnCoverage {
    /// The indexes of its steps.
    pub steps: Vec<usize>,
    pub probes: BTreeSet<usize>,
    pub features: Features,
}

pub struct GameCoverage {
    /// If the game failed, the last of these is the turn that went wrong.
    pub turns: Vec<TurnCoverage>,
    pub has_failed: bool,
}

impl GameCoverage {
    /// As far as the game was judged, or until it went wrong.
    pub fn of(log: &Log, trial: &Trial, failing_step: Option<usize>) -> GameCoverage {
        let trace = &trial.trace;
        // By their lines of input. Line 0 is all that comes before the first read.
        let mut turns = BTreeMap::<usize, TurnCoverage>::new();
        for reached in log.reached.chunk_by(|one, next| one.input == next.input) {
            let read = trace.input.get(..reached[0].input);
            let line = read.map_or(END_OF_INPUT, |read| read.trim_end().lines().count());
            let probes = reached.iter().map(|&Reached { probe, .. }| probe);
            turns.entry(line).or_default().probes.extend(probes);
        }
        let mut line = 0;
        let last_step = failing_step.unwrap_or(trial.judged - 1);
        for (index, step) in trace.steps.iter().enumerate().take(last_step + 1) {
            line = line_read_at(trace, index).unwrap_or(line);
            if let Some(turn) = turns.get_mut(&line) {
                turn.steps.push(index);
                turn.features = turn.features | step.features;
            }
        }
        turns.retain(|&start, _| start <= line);
        GameCoverage { turns: turns.into_values().collect(), has_failed: failing_step.is_some() }
    }

    pub fn probes(&self) -> BTreeSet<usize> {
        self.turns.iter().flat_map(|turn| &turn.probes).copied().collect()
    }
}

/// The line of input that a step reads, if it reads any.
fn line_read_at(trace: &Trace, index: usize) -> Option<usize> {
    match trace.steps[index..] {
        [step, next, ..] if (step.event, next.event) == (Event::TerrainDone, Event::EndOfInput) => {
            Some(END_OF_INPUT)
        }
        [step, ..] if step.event == Event::EndOfInput => Some(END_OF_INPUT),
        [step, ..] if step.event.typed().is_some() => Some(step.line),
        _ => None,
    }
}
