//! Narrows a failure down to the features that it needs, by the games that passed and failed.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::judge::Failure;
use crate::check::{Feature, Features, Stage, Step};
use crate::moonlander::print_board::RULE;

/// These name a fault only if nothing else does.
const IN_EVERY_GAME: [Feature; 9] = {
    use Feature::*;
    [Lander, Placements, EndsAtQ, Prompts, Target, Tank, Player, Start, EndOfInput]
};

/// The features that have been seen to work together.
#[derive(Default)]
pub struct Evidence(pub HashSet<Features>);

impl Evidence {
    /// The feature that names a fault, and those to go round.
    pub fn blame(
        &self,
        smallest: &Failure,
        failed: &[Features],
        has_others: bool,
    ) -> (Feature, Vec<Features>) {
        // An extra board shows up at the end of input, though the turn before printed it.
        let end = Feature::EndOfInput;
        let is_late =
            smallest.at().turn > 0 && smallest.run.has_ended() && self.clears(Features::of(&[end]));
        let features: Features =
            smallest.so_far().iter().filter(|&it| !is_late || it != end).collect();
        let mut suspects = self.suspects(features, failed);
        let culprit = culprit(smallest, &suspects);
        if suspects.is_empty() || !has_others {
            // What names it. Every game needs the early rules, so one of those is gone round only
            // under the conditions that the like failures share.
            let is_shared =
                |it: Feature| failed.iter().all(|game| !game.has(culprit) || game.has(it));
            let is_telling = |&it: &Feature| {
                has_others && culprit.stage() < Stage::Collisions && !it.is_rule() && is_shared(it)
            };
            suspects = vec![features.iter().filter(is_telling).chain([culprit]).collect()];
        }
        // Shrinking does not leave one of these in by chance.
        let is_rare =
            |it: &Feature| !it.is_rule() && it.stage() >= Stage::Layers.max(culprit.stage());
        suspects.extend(smallest.so_far().iter().filter(is_rare).map(|it| Features::of(&[it])));
        (culprit, suspects)
    }

    fn clears(&self, features: Features) -> bool {
        self.0.iter().any(|passed| passed.covers(features))
    }

    /// Any one of these may bring the fault on. They are the single features of its smallest input,
    /// or else the pairs, that have never worked and that most of the failed games have.
    fn suspects(&self, smallest: Features, failed: &[Features]) -> Vec<Features> {
        let singles = smallest.iter().map(|one| Features::of(&[one]));
        let with_later = |one| {
            smallest.iter().filter(move |&two| two > one).map(move |two| Features::of(&[one, two]))
        };
        let mut suspects: Vec<_> = singles.filter(|&single| !self.clears(single)).collect();
        if suspects.is_empty() {
            suspects
                .extend(smallest.iter().flat_map(with_later).filter(|&pair| !self.clears(pair)));
        }
        let count = |suspect: &Features| failed.iter().filter(|game| game.covers(*suspect)).count();
        let most = suspects.iter().map(count).max();
        suspects.retain(|suspect| Some(count(suspect)) == most);
        suspects
    }
}

/// What these steps show to work. One may go wrong unseen until a board shows it.
pub fn shown_by(passed: &[Step]) -> Features {
    let board = passed.iter().rfind(|step| step.end - step.start > 10 * RULE.len());
    let ending = passed.last().filter(|step| step.state.is_some() && step.end == step.start);
    board.map(|step| step.so_far).unwrap_or_default()
        | ending.map(|step| step.features).unwrap_or_default()
}

/// The feature that names a fault: of the latest stage, a suspect if it can be, and as near as it
/// can be to where the output goes wrong.
fn culprit(failure: &Failure, suspects: &[Features]) -> Feature {
    let steps = &failure.trial.steps()[..=failure.step()];
    let stage = failure.so_far().stage();
    let features = steps
        .iter()
        .enumerate()
        .flat_map(|(index, step)| step.features.iter().map(move |it| (index, it)));
    // A crash comes after what was last typed, not after the prompt that never came.
    let is_unreached = |index: usize| failure.is_cut_off() && steps[index].event.typed().is_none();
    let rank = |&(index, feature): &(usize, Feature)| {
        let is_suspect = suspects.iter().any(|it| it.has(feature)) && feature != Feature::Prompts;
        let is_telling = (feature.stage() == stage, is_suspect, !IN_EVERY_GAME.contains(&feature));
        let is_typed = !is_unreached(index) && feature != Feature::EndsAtQ;
        (is_telling, is_typed, index, feature.is_rule(), Reverse(feature))
    };
    features.max_by_key(rank).map_or(Feature::Lander, |(_, feature)| feature)
}

#[cfg(test)]
mod tests {
    use super::*;
    use Feature::*;

    fn suspects(passed: &[&[Feature]], failed: &[&[Feature]]) -> Vec<Vec<Feature>> {
        let evidence = Evidence(passed.iter().map(|game| Features::of(game)).collect());
        let failed: Vec<_> = failed.iter().map(|game| Features::of(game)).collect();
        evidence.suspects(failed[0], &failed).iter().map(|it| it.iter().collect()).collect()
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
}
