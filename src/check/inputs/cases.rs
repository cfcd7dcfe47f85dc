//! Each stage's games, which are the same whatever stage is being checked.

use std::ffi::{OsStr, OsString};
use std::mem::discriminant;
use std::path::Path;

use super::generate;
use super::named::{self, NAMED};
use super::trace::{Form, OpenStep, Step, Trace};
use crate::check::{Features, Note, Stage};
use crate::error::{Error, Result};
use crate::moonlander::event::script;
use crate::moonlander::turn::Refusal;
use crate::moonlander::{Event, Reading};
use crate::random::Random;
use crate::text::read_file;

/// The limit for `--input`. It is small because each byte may be a command that prints a kilobyte.
const MOST_INPUT_BYTES: usize = 64 * 1024;
/// After this many steps have been taken out of a game, it is cut short instead.
const MOST_DROPPED: usize = 10;
/// Each stage's share of the random games. Later stages have more to go wrong.
const SHARES: [usize; 11] = [1, 1, 2, 2, 2, 3, 4, 5, 6, 8, 10];

/// A game to try. It becomes a `Trial` once we know which faults it must avoid.
#[derive(Clone)]
pub struct Case {
    pub stage: Stage,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Script(String),
    /// The seed. The game is made when it is needed, on whichever core is free.
    Random(u64),
    /// A file from `--input`, from which no steps are dropped. It has no name once it is edited.
    Own {
        name: Option<OsString>,
        input: String,
    },
}

/// An input, and how much of a program's output for it counts.
#[derive(Clone)]
pub struct Trial {
    pub trace: Trace,
    /// How many steps are compared, which is at least 1. Later steps only let the program finish.
    pub judged: usize,
}

impl Trial {
    /// Judges the steps up to the first that needs a later stage, or has features that we
    /// `must_avoid`.
    pub fn new(trace: Trace, stage: Stage, must_avoid: impl Fn(Features) -> bool) -> Trial {
        let steps = &trace.steps[..trace.within(stage)];
        Trial { judged: steps.partition_point(|step| !must_avoid(step.so_far)).max(1), trace }
    }

    pub fn steps(&self) -> &[Step] {
        &self.trace.steps[..self.judged]
    }

    /// Whether every step is judged. If so, the program must also print no more, and end well.
    pub fn is_whole(&self) -> bool {
        self.judged == self.trace.steps.len()
    }

    /// Whether the first step that is not judged has a bad direction, which is an open rule.
    pub fn stops_at_bad_direction(&self) -> bool {
        self.trace.first_open_step
            == Some(OpenStep { index: self.judged, reason: Note::BadDirection })
    }

    /// The features of all the judged steps.
    pub fn so_far(&self) -> Features {
        self.trace.steps[self.judged - 1].so_far
    }
}

impl Case {
    pub fn script(stage: Stage, input: &str) -> Case {
        Case { stage, source: Source::Script(input.to_owned()) }
    }

    /// Whether to run it with the sanitizers too. That takes ten times as long, so most random games
    /// do without.
    pub fn is_watched(&self) -> bool {
        match self.source {
            Source::Random(seed) => seed % 25 == 0,
            Source::Script(_) | Source::Own { .. } => true,
        }
    }

    pub fn file(&self) -> Option<&OsString> {
        if let Source::Own { name, .. } = &self.source { name.as_ref() } else { None }
    }

    /// Makes the input, without the steps that need a later stage or have features that we
    /// `must_avoid`. Dropping a step changes what follows it, so the game is replayed after each
    /// one.
    pub fn trial(&self, form: Form, must_avoid: impl Fn(Features) -> bool) -> Result<Trial> {
        let name = self.file().map(|name| name.to_string_lossy()).unwrap_or_default();
        let trace = |input| Trace::of(&name, input, form, Reading::OURS);
        let mut input = match &self.source {
            Source::Script(input) => input.clone(),
            Source::Random(seed) => script(&generate::game(self.stage, *seed)),
            Source::Own { input, .. } => {
                return Ok(Trial::new(trace(input.clone())?, self.stage, must_avoid));
            }
        };
        if form == Form::EndOfInput && self.stage < Stage::Player {
            // A stage 1 program would read the rest of the set-up as placements.
            input.truncate(input.find('q').unwrap_or(input.len()));
        }
        let mut dropped = 0;
        loop {
            let trial = Trial::new(trace(input)?, self.stage, &must_avoid);
            let mut events = trial.trace.events();
            let next = trial.judged;
            if trial.is_whole() || trial.stops_at_bad_direction() || !is_optional(&events, next) {
                return Ok(trial);
            } else if dropped >= MOST_DROPPED && trial.trace.steps[next].turn > 0 {
                events.truncate(next);
            } else if events.len() > trial.trace.steps.len() {
                events.pop(); // the input after the end may be all that must be avoided
            } else {
                events.remove(next);
            }
            input = text(&events);
            dropped += 1;
        }
    }

