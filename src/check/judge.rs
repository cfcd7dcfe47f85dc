//! Decides whether one run of a program is right.

use std::collections::BTreeSet;

use super::blame;
use super::compare::{Comparison, Difference, Wording, compare};
use super::rules::{self, Note, Rule};
use super::runner::{Ending, Run};
use super::stage::Stage;
use super::trace::{Step, Trace, has_quake};
use crate::moonlander::event::Event;
use crate::moonlander::game::MOST_PORTAL_PAIRS;

pub struct Judge {
    pub exact: bool,
    /// Misspelt lines that have been reported, and must not hide what comes after them.
    pub misspellings: Vec<Wording>,
}

#[derive(Default)]
pub struct Verdict {
    pub failure: Option<Failure>,
    pub notes: BTreeSet<Note>,
    pub misspelt: bool,
}

#[derive(Clone)]
pub struct Failure {
    pub trace: Trace,
    pub run: Run,
    /// Where it goes wrong, or else the last step that was judged.
    pub step: usize,
    /// `None` if only the way that the program ended is wrong.
    pub difference: Option<Difference>,
    /// Never empty.
    pub suspects: Vec<Rule>,
}

impl Judge {
    pub fn verdict(&self, trace: Trace, run: Run, stage: Stage) -> Verdict {
        let judged = trace.judged(stage);
        let last = judged.len() - 1;
        let is_byte_exact = match judged.len() < trace.steps.len() {
            true => run.stdout.starts_with(&trace.output[..judged[last].end]),
            false => run.stdout == trace.output,
        };
        if is_byte_exact && run.ending == Ending::Exited(0) {
            return Verdict::default();
        }
        let actual = if self.exact { run.stdout.clone() } else { tidy(&run.stdout) };
        let (trace, comparison) = self.best_reading(trace, &actual, stage);
        let Comparison { mut difference, mut notes, misspelt } = comparison;
        if !is_byte_exact && actual != run.stdout && run.ending != Ending::EndlessStdout {
            notes.insert(Note::LineEnds);
        }
        // A program that dies loses what it had not flushed, which says nothing about the rules.
        let mut bad_ending = broken_by(run.ending);
        difference.take_if(|found| bad_ending.is_some() && found.is_truncation());
        if bad_ending.is_some() && trace.events().contains(&Event::CutShort) {
            notes.insert(Note::CutShort);
            bad_ending = None;
        }
        let (step, suspects) = match (&difference, bad_ending) {
            (Some(difference), Some(Rule::Finishes))
                if trace.steps[difference.step].event == Event::EndOfInput =>
            {
                (difference.step, vec![Rule::EndOfInput])
            }
            (Some(difference), _) => (difference.step, blame::suspects(&trace.steps, difference)),
            (None, Some(rule)) => (trace.judged(stage).len() - 1, vec![rule]),
            (None, None) => return Verdict { failure: None, notes, misspelt },
        };
        // A wrong game can look like an open choice by chance.
        notes.retain(|note| matches!(note, Note::LineEnds | Note::PortalLimit));
        Verdict {
            failure: Some(Failure { trace, run, step, difference, suspects }),
            notes,
            misspelt,
        }
    }

    /// The portal limit may count tiles or pairs. A program is held to whichever it follows further.
    fn best_reading(&self, trace: Trace, actual: &[u8], stage: Stage) -> (Trace, Comparison) {
        let as_tiles = compare(&trace, actual, stage, &self.misspellings);
        let step = |comparison: &Comparison| {
            comparison.difference.as_ref().map_or(usize::MAX, |found| found.step)
        };
        let at_limit = matches!(trace.steps.get(step(&as_tiles)), Some(step) if rules::main_rule(step.event) == Rule::PortalLimit);
        if at_limit {
            if let Ok(other) =
                Trace::with_portal_limit("", trace.input.clone(), 2 * MOST_PORTAL_PAIRS)
            {
                let mut as_pairs = compare(&other, actual, stage, &self.misspellings);
                if step(&as_pairs) > step(&as_tiles) {
                    as_pairs.notes.insert(Note::PortalLimit);
                    return (other, as_pairs);
                }
            }
        }
        (trace, as_tiles)
    }
}

fn broken_by(ending: Ending) -> Option<Rule> {
    match ending {
        Ending::Exited(0) => None,
        Ending::Exited(_) => Some(Rule::ExitStatus),
        Ending::Crashed(_) => Some(Rule::NoCrash),
        Ending::TimedOut | Ending::EndlessStdout | Ending::EndlessStderr => Some(Rule::Finishes),
    }
}

/// Without spaces and carriage returns at the ends of lines. A prompt keeps its space.
fn tidy(output: &[u8]) -> Vec<u8> {
    let mut tidied = Vec::with_capacity(output.len());
    for &byte in output {
        while byte == b'\n' && matches!(tidied.last(), Some(b' ' | b'\t' | b'\r')) {
            tidied.pop();
        }
        tidied.push(byte);
    }
    tidied
}

impl Failure {
    pub fn rule(&self) -> Rule {
        self.suspects[0]
    }

    pub fn at(&self) -> &Step {
        &self.trace.steps[self.step]
    }

    pub fn stage(&self) -> Stage {
        self.at().stage.max(self.rule().stage())
    }

    pub fn steps_so_far(&self) -> &[Step] {
        &self.trace.steps[..=self.step]
    }

    pub fn has_quake(&self) -> bool {
        has_quake(self.steps_so_far())
    }

    /// These commands are never needed just to set a scene. If shrinking left one, it is the cause.
    pub fn blame_what_is_left(&mut self) {
        for rule in [Rule::PortalLimit, Rule::Quake, Rule::Unknown, Rule::Skip] {
            if self.suspects.contains(&rule) {
                self.suspects.insert(0, rule);
            }
        }
    }

    /// Another rule that a shrunk input could not do without, and that may be the real cause.
    pub fn other_rule(&self) -> Option<Rule> {
        let mut events = self.trace.events()[..=self.step].to_vec();
        if self.difference.is_none() {
            // The end of input is only to blame if no command came before it.
            if self.at().event == Event::EndOfInput && self.at().turn > 0 {
                events.pop();
            }
            return (self.stage() > Stage::Lander).then_some(rules::latest(*events.last()?));
        }
        if self.rule() == Rule::Rounding {
            return None;
        }
        if self.has_quake() && self.rule().stage() != Stage::Quakes {
            return Some(Rule::Quake);
        }
        events.retain(|event| matches!(event, Event::Turn(..)));
        let latest = events.into_iter().map(rules::latest).max_by_key(|rule| rule.stage())?;
        (latest.stage() > self.rule().stage()).then_some(latest)
    }
}
