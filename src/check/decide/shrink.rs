//! Makes a failing input simpler, for as long as it still fails.

use std::collections::HashSet;
use std::time::Duration;

use super::judge::{Failure, Judge, Verdict};
use crate::check::inputs::cases::{Trial, text};
use crate::check::inputs::edits::simpler;
use crate::check::inputs::trace::Trace;
use crate::check::rules::feature::Features;
use crate::check::rules::stage::Stage;
use crate::check::run::parallel::map_until;
use crate::error::Result;
use crate::moonlander::event::Event;
use crate::moonlander::reading::Reading;

pub const LINES_ON_A_SCREEN: usize = 25;
/// Counts, not clocks, bound the work, so that the result is the same on any machine.
const MOST_HANGS: usize = 10;
const SPARE_OUTPUT_BYTES: usize = 40 << 20;
/// Inputs are made ready to try in lots of about this much output.
const LOT_BYTES: usize = 100_000;

pub struct Shrinker<'a> {
    pub judge: &'a Judge<'a>,
    pub stage: Stage,
    pub limit: Duration,
    pub cores: usize,
    /// What would bring on a fault that is already known.
    pub barred: &'a dyn Fn(Features) -> bool,
}

impl Shrinker<'_> {
    /// Takes each run that it makes from `runs`, and stops when there are none.
    pub fn shrink(&self, mut best: Failure, runs: &mut usize) -> Result<Failure> {
        let mut tried = HashSet::new();
        let (mut hangs, mut bytes_left) =
            (0, SPARE_OUTPUT_BYTES + best.trial.trace.output.len() / 2);
        // Going on from the edit that last worked saves trying the hopeless ones again and again.
        let mut resume_at = 0;
        loop {
            let mut better = None;
            let all = || simpler(&best.trial.trace, best.step()).enumerate();
            let mut edits = all().skip(resume_at).chain(all().take(resume_at));
            while better.is_none() && *runs > 0 && hangs < MOST_HANGS {
                let (mut lot, mut bytes) = (Vec::new(), 0);
                while bytes < LOT_BYTES.min(bytes_left) && lot.len() < *runs {
                    let Some((index, events)) = edits.next() else { break };
                    let input = text(&events);
                    if events.len() * 1000 < bytes_left && !tried.contains(&input) {
                        if let Some(trial) =
                            self.trial(input, &best.trial).filter(|it| size(it) < size(&best.trial))
                        {
                            bytes += trial.trace.output.len();
                            lot.push((index, trial));
                        }
                    }
                }
                if lot.is_empty() {
                    break;
                }
                let (judge, limit, on_terminal) = (self.judge, self.limit, best.run.dragged_on());
                let attempt = |(_, trial): &(usize, Trial)| {
                    if on_terminal {
                        judge.try_on_terminal(trial, limit)
                    } else {
                        judge.try_out(trial, limit)
                    }
                };
                let verdicts = map_until(self.cores, &lot, attempt, |it| {
                    !matches!(it, Ok(Verdict::Passed(_)))
                });
                for (verdict, (index, trial)) in verdicts.into_iter().zip(lot) {
                    *runs -= 1;
                    bytes_left = bytes_left.saturating_sub(trial.trace.output.len());
                    tried.insert(trial.trace.input);
                    if let Verdict::Failed(failure) = verdict? {
                        hangs += usize::from(failure.run.dragged_on());
                        better = Some((*failure, index));
                    }
                }
            }
            drop(edits);
            match better {
                Some(found) => (best, resume_at) = found,
                None => return Ok(best),
            }
        }
    }

    /// An edit must not leave the program at a prompt, or give it turns that are not judged.
    fn trial(&self, input: String, original: &Trial) -> Option<Trial> {
        let trace = Trace::of("", input, original.trace.form, Reading::OURS).ok()?;
        let trial = Trial::new(trace, self.stage, self.barred);
        let starts =
            |trial: &Trial| trial.trace.steps.iter().any(|step| step.event == Event::Start);
        let last = trial.trace.steps.last()?;
        let is_all_judged = trial.steps().last()?.turn == last.turn && trial.trace.adrift.is_none();
        (is_all_judged && starts(&trial) == starts(original)).then_some(trial)
    }

    /// The same commands, several to a line, so that a deep dig still fits on a screen.
    pub fn packed(&self, failure: Failure) -> Result<Failure> {
        let mut input = String::new();
        for step in &failure.trial.trace.steps {
            if let Some(typed) = step.event.typed() {
                input += &(typed + if step.turn % 9 == 0 { "\n" } else { "  " });
            }
        }
        let is_long = (LINES_ON_A_SCREEN + 1..10 * LINES_ON_A_SCREEN)
            .contains(&failure.trial.trace.input.lines().count());
        match self
            .trial(input.trim_end().to_owned() + "\n", &failure.trial)
            .filter(|_| is_long && !failure.run.dragged_on())
        {
            Some(trial) => match self.judge.try_out(&trial, self.limit)? {
                Verdict::Failed(packed) if packed.step() == failure.step() => Ok(*packed),
                _ => Ok(failure),
            },
            None => Ok(failure),
        }
    }
}

/// Every accepted edit lowers this, so shrinking ends: an earlier stage, fewer features, fewer
/// signs, duller numbers, and last a command on each line.
pub fn size(trial: &Trial) -> (Stage, [usize; 4]) {
    let input = &trial.trace.input;
    let signs = input.bytes().filter(u8::is_ascii_graphic).count();
    // A target or a tank of 9 draws no attention.
    let oddness = input
        .lines()
        .filter(|line| line.len() == 1)
        .filter_map(|line| "912345678".find(line))
        .sum();
    let features = trial.so_far();
    (
        features.stage(),
        [features.iter().count(), signs, oddness, usize::MAX - input.lines().count()],
    )
}
