//! Makes a failing input smaller until nothing more can go.

use std::collections::HashSet;
use std::time::Duration;

use super::edits::smaller_inputs;
use super::judge::{Failure, Judge};
use super::parallel::map_until;
use super::rules::Rule;
use super::runner::{Ending, Runner};
use super::stage::Stage;
use super::trace::Trace;
use crate::error::Result;
use crate::moonlander::event::Event;

/// Counts, not clocks, bound the work, so that the result is the same on any machine.
const MOST_RUNS: usize = 4000;
const MOST_OUTPUT_BYTES: usize = 2 << 30;
/// The time that may go on runs that never end.
const MOST_WAITING: Duration = Duration::from_secs(3);
pub const LINES_ON_A_SCREEN: usize = 25;

pub struct Shrinker<'a> {
    pub runner: &'a Runner<'a>,
    pub judge: &'a Judge,
    pub stage: Stage,
    pub timeout: Duration,
    /// Keeps the search from slipping to a fault that is already known.
    pub is_new: &'a (dyn Fn(&Failure) -> bool + Sync),
}

/// What came of trying one input.
#[derive(Default)]
struct Attempt {
    failure: Option<Failure>,
    dragged_on: bool,
    output_bytes: usize,
}

impl Shrinker<'_> {
    pub fn shrink(&self, mut best: Failure) -> Result<Failure> {
        let mut tried = HashSet::new();
        let (mut runs, mut output_bytes, mut waited) = (0, 0, Duration::ZERO);
        // Going on from the edit that last worked saves trying the hopeless ones again and again.
        let mut resume_at = 0;
        while runs < MOST_RUNS && output_bytes < MOST_OUTPUT_BYTES && waited < MOST_WAITING {
            let mut inputs: Vec<(usize, String)> =
                smaller_inputs(&best).into_iter().enumerate().collect();
            let count = inputs.len();
            inputs.rotate_left(resume_at % count);
            let best_size = size(&best.trace.input);
            inputs.retain(|(_, input)| size(input) < best_size && !tried.contains(input));
            if inputs.is_empty() {
                break;
            }
            let attempts = map_until(
                &inputs,
                |(_, input)| self.attempt(input, &best),
                |attempt| !matches!(attempt, Ok(Attempt { failure: None, dragged_on: false, .. })),
            );
            for (attempt, (index, input)) in attempts.into_iter().zip(inputs) {
                let attempt = attempt?;
                tried.insert(input);
                runs += usize::from(attempt.output_bytes > 0);
                output_bytes += attempt.output_bytes;
                waited += self.timeout * u32::from(attempt.dragged_on);
                if let Some(failure) = attempt.failure {
                    (best, resume_at) = (failure, index);
                }
            }
        }
        if best.trace.input.lines().count() > LINES_ON_A_SCREEN {
            return Ok(self.attempt(&packed(&best.trace), &best)?.failure.unwrap_or(best));
        }
        Ok(best)
    }

    fn attempt(&self, input: &str, best: &Failure) -> Result<Attempt> {
        let trace = match Trace::of("", input.to_owned()) {
            Ok(trace) if self.is_fair(&trace, &best.trace) => trace,
            _ => return Ok(Attempt::default()),
        };
        let output_bytes = trace.output.len();
        let run = self.runner.run(input, output_bytes, self.timeout)?;
        let dragged_on = run.dragged_on(self.timeout);
        let is_alike = |found: &Failure| {
            let ends_alike =
                found.run.ending == best.run.ending || found.run.ending == Ending::Exited(0);
            let is_suspect = |rule: &Rule| best.suspects.contains(rule);
            ends_alike && found.suspects.iter().any(is_suspect) && (self.is_new)(found)
        };
        let failure = self.judge.verdict(trace, run, self.stage).failure.filter(is_alike);
        Ok(Attempt { failure, dragged_on, output_bytes })
    }

    /// An edit must not leave the program at a prompt, or lead it into turns of a later stage.
    fn is_fair(&self, edited: &Trace, original: &Trace) -> bool {
        let strays = |trace: &Trace| {
            trace.steps.iter().any(|step| {
                step.stage > self.stage && matches!(step.event, Event::Turn(..) | Event::Unknown(_))
            })
        };
        (edited.is_complete() || !original.is_complete()) && (!strays(edited) || strays(original))
    }
}

/// Every accepted edit lowers this, so shrinking ends. Fewer signs come first, then duller numbers,
/// then a command on each line.
fn size(input: &str) -> [usize; 4] {
    let signs = input.bytes().filter(u8::is_ascii_graphic).count();
    let (mut oddness, mut breaks) = (0, 0);
    for line in input.lines() {
        // A target or a tank of 9 draws no attention. One of 0 looks like the point of the input.
        oddness += "9123456780".find(line).filter(|_| line.len() == 1).unwrap_or(0);
        oddness += usize::from(line == "j");
        breaks += line.split_whitespace().count() + usize::from(!line.trim().is_empty());
    }
    [signs, oddness, usize::MAX - breaks, input.len()]
}

/// The same commands, several to a line, so that a deep dig still fits on a screen.
fn packed(trace: &Trace) -> String {
    let mut text = String::new();
    for step in &trace.steps {
        if let Some(typed) = step.event.typed() {
            let ends_line = step.turn % 9 == 0 && !matches!(step.event, Event::Placed(_));
            text += &typed;
            text += if ends_line { "\n" } else { "  " };
        }
    }
    text.trim_end().to_owned() + "\n"
}
