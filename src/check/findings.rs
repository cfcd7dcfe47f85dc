//! What a check has found so far, and whether a failure adds anything to it.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;

use super::judge::Failure;
use super::rules::{self, Note, Rule};
use super::stage::Stage;
use super::trace::Step;

pub struct Fault {
    pub failure: Failure,
    /// The same input gave different output on another run.
    pub unstable: bool,
    /// Set if the input is this file as it stands, because shrinking it is no use.
    pub file: Option<OsString>,
}

impl Fault {
    /// Only shrinking shows that another rule is needed, so a file as it stands has none.
    pub fn other_rule(&self) -> Option<Rule> {
        if self.file.is_some() { None } else { self.failure.other_rule() }
    }
}

#[derive(Clone, Copy)]
pub enum StageResult {
    Passed,
    Failed,
    /// Its cases fail, but the fault belongs to another stage.
    FailedByAnother,
    NotTried,
}

#[derive(Default)]
pub struct Findings {
    /// Earliest stage first.
    pub faults: Vec<Fault>,
    pub notes: BTreeSet<Note>,
    /// For each stage that was tried, whether all of its cases passed.
    pub stages: BTreeMap<Stage, bool>,
    pub cases_run: usize,
    pub stopped_early: bool,
}

impl Findings {
    pub fn result(&self, stage: Stage) -> StageResult {
        let is_its_own = |fault: &Fault| fault.failure.stage() == stage;
        match self.stages.get(&stage) {
            _ if self.faults.iter().any(is_its_own) => StageResult::Failed,
            Some(false) => StageResult::FailedByAnother,
            Some(true) => StageResult::Passed,
            None => StageResult::NotTried,
        }
    }

    /// With `heed_quakes`, a refill that goes wrong after a quake is told apart from a plain one.
    pub fn lack(&self, failure: &Failure, heed_quakes: bool) -> bool {
        !self.faults.iter().any(|fault| explains(&fault.failure, failure, heed_quakes))
    }
}

/// Whether a known fault would lead to this failure too.
fn explains(known: &Failure, failure: &Failure, heed_quakes: bool) -> bool {
    if failure.suspects.contains(&known.rule()) {
        let needs_quake = known.other_rule() == Some(Rule::Quake);
        let follows_quake =
            failure.has_quake() && rules::main_rule(failure.at().event) != Rule::Quake;
        let may_be_the_quake =
            heed_quakes && follows_quake && !known.has_quake() && failure.rule() == Rule::Refill;
        return (failure.has_quake() || !needs_quake) && !may_be_the_quake;
    }
    // Stray or missing text puts all that follows out of step.
    let derails = known.at().turn > 0
        && matches!(&known.difference, Some(found) if found.differing_boards().is_none());
    let calls_on_it = |step: &Step| rules::at_work(step.event).contains(&known.rule());
    derails && failure.steps_so_far().iter().any(calls_on_it)
}
