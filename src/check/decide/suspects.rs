//! Narrows a failure down to the features that it needs, by the games that passed and failed.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::compare::messages;
use super::failure::Failure;
use super::judge::Verdict;
use crate::check::{Feature, Features, Stage, Trial};
use crate::moonlander::print_board::RULE;

const IN_EVERY_GAME: [Feature; 9] = {
    use Feature::*;
    [Lander, Placements, EndsAtQ, Prompts, Target, Tank, Player, Start, EndOfInput]
};

/// How well a feature names a fault. The fields count in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Shrinking would have reached an earlier stage if the fault did not need this one.
    is_of_latest_stage: bool,
    is_suspect: bool,
    /// "The target is below 0" says more than "there is a target".
    is_in_only_some_games: bool,
    /// A crash comes after what was last typed, not after the prompt that never came.
    was_reached: bool,
    /// The later it is, the nearer to where the output goes wrong.
    step: usize,
    /// A rule brings its conditions with it, so avoiding only one would find the fault again.
    is_rule: bool,
    place_in_table: Reverse<Feature>,
}

/// Any one of these may bring the fault on. They are the single features of its smallest input,
/// or else the pairs, that no game which `passed` has, and that most of those which `failed` have.
pub fn suspects(
    smallest: Features,
    passed: &HashSet<Features>,
    failed: &[Features],
) -> Vec<Features> {
    let is_unproved = |&suspect: &Features| !passed.iter().any(|game| game.covers(suspect));
    let singles = smallest.iter().map(|feature| Features::of(&[feature]));
    let mut suspects: Vec<_> = singles.filter(is_unproved).collect();
    if suspects.is_empty() {
        suspects.extend(pairs(smallest).filter(is_unproved));
    }
    let count = |suspect: &Features| failed.iter().filter(|game| game.covers(*suspect)).count();
    let most = suspects.iter().map(count).max();
    suspects.retain(|suspect| Some(count(suspect)) == most);
    suspects
}

fn pairs(features: Features) -> impl Iterator<Item = Features> {
    features.iter().flat_map(move |one| {
        features.iter().filter(move |&two| two > one).map(move |two| Features::of(&[one, two]))
    })
}

/// The conditions of layers and portals take several turns to set up, so shrinking does not leave
/// one in by chance. It is a suspect even if it has seemed to work.
pub fn rare_conditions(smallest: Features, culprit: Feature) -> impl Iterator<Item = Features> {
    let first_stage = Stage::Layers.max(culprit.stage());
    let is_rare = move |feature: &Feature| !feature.is_rule() && feature.stage() >= first_stage;
    smallest.iter().filter(is_rare).map(|feature| Features::of(&[feature]))
}

/// The features that a run shows to work. A step may go wrong unseen until a board shows it, so
/// they are those as far as the last right board, and those of a silent ending such as `q`.
pub fn shown_to_work(trial: &Trial, verdict: &Verdict) -> Features {
    let passed = match verdict {
        Ok(_) => trial.judged,
        // The step before a failure may have added text after its own.
        Err(failure) => failure.step().saturating_sub(1).min(trial.judged),
    };
    let steps = &trial.steps()[..passed];
    // Nothing but a board is this long.
    let last_board = steps.iter().rfind(|step| step.end - step.start > 10 * RULE.len());
    let silent_ending = steps.last().filter(|step| step.state.is_some() && step.end == step.start);
    last_board.map(|step| step.so_far).unwrap_or_default()
        | silent_ending.map(|step| step.features).unwrap_or_default()
}

/// The feature that names the fault.
pub fn culprit(failure: &Failure, suspects: &[Features]) -> Feature {
    let stage = failure.so_far().stage();
    let rank = |step: usize, feature: Feature| Rank {
        is_of_latest_stage: feature.stage() == stage,
        // A prompt that never comes is the doing of the read before it.
        is_suspect: feature != Feature::Prompts
            && suspects.iter().any(|suspect| suspect.has(feature)),
        is_in_only_some_games: !IN_EVERY_GAME.contains(&feature),
        was_reached: !failure.is_cut_off() || failure.trial.steps()[step].event.typed().is_some(),
        step,
        is_rule: feature.is_rule(),
        place_in_table: Reverse(feature),
    };
    let steps = failure.trial.steps()[..=failure.step()].iter().enumerate();
    let ranks = steps
        .flat_map(|(index, step)| step.features.iter().map(move |feature| rank(index, feature)));
    ranks.max().map_or(Feature::Lander, |best| best.place_in_table.0)
}

