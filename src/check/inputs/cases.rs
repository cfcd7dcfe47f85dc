//! The games that `check` tries. A case is one such game, and it comes from one of three places:
//! our fixed games, the random generator, or a file that the user gave with `--input`.
//!
//! A case is not run as it stands. `Case::trial` first fits it to the student's program.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::fixed::{FIXED, FixedGame};
use super::generate;
use super::named::FEW;
use super::prune::{input_of, prune};
use super::trace::{PlacementsEnd, Trace};
use super::trial::Trial;
use crate::check::{Features, Stage};
use crate::error::{Error, Result};
use crate::moonlander::event::script;
use crate::moonlander::turn::Refusal;
use crate::moonlander::{Event, Reading};
use crate::random::Random;
use crate::text::read_file;

/// The limit for `--input`. It is small because each byte may be a command that prints a kilobyte.
const MOST_INPUT_BYTES: usize = 64 * 1024;
/// Each stage's share of the random games. Later stages have more to go wrong.
const SHARES: [usize; 11] = [1, 1, 2, 2, 2, 3, 4, 5, 6, 8, 10];
/// The sanitizers make a run ten times as slow, so only one random game in this many gets them.
const GAMES_PER_WATCHED_GAME: u64 = 25;

#[derive(Clone)]
pub struct Case {
    /// The latest stage whose rules are judged.
    pub stage: Stage,
    /// Whether to run it with the sanitizers too.
    pub is_watched: bool,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    /// An input that we wrote.
    Script(String),
    /// The game is made when it is needed, on whichever core is free.
    Random { seed: u64 },
    /// The user's own input. It has no file's name once we have edited it.
    User { file: Option<OsString>, input: String },
}

impl Case {
    pub fn script(stage: Stage, input: &str) -> Case {
        Case { stage, is_watched: true, origin: Origin::Script(input.to_owned()) }
    }

    pub fn file(&self) -> Option<&OsString> {
        if let Origin::User { file, .. } = &self.origin { file.as_ref() } else { None }
    }

    /// Fits the case to a program. `must_avoid` says whether a game with some features would bring
    /// on a fault that is already known. Our own games lose the steps that would, and those of a
    /// later stage. The user's input stays whole, and is judged as far as the first such step.
    pub fn trial(
        &self,
        placements_end: PlacementsEnd,
        must_avoid: impl Fn(Features) -> bool,
    ) -> Result<Trial> {
        let mut input = match &self.origin {
            Origin::Script(input) => input.clone(),
            Origin::Random { seed } => script(&generate::game(self.stage, *seed)),
            Origin::User { file, input } => {
                let name = file.as_deref().map(OsStr::to_string_lossy).unwrap_or_default();
                let trace = Trace::of(&name, input.clone(), placements_end, Reading::OURS)?;
                return Ok(Trial::new(trace, self.stage, must_avoid));
            }
        };
        if placements_end == PlacementsEnd::WithInput && self.stage < Stage::Player {
            // A stage 1 program would read the rest of the set-up as placements.
            input.truncate(input.find('q').unwrap_or(input.len()));
        }
        prune(input, self.stage, placements_end, must_avoid)
    }

    /// A right program may go any way after a bad direction, so a file is also tried without them.
    pub fn without_bad_directions(&self) -> Result<Case> {
        let mut events = self.trial(PlacementsEnd::AtQ, |_| false)?.trace.events();
        events.retain(|event| !matches!(event, Event::Turn(_, Err(Refusal::NotADirection))));
        Ok(Case { origin: Origin::User { file: None, input: input_of(&events) }, ..*self })
    }
}

/// How many games a program gets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    Whole,
    /// The fixed games, without their repeats in other directions.
    Short,
    /// Just enough to use every rule.
    Shortest,
}

pub fn fixed(stage: Stage, extent: Extent) -> Vec<Case> {
    let is_wanted = |game: &&FixedGame| match extent {
        Extent::Whole => true,
        Extent::Short => !game.is_repeat,
        Extent::Shortest => FEW.split(' ').any(|name| name == game.name),
    };
    let case =
        |game: &FixedGame| Case { is_watched: !game.is_repeat, ..Case::script(stage, &game.input) };
    FIXED.iter().filter(|game| game.stage == stage).filter(is_wanted).map(case).collect()
}

/// A stage's share of the random games that all stages have between them.
pub fn random(stage: Stage, games: usize, seed: u64) -> Vec<Case> {
    // Counting the games of the first few stages, and subtracting, loses none to rounding.
    let all_shares: usize = SHARES.iter().sum();
    let games_of_first = |stages| games * SHARES[..stages].iter().sum::<usize>() / all_shares;
    let count = games_of_first(stage as usize + 1) - games_of_first(stage as usize);
    let mut random = Random::new(Random::new(seed).next().wrapping_add(stage as u64));
    let is_watched = |seed| seed % GAMES_PER_WATCHED_GAME == 0;
    let case = |seed| Case { stage, is_watched: is_watched(seed), origin: Origin::Random { seed } };
    (0..count).map(|_| case(random.next())).collect()
}

pub fn from_file(name: &OsStr, stage: Stage) -> Result<Case> {
    let path = Path::new(name);
    let input = String::from_utf8(read_file(path, MOST_INPUT_BYTES)?)
        .or(Err(Error::at(path.display(), "this is not UTF-8 text")))?;
    if input.trim().is_empty() {
        return Err(Error::at(path.display(), "the file is empty, so there is nothing to check"));
    }
    Ok(Case { stage, is_watched: true, origin: Origin::User { file: Some(name.into()), input } })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Feature;

    fn trials(cases: &[Case], placements_end: PlacementsEnd) -> impl Iterator<Item = Trial> {
        cases.iter().map(move |case| case.trial(placements_end, |_| false).unwrap())
    }

    #[test]
    fn a_stage_is_given_only_what_is_defined_by_then() {
        let commands = ["", "", "", "", "wasd", "wasd", "wasd", "wasdq", "wasdqm", "wasdqmhj"];
        for (stage, commands) in Stage::Portals.so_far().zip(commands) {
            let cases = [fixed(stage, Extent::Whole), random(stage, 600, 7)].concat();
            for Trial { trace, .. } in trials(&cases, PlacementsEnd::AtQ) {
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
            assert_eq!(trials(&cases, PlacementsEnd::WithInput).any(has_q), stage >= Stage::Player);
        }
    }

    #[test]
    fn the_few_games_use_every_rule_and_so_do_the_random_ones() {
        for make in [|stage| fixed(stage, Extent::Shortest), |stage| random(stage, 1500, 1)] {
            let cases: Vec<_> = Stage::Portals.so_far().flat_map(make).collect();
            let used: Vec<_> =
                trials(&cases, PlacementsEnd::AtQ).map(|trial| trial.so_far()).collect();
            let exempt = [Feature::Bounds, Feature::Skip, Feature::SharedLine];
            for rule in
                Feature::all().filter(|feature| feature.is_rule() && !exempt.contains(feature))
            {
                assert!(used.iter().any(|game| game.has(rule)), "{rule:?}");
            }
        }
    }
}
