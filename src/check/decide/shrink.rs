//! Makes a failing input simpler, for as long as it still fails.

use std::collections::HashSet;
use std::time::Duration;

use super::judge::{Failure, Judge};
use crate::check::inputs::cases::text;
use crate::check::inputs::edits::simpler;
use crate::check::{Features, Mode, Stage, Trace, Trial};
use crate::error::Result;
use crate::moonlander::{Event, Reading};
use crate::parallel::map_until;

/// Inputs are made ready to try in batches of about this many steps.
const BATCH_STEPS: usize = 200;

pub struct Shrinker<'a> {
    pub judge: &'a Judge<'a>,
    pub stage: Stage,
    pub limit: Duration,
    pub cores: usize,
    /// What would bring on a fault that is already known.
    pub must_avoid: &'a dyn Fn(Features) -> bool,
    /// The budget. Counts, not clocks, so that the result is the same on any machine.
    pub runs: usize,
    pub steps: usize,
    pub tried: HashSet<String>,
}

impl Shrinker<'_> {
    /// Stops early if the budget runs out.
    pub fn shrink(&mut self, mut best: Failure) -> Result<Failure> {
        // Going on from the edit that last worked saves trying the hopeless ones again and again.
        let mut resume_at = 0;
        while let Some(found) = self.improve(&best, resume_at)? {
            (resume_at, best) = found;
        }
        Ok(best)
    }

    /// The first edit that still fails, and its number.
    fn improve(&mut self, best: &Failure, first: usize) -> Result<Option<(usize, Failure)>> {
        let all = || simpler(&best.trial.trace, best.step()).enumerate();
        let mut edits = all().skip(first).chain(all().take(first)).peekable();
        let (judge, limit, best_size) = (self.judge, self.limit, size(&best.trial));
        let mode = if best.run.has_hung() || best.run.mode == Mode::Watched {
            best.run.mode
        } else {
            Mode::Piped
        };
        while edits.peek().is_some() && self.runs > 0 {
            let mut batch = Vec::new();
            for (number, events) in
                edits.by_ref().take(self.runs.min(1 + BATCH_STEPS / best.trial.judged))
            {
                let input = text(&events);
                if events.len() < self.steps && !self.tried.contains(&input) {
                    let trial = self.trial(input, &best.trial).filter(|it| size(it) < best_size);
                    batch.extend(trial.map(|trial| (number, trial)));
                }
            }
            let attempt = |(_, trial): &_| judge.try_out(trial, limit, mode);
            let verdicts = map_until(self.cores, &batch, attempt, |it| !matches!(it, Ok(Ok(_))));
            for (verdict, (number, trial)) in verdicts.into_iter().zip(batch) {
                (self.runs, self.steps) = (self.runs - 1, self.steps.saturating_sub(trial.judged));
                self.tried.insert(trial.trace.input);
                if let Err(failure) = verdict? {
                    self.runs /= if failure.run.has_hung() { 2 } else { 1 };
                    return Ok(Some((number, *failure)));
                }
            }
        }
        Ok(None)
    }

    /// An edit must not leave the program at a prompt, or give it turns that are not judged.
    fn trial(&self, input: String, original: &Trial) -> Option<Trial> {
        let trace = Trace::of("", input, original.trace.form, Reading::OURS).ok()?;
        let trial = Trial::new(trace, self.stage, self.must_avoid);
        let starts =
            |trial: &Trial| trial.trace.steps.iter().any(|step| step.event == Event::Start);
        let last = trial.trace.steps.last()?;
        let is_all_judged =
            trial.steps().last()?.turn == last.turn && trial.trace.first_open_step.is_none();
        (is_all_judged && starts(&trial) == starts(original)).then_some(trial)
    }
}

/// Every accepted edit lowers this, so shrinking ends: an earlier stage, fewer features, fewer
/// characters, duller numbers, and last a command on each line.
pub fn size(trial: &Trial) -> (Stage, [usize; 4]) {
    let input = &trial.trace.input;
    let characters = input.bytes().filter(u8::is_ascii_graphic).count();
    // A target or a tank of 9 draws no attention.
    let oddness =
        input.lines().filter_map(|line| "9 1 2 3 4 5 6 7 8".split(' ').position(|it| it == line));
    let (features, lines) = (trial.so_far(), input.lines().count());
    (features.stage(), [features.iter().count(), characters, oddness.sum(), usize::MAX - lines])
}
