//! What a check has found.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::mem;

use super::compare::Allowance;
use super::judge::Failure;
use crate::check::run::marks::Place;
use crate::check::{Feature, Features, Note, Stage};

pub struct Fault {
    /// On the smallest input that was found.
    pub failure: Failure,
    pub stage: Stage,
    pub culprit: Feature,
    /// Later games avoid each of these.
    pub suspects: Vec<Features>,
    /// Set for a text fault: later games tolerate it instead of avoiding it.
    pub allowance: Option<Allowance>,
    /// The same input gave different output on another run.
    pub unstable: bool,
    /// Set if the input is this file as it stands.
    pub file: Option<OsString>,
}

impl Fault {
    pub fn is_stray_text(&self) -> bool {
        self.allowance == Some(Allowance::StrayText)
    }

    /// No test from outside can be sure of that. Where it is likely, we report only the first.
    pub fn may_be_the_cause_of(&self, later: &Fault) -> bool {
        let place = |it: &Fault| it.failure.run.memory_error.as_ref()?.place.clone();
        if place(self).is_some() && place(self) == place(later) {
            return true;
        }
        let look = |Fault { failure, .. }: &Fault| {
            let boards = failure
                .boards()
                .map(|boards| (boards.tiles.is_empty(), boards.figures.first().copied()));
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

    /// The rule that names it, then the others of that stage that its input needs.
    pub fn rules(&self) -> Vec<Feature> {
        let mut rules = vec![self.culprit.rule()];
        for feature in self.failure.so_far().iter().filter(|it| it.stage() == self.culprit.stage())
        {
            let is_suspect = self.suspects.iter().any(|suspect| suspect.has(feature));
            let is_in_play = feature.is_rule() && self.failure.at().turn > 0;
            if (is_suspect || is_in_play) && !rules.contains(&feature.rule()) {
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
    /// The first fault, by its place in the list, that this stage's games had to avoid.
    pub avoided_fault: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StageResult {
    Passed,
    Failed,
    NotTried,
}

impl StageResult {
    pub fn text(self) -> &'static str {
        ["passed", "failed", "not tried"][self as usize]
    }
}

#[derive(Default)]
pub struct Findings {
    /// Earliest stage first.
    pub faults: Vec<Fault>,
    pub notes: BTreeSet<Note>,
    pub tallies: BTreeMap<Stage, Tally>,
    /// It holds back output that a person at a terminal is waiting for.
    pub stalling_read: Option<Place>,
}

impl Findings {
    /// By its place in the list.
    pub fn fault_brought_on_by(&self, features: Features) -> Option<usize> {
        self.faults.iter().position(|fault| fault.suspects.iter().any(|&it| features.covers(it)))
    }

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
        self.tally(stage).avoided_fault.filter(|_| self.result(stage) == StageResult::NotTried)
    }

    /// The last stage that passed, as did all before it.
    pub fn reached(&self) -> Option<Stage> {
        Stage::Portals
            .so_far()
            .take_while(|&stage| self.result(stage) == StageResult::Passed)
            .last()
    }
}
