//! What a check has found.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::mem;

use super::compare::Allowance;
use super::judge::Failure;
use crate::check::rules::feature::{Feature, Features};
use crate::check::rules::note::Note;
use crate::check::rules::stage::Stage;

pub struct Fault {
    /// On the smallest input that was found.
    pub failure: Failure,
    pub stage: Stage,
    pub culprit: Feature,
    /// Later games go round each of these.
    pub suspects: Vec<Features>,
    /// Or else they look through this.
    pub allowance: Option<Allowance>,
    /// The same input gave different output on another run.
    pub unstable: bool,
    /// Set if the input is this file as it stands.
    pub file: Option<OsString>,
}

impl Fault {
    pub fn is_brought_on_by(&self, features: Features) -> bool {
        self.suspects.iter().any(|&suspect| features.covers(suspect))
    }

    /// No test from outside can be sure of that. Where it is likely, we report only the first.
    pub fn may_be_the_cause_of(&self, later: &Fault) -> bool {
        let look = |Fault { failure, .. }: &Fault| {
            let boards = failure.boards().map(|boards| (boards.tiles.is_empty(), boards.figures));
            let (expected, actual) = failure.pieces();
            let text =
                if actual.is_empty() || actual.starts_with(b"+") { expected } else { actual };
            let text = boards.is_none().then(|| text[..text.len().min(4)].to_vec());
            (boards, text, mem::discriminant(&failure.run.ending))
        };
        let (stage, later_needs) =
            (self.culprit.stage(), later.failure.so_far() | Features::of(&[Feature::EndOfInput]));
        let is_akin = later_needs.has(self.culprit) || later_needs.has(self.culprit.rule());
        let is_same_stage = stage == later.culprit.stage();
        let is_same_cause = (look(self) == look(later) && (is_akin || is_same_stage))
            || (is_same_stage && self.culprit.family() == later.culprit.family());
        (self.unstable && later.unstable)
            || (self.allowance.is_none() && later.allowance.is_none() && is_same_cause)
    }

    /// The rule that names it, then the others of its stage or its suspects that its input needs.
    pub fn rules(&self) -> Vec<Feature> {
        let mut rules = vec![self.culprit.rule()];
        let here = self.failure.at().features;
        for feature in self.failure.so_far().iter() {
            let is_telling = self.suspects.iter().any(|suspect| suspect.has(feature))
                || (feature.is_rule()
                    && feature.stage() == self.culprit.stage()
                    && self.failure.at().turn > 0)
                || (feature.is_rule() && here.has(feature) && feature.stage() > Stage::Moving);
            if is_telling && !rules.contains(&feature.rule()) {
                rules.push(feature.rule());
            }
        }
        rules
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub tried: usize,
    pub passed: usize,
    /// What the stage is about has been seen to work, and no game of it is left failing.
    pub is_judged: bool,
    /// The first fault, by its place in the list, that this stage's games had to go round.
    pub went_round: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StageResult {
    Passed,
    Failed,
    NotTried,
}

#[derive(Default)]
pub struct Findings {
    /// Earliest stage first.
    pub faults: Vec<Fault>,
    pub notes: BTreeSet<Note>,
    pub tallies: BTreeMap<Stage, Tally>,
}

impl Findings {
    pub fn tally(&self, stage: Stage) -> Tally {
        self.tallies.get(&stage).copied().unwrap_or_default()
    }

    pub fn result(&self, stage: Stage) -> StageResult {
        if self.faults.iter().any(|fault| fault.stage == stage) {
            StageResult::Failed
        } else if self.tally(stage).is_judged {
            StageResult::Passed
        } else {
            StageResult::NotTried
        }
    }

    /// The fault that made a stage impossible to judge, by its place in the list.
    pub fn blocked_by(&self, stage: Stage) -> Option<usize> {
        self.tally(stage).went_round.filter(|_| self.result(stage) == StageResult::NotTried)
    }

    /// The last stage that passed, as did all before it.
    pub fn reached(&self) -> Option<Stage> {
        let stages = Stage::Portals.so_far().into_iter().map(|(stage, _)| stage);
        stages.take_while(|&stage| self.result(stage) == StageResult::Passed).last()
    }

    pub fn games_tried(&self) -> usize {
        self.tallies.values().map(|tally| tally.tried).sum()
    }
}

impl StageResult {
    pub fn text(self) -> &'static str {
        match self {
            StageResult::Passed => "passed",
            StageResult::Failed => "failed",
            StageResult::NotTried => "not tried",
        }
    }
}
