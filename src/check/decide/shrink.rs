//! Makes a failing input simpler, for as long as it still fails.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::diagnose::Diagnoser;
use super::failure::Failure;
use crate::check::inputs::edits::simpler;
use crate::check::inputs::prune::input_of;
use crate::check::{Mode, Stage, Trace, Trial};
use crate::error::Result;
use crate::moonlander::{Event, Reading};
use crate::parallel::map_until;

/// Inputs are made ready to try in batches of about this many steps.
const BATCH_STEPS: usize = 200;
const MOST_RUNS_A_FAULT: usize = 2000;
const MOST_STEPS_A_FAULT: usize = 40_000;

struct Shrinker<'a> {
    diagnoser: &'a Diagnoser<'a>,
    stage: Stage,
    /// How many more runs may be made, and how many more steps they may have between them.
    runs: usize,
    steps: usize,
    tried: HashSet<String>,
}

/// Every accepted edit lowers this, so shrinking ends. The fields count in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Complexity {
    stage: Stage,
    features: usize,
    characters: usize,
    /// A target or a tank of 9 draws no attention, so 9 is better than any other digit.
    odd_digits: usize,
    /// More lines are better, so that each command gets its own.
    lines: Reverse<usize>,
}

/// The smaller inputs use nothing that comes after `stage`. Stops early if the budget runs out.
pub fn shrink(diagnoser: &mut Diagnoser, mut best: Failure, stage: Stage) -> Result<Failure> {
    // Half of what is left, so that later faults get some too.
    let runs = diagnoser.shrinking_runs.map_or(MOST_RUNS_A_FAULT, |left| left / 2);
    let steps = MOST_STEPS_A_FAULT + best.trial.judged / 2;
    let mut shrinker = Shrinker { diagnoser, stage, runs, steps, tried: HashSet::new() };
    // Going on from the edit that last worked saves trying the hopeless ones again and again.
    let mut resume_at = 0;
    while let Some((edit, failure)) = shrinker.improve(&best, resume_at)? {
        resume_at = edit;
        best = failure;
    }
    let used = runs - shrinker.runs;
    diagnoser.shrinking_runs = diagnoser.shrinking_runs.map(|left| left - used);
    Ok(best)
}

impl Shrinker<'_> {
    /// The first edit that still fails, and its number.
    fn improve(&mut self, best: &Failure, first: usize) -> Result<Option<(usize, Failure)>> {
        let all = || simpler(&best.trial.trace, best.step()).enumerate();
        let mut edits = all().skip(first).chain(all().take(first)).peekable();
        let best_complexity = complexity(&best.trial);
        let Diagnoser { judge, findings, cores, .. } = self.diagnoser;
        // The failure may show only in the mode that it was found in.
        let is_watched = best.run.mode == Mode::Watched;
        let mode = if is_watched || best.run.has_hung() { best.run.mode } else { Mode::Piped };
        let limit = if is_watched { findings.timeout } else { findings.patience };
        while edits.peek().is_some() && self.runs > 0 {
            let batch_size = self.runs.min(1 + BATCH_STEPS / best.trial.judged);
            let mut batch = Vec::new();
            for (edit, events) in edits.by_ref().take(batch_size) {
                let input = input_of(&events);
                if events.len() >= self.steps || self.tried.contains(&input) {
                    continue;
                }
                let Some(trial) = self.trial(input, &best.trial) else { continue };
                if complexity(&trial) < best_complexity {
                    batch.push((edit, trial));
                }
            }
            let attempt = |(_, trial): &(usize, Trial)| judge.try_out(trial, limit, mode);
            let verdicts =
                map_until(*cores, &batch, attempt, |verdict| !matches!(verdict, Ok(Ok(_))));
            for (verdict, (edit, trial)) in verdicts.into_iter().zip(batch) {
                self.runs -= 1;
                self.steps = self.steps.saturating_sub(trial.judged);
                self.tried.insert(trial.trace.input);
                if let Err(failure) = verdict? {
                    if failure.run.has_hung() {
                        self.runs /= 2; // each hang has to be waited for
                    }
                    return Ok(Some((edit, *failure)));
                }
            }
        }
        Ok(None)
    }

    /// An edit must not leave the program at a prompt, or give it turns that are not judged.
    fn trial(&self, input: String, original: &Trial) -> Option<Trial> {
        let trace = Trace::of("", input, original.trace.placements_end, Reading::OURS).ok()?;
        let trial =
            Trial::new(trace, self.stage, |features| self.diagnoser.findings.must_avoid(features));
        let starts =
            |trial: &Trial| trial.trace.steps.iter().any(|step| step.event == Event::Start);
        let last = trial.trace.steps.last()?;
        let is_all_judged = trial.steps().last()?.turn == last.turn && !trial.trace.has_open_step();
        (is_all_judged && starts(&trial) == starts(original)).then_some(trial)
    }
}

pub fn complexity(trial: &Trial) -> Complexity {
    let input = &trial.trace.input;
    let oddness = |line: &str| line.parse::<usize>().ok().filter(|digit| (1..9).contains(digit));
    Complexity {
        stage: trial.so_far().stage(),
        features: trial.so_far().iter().count(),
        characters: input.bytes().filter(u8::is_ascii_graphic).count(),
        odd_digits: input.lines().filter_map(oddness).sum(),
        lines: Reverse(input.lines().count()),
    }
}