    /// A right program may go any way after a bad direction, so a file is also tried without them.
    pub fn without_bad_directions(&self) -> Result<Case> {
        let mut events = self.trial(Form::Q, |_| false)?.trace.events();
        events.retain(|event| !matches!(event, Event::Turn(_, Err(Refusal::NotADirection))));
        Ok(Case { stage: self.stage, source: Source::Own { name: None, input: text(&events) } })
    }
}

/// Whether the input is still a whole game without this event. An answer to a prompt can be dropped
/// only if it was refused, so that another answer follows it.
fn is_optional(events: &[Event], index: usize) -> bool {
    let is_repeated = events.get(index + 1).map(discriminant) == Some(discriminant(&events[index]));
    match events[index] {
        Event::Target(_) | Event::Capacity(_) | Event::Player(_) => is_repeated,
        Event::Lander(_) | Event::TerrainDone => false,
        other => other.typed().is_some(),
    }
}

/// Events as input. If nothing follows the placements, it was the end of input that ended them.
pub fn text(events: &[Event]) -> String {
    match events {
        [placements @ .., Event::TerrainDone, Event::EndOfInput] => script(placements),
        _ => script(events),
    }
}

pub fn named(stage: Stage, only_few: bool) -> Vec<Case> {
    let is_wanted = |name| !only_few || named::FEW.split(' ').any(|few| few == name);
    let games = NAMED.iter().filter(|game| game.stage == stage && is_wanted(game.name));
    let mut cases: Vec<_> = games.map(|game| Case::script(stage, &game.input())).collect();
    if stage == Stage::Layers && !only_few {
        cases.push(Case::script(stage, &named::digs_all_over_the_bottom()));
    }
    cases
}

/// A stage's share of the random games that all stages have between them.
pub fn random(stage: Stage, games: usize, seed: u64) -> Vec<Case> {
    let shares = |stages: usize| SHARES[..stages].iter().sum::<usize>();
    let before = |stages| games * shares(stages) / shares(SHARES.len());
    let mut random = Random::new(Random::new(seed).next().wrapping_add(stage as u64));
    (before(stage as usize)..before(stage as usize + 1))
        .map(|_| Case { stage, source: Source::Random(random.next()) })
        .collect()
}

pub fn from_file(name: &OsStr, stage: Stage) -> Result<Case> {
    let path = Path::new(name);
    let input = String::from_utf8(read_file(path, MOST_INPUT_BYTES)?)
        .or(Err(Error::at(path.display(), "this is not UTF-8 text")))?;
    if input.trim().is_empty() {
        return Err(Error::at(path.display(), "the file is empty, so there is nothing to check"));
    }
    Ok(Case { stage, source: Source::Own { name: Some(name.into()), input } })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::rules::feature::{Feature, TABLE};

    fn trials(cases: &[Case], form: Form) -> impl Iterator<Item = Trial> {
        cases.iter().map(move |case| case.trial(form, |_| false).unwrap())
    }

    #[test]
    fn a_stage_is_given_only_what_is_defined_by_then() {
        let commands = ["", "", "", "", "wasd", "wasd", "wasd", "wasdq", "wasdqm", "wasdqmhj"];
        for (stage, commands) in Stage::Portals.so_far().zip(commands) {
            let cases = [named(stage, false), random(stage, 600, 7)].concat();
            for Trial { trace, .. } in trials(&cases, Form::Q) {
                let mut target = 0;
                for (before, step) in trace.steps.iter().zip(&trace.steps[1..]) {
                    match (step.event, before.state.zip(step.state)) {
                        (Event::Target(answer), _) => target = answer,
                        (Event::Turn(command, _), Some((before, after))) => {
                            assert!(commands.contains(&command.to_string()[..1]));
                            let is_safe = before.supplies.oxygen > 1.0;
                            let is_short = (after.supplies.delivered as i32) < target;
                            assert!(stage >= Stage::Endings || (is_safe && is_short));
                        }
                        _ => {}
                    }
                }
            }
            let has_q = |trial: Trial| trial.trace.input.contains('q');
            assert_eq!(trials(&cases, Form::EndOfInput).any(has_q), stage >= Stage::Player);
        }
    }

    #[test]
    fn the_few_games_use_every_rule_and_so_do_the_random_ones() {
        for make in [|stage| named(stage, true), |stage| random(stage, 1500, 1)] {
            let cases: Vec<_> = Stage::Portals.so_far().flat_map(make).collect();
            let used: Vec<_> = trials(&cases, Form::Q).map(|trial| trial.so_far()).collect();
            let exempt = [Feature::Bounds, Feature::Skip, Feature::SharedLine];
            for rule in TABLE
                .iter()
                .map(|row| row.feature)
                .filter(|feature| feature.is_rule() && !exempt.contains(feature))
            {
                assert!(used.iter().any(|game| game.has(rule)), "{rule:?}");
            }
        }
    }
}
