//! Each stage's games, which are the same whatever stage is being checked.

use std::ffi::{OsStr, OsString};
use std::mem::discriminant;
use std::path::Path;

use super::generate;
use super::named::{self, NAMED};
use super::trace::{Form, Step, Trace};
use crate::check::rules::feature::Features;
use crate::check::rules::note::Note;
use crate::check::rules::stage::Stage;
use crate::error::{Error, Result};
use crate::moonlander::event::{Event, script};
use crate::moonlander::reading::Reading;
use crate::random::Random;
use crate::text::read_file;

/// Each byte of input may be a command, and call for a kilobyte of output.
const MOST_INPUT_BYTES: usize = 64 * 1024;
/// After this many steps have been taken out of a game, it is cut short instead.
const MOST_DROPPED: usize = 10;
/// Each stage's share of the random games. Later stages have more to go wrong.
const SHARES: [usize; 11] = [1, 1, 2, 2, 2, 3, 4, 5, 6, 8, 10];

#[derive(Clone)]
pub struct Case {
    pub stage: Stage,
    /// It is the user's own, and is judged as it stands, as far as `stage` goes.
    pub is_own: bool,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Script(String),
    /// The seed. The game is made when it is needed, on whichever core is free.
    Random(u64),
    File(OsString, String),
}

/// An input, and how much of a program's output for it counts.
#[derive(Clone)]
pub struct Trial {
    pub trace: Trace,
    /// The number of steps, which is at least 1. Any others are filler.
    pub judged: usize,
}

impl Trial {
    /// Judged until it needs a later stage, or comes to a step that is `barred`.
    pub fn new(trace: Trace, stage: Stage, barred: impl Fn(Features) -> bool) -> Trial {
        let steps = &trace.steps[..trace.within(stage)];
        Trial { judged: steps.partition_point(|step| !barred(step.so_far)).max(1), trace }
    }

    pub fn steps(&self) -> &[Step] {
        &self.trace.steps[..self.judged]
    }

    /// The end of the output counts too, and how the program ends.
    pub fn is_whole(&self) -> bool {
        self.judged == self.trace.steps.len()
    }

    pub fn so_far(&self) -> Features {
        self.trace.steps[self.judged - 1].so_far
    }
}

impl Case {
    pub fn script(stage: Stage, input: &str) -> Case {
        Case { stage, is_own: false, source: Source::Script(input.to_owned()) }
    }

    pub fn file(&self) -> Option<&OsString> {
        if let Source::File(name, _) = &self.source { Some(name) } else { None }
    }

    /// Goes round whatever is `barred`, or beyond the stage, by taking those steps out.
    pub fn trial(&self, form: Form, barred: impl Fn(Features) -> bool) -> Result<Trial> {
        let trial = |name: &str, input| {
            Trace::of(name, input, form, Reading::OURS)
                .map(|it| Trial::new(it, self.stage, &barred))
        };
        let mut best = match &self.source {
            Source::Script(input) => trial("a built-in game", self.in_form(input, form))?,
            Source::Random(seed) => {
                trial("a random game", self.in_form(&generate::game(self.stage, *seed), form))?
            }
            Source::File(name, input) => return trial(&name.to_string_lossy(), input.clone()),
        };
        for dropped in 0.. {
            let mut events = best.trace.events();
            match events.get(best.judged) {
                _ if best.trace.adrift == Some((best.judged, Note::BadDirection)) => break,
                _ if best.is_whole() => break,
                Some(Event::Turn(..) | Event::Unknown(_) | Event::Quit)
                    if dropped >= MOST_DROPPED =>
                {
                    events.truncate(best.judged)
                }
                // With the input after the end, which may be all that is barred.
                Some(Event::Turn(..)) if events.len() > best.trace.steps.len() => _ = events.pop(),
                _ if is_optional(&events, best.judged) => _ = events.remove(best.judged),
                _ => break,
            }
            best = trial("a built-in game", text(&events))?;
        }
        Ok(best)
    }

    /// A stage 1 program would misread the rest of the set-up.
    fn in_form(&self, input: &str, form: Form) -> String {
        match input.split_once("q\n") {
            Some((placements, _)) if form == Form::EndOfInput && self.stage < Stage::Player => {
                placements
            }
            _ => input,
        }
        .to_owned()
    }

    /// A right program may go any way after a bad direction, so a file is also tried without them.
    pub fn without_bad_directions(&self) -> Result<Option<Case>> {
        let trace = self.trial(Form::Q, |_| false)?.trace;
        let mut events = trace.events();
        events
            .retain(|event| !matches!(event, Event::Turn(command, _) if command.lacks_direction()));
        Ok(matches!(trace.adrift, Some((_, Note::BadDirection)))
            .then(|| Case { is_own: true, ..Case::script(self.stage, &text(&events)) }))
    }
}

/// An answer can be done without if it was refused, and so another follows.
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