/// The rule that asks for the prompt or message which is due. `None` if a board is due.
pub fn rule_of_due_text(failure: &Failure) -> Option<Feature> {
    use Feature::*;
    let step = failure.at();
    let (due, _) = failure.pieces();
    let is_message = messages().any(|text| text.as_bytes() == due);
    // A step prints at most one of them, and has just one of these rules.
    let rules =
        [Prompts, Lander, Placements, BadPlacement, BadLargeRock, Target, Tank, Player, Start];
    let mut rules = rules.into_iter().chain([Unknown, Win, Lose]);
    rules.find(|&rule| is_message && step.features.has(rule))
}

#[cfg(test)]
mod tests {
    use super::*;
    use Feature::*;

    fn suspects(passed: &[&[Feature]], failed: &[&[Feature]]) -> Vec<Vec<Feature>> {
        let passed = passed.iter().map(|game| Features::of(game)).collect();
        let failed: Vec<_> = failed.iter().map(|game| Features::of(game)).collect();
        super::suspects(failed[0], &passed, &failed)
            .iter()
            .map(|suspect| suspect.iter().collect())
            .collect()
    }

    #[test]
    fn what_all_the_failures_share_is_suspected() {
        let failed: &[&[_]] = &[&[Move, Refused, Edge], &[Refused, Solid]];
        assert_eq!(suspects(&[&[Move]], failed), [[Refused]]);
        assert_eq!(suspects(&[&[Move, Refused, Solid]], &failed[..1]), [[Edge]]);
    }

    #[test]
    fn features_that_work_apart_are_suspected_together() {
        assert_eq!(
            suspects(&[&[Move, Quake], &[Move, Rock]], &[&[Move, Quake, Rock]]),
            [[Rock, Quake]]
        );
        assert!(suspects(&[&[Move, Quake]], &[&[Move, Quake]]).is_empty());
    }

    #[test]
    fn only_conditions_of_the_last_stages_are_rare() {
        let game = Features::of(&[Up, Dig, BlockedBelow]);
        assert!(rare_conditions(game, Dig).eq([Features::of(&[BlockedBelow])]));
        assert_eq!(rare_conditions(game, Trip).count(), 0);
    }

    #[test]
    fn a_run_shows_what_came_before_its_last_sure_board_and_a_silent_ending() {
        let failure = Failure::example("0 0 q 1 9 6 6\nw\nx\na\ns\n", "Oxy: 6", "Oxy: 5");
        let trial = failure.trial.clone();
        let shown = shown_to_work(&trial, &Err(Box::new(failure)));
        assert!(shown.has(Up) && !shown.has(Unknown) && !shown.has(Left));
        assert!(shown_to_work(&trial, &Ok([].into())).has(EndOfInput));
    }

    #[test]
    fn the_culprit_is_a_telling_rule_of_the_latest_stage() {
        let after_a_quake = Failure::example("0 0 q 1 10 6 6\nm\nx\n", "Command", "Order");
        assert_eq!(culprit(&after_a_quake, &[Features::of(&[Unknown])]), Quake);
        let bad_target = Failure::example("0 0 q -1 1 9 6 6\n", "tank capacity:", "tank:");
        assert_eq!(culprit(&bad_target, &[]), BadTarget);
        let no_prompt = Failure::example("0 0 q 1 9 6 6\n", "tank capacity:", "tank:");
        assert_eq!(culprit(&no_prompt, &[Features::of(&[Prompts, Target])]), Target);
    }

    #[test]
    fn a_crash_is_put_down_to_what_was_last_typed() {
        let mut crash = Failure::example("0 0 q 1 9 6 6\n", "tank capacity:", "tank:");
        crash.run.stdout.truncate(crash.difference.as_ref().unwrap().actual);
        crash.run.ending = crate::check::Ending::Crashed(11);
        assert_eq!(culprit(&crash, &[]), Target);
    }
}