/// The named games of a stage. The first few, which it counts, use every rule that any does.
pub fn named(stage: Stage) -> Result<(Vec<Case>, usize)> {
    let mut rest = Vec::new();
    for &(_, _, lines) in NAMED.iter().filter(|game| game.0 == stage) {
        let case = Case::script(stage, &named::input(lines));
        rest.push((case.trial(Form::Q, |_| false)?.so_far(), case));
    }
    let (mut cases, mut seen) = (Vec::new(), Features::default());
    loop {
        let novelty = |features: Features| {
            let new = || features.iter().filter(|&it| it.stage() == stage && !seen.has(it));
            (new().filter(|feature| feature.is_rule()).count(), new().count())
        };
        match (0..rest.len()).rev().max_by_key(|&index| novelty(rest[index].0)) {
            Some(best) if novelty(rest[best].0).0 > 0 || cases.len() < 3 => {
                let (features, case) = rest.remove(best);
                seen = seen | features;
                cases.push(case);
            }
            _ => break,
        }
    }
    let few = cases.len();
    cases.extend(rest.into_iter().map(|(_, case)| case));
    Ok((cases, few))
}

/// A stage's share of the random games that all stages have between them.
pub fn random(stage: Stage, games: usize, seed: u64) -> Vec<Case> {
    let before = |stages: usize| {
        games * SHARES[..stages].iter().sum::<usize>() / SHARES.iter().sum::<usize>()
    };
    let mut random = Random::new(Random::new(seed).next().wrapping_add(stage as u64));
    (before(stage as usize)..before(stage as usize + 1))
        .map(|_| Case { stage, is_own: false, source: Source::Random(random.next()) })
        .collect()
}

pub fn from_file(name: &OsStr, stage: Stage) -> Result<Case> {
    let path = Path::new(name);
    let input = String::from_utf8(read_file(path, MOST_INPUT_BYTES)?)
        .or(Err(Error::at(path.display(), "this is not UTF-8 text")))?;
    if input.trim().is_empty() {
        return Err(Error::at(path.display(), "the file is empty, so there is nothing to check"));
    }
    Ok(Case { stage, is_own: true, source: Source::File(name.into(), input) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::rules::feature::{self, Feature};
    use crate::moonlander::turn::Turn;

    fn trials(stage: Stage, form: Form) -> Vec<Trial> {
        let cases = [named(stage).unwrap().0, random(stage, 500, 7)].concat();
        cases.iter().map(|case| case.trial(form, |_| false).unwrap()).collect()
    }

    #[test]
    fn before_the_endings_no_turn_comes_near_one() {
        for stage in [Stage::Player, Stage::Moving, Stage::Collisions, Stage::Cheese] {
            for Trial { trace, .. } in trials(stage, Form::Q) {
                let target =
                    |step: &Step| if let Event::Target(it) = step.event { Some(it) } else { None };
                let target = trace.steps.iter().rev().find_map(target).unwrap() as u32;
                for pair in trace.steps.windows(2).filter(|pair| pair[1].turn > pair[0].turn) {
                    let [before, after] =
                        [pair[0], pair[1]].map(|step| step.state.unwrap().supplies);
                    let cost = f64::from(matches!(pair[1].event, Event::Turn(_, Ok(Turn { .. }))));
                    assert!(before.oxygen > cost && after.delivered < target, "{}", trace.input);
                }
            }
        }
    }

    #[test]
    fn every_command_and_placement_belongs_to_the_stage() {
        for (stage, _) in Stage::Portals.so_far() {
            for trial in [trials(stage, Form::Q), trials(stage, Form::EndOfInput)].concat() {
                let filler = &trial.trace.steps[trial.judged..];
                let is_filler = |step: &Step| step.turn == 0 && !step.features.has(Feature::Place);
                assert!(trial.so_far().stage() <= stage);
                assert!(
                    filler.iter().all(is_filler) || trial.trace.adrift.is_some(),
                    "{}",
                    trial.trace.input
                );
                let is_bare = trial.trace.form == Form::EndOfInput && stage < Stage::Player;
                assert_eq!(trial.trace.input.contains('q'), !is_bare);
            }
        }
    }

    #[test]
    fn the_first_few_games_use_every_rule_and_the_rest_every_condition() {
        let (mut few, mut all) = (Features::of(&[Feature::Bounds]), Features::default());
        for (stage, _) in Stage::Portals.so_far() {
            let (cases, count) = named(stage).unwrap();
            for (index, case) in cases.iter().enumerate() {
                let features = case.trial(Form::EndOfInput, |_| false).unwrap().so_far();
                (few, all) = (if index < count { few | features } else { few }, all | features);
            }
        }
        let missing: Vec<_> =
            feature::all().filter(|&it| !if it.is_rule() { few } else { all }.has(it)).collect();
        assert_eq!(missing, []);
    }

    #[test]
    fn what_is_barred_is_gone_round() {
        let case = Case::script(Stage::Collisions, "4 4\nq\n9\n9\n0 0\nw\nd\na\na\ns\n");
        let trial = case.trial(Form::Q, |features| features.has(Feature::Edge)).unwrap();
        assert_eq!(trial.trace.input, "4 4\nq\n9\n9\n0 0\nd\na\ns\n");
    }
}
