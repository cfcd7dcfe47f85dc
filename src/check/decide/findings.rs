//! What a check has found.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::time::Duration;

use super::compare::Allowance;
use super::failure::Failure;
use super::symptom::Symptom;
use crate::check::{Feature, Features, Note, PlacementsEnd, Stage};

pub struct Fault {
    /// On the smallest input that was found.
    pub failure: Failure,
    pub stage: Stage,
    /// The feature that names it.
    pub culprit: Feature,
    /// Later games avoid each of these.
    pub suspects: Vec<Features>,
    /// Set for a text fault: later games tolerate it instead of avoiding it.
    pub allowance: Option<Allowance>,
    /// The same input gave different output on another run.
    pub unstable: bool,
    /// Set if the input is this file as it stands.
    pub file: Option<OsString>,
    /// It shows only that its stage has not been started.
    pub unwritten: bool,
}

impl Fault {
    /// Whether the plain build may show nothing wrong.
    pub fn needs_watched_build(&self) -> bool {
        self.unstable || self.failure.run.memory_error.is_some()
    }

    /// A later failure is the same fault if it is in the same family of rules, or if it has the
    /// same symptom and either a related rule or a symptom that is distinctive.
    ///
    /// No test from outside can be sure of this, so where it is likely we report only the first.
    fn is_same_as(&self, later: &Fault) -> bool {
        if self.unstable && later.unstable {
            return true; // the symptom is a matter of chance
        }
        if self.allowance.is_some() || later.allowance.is_some() {
            return false; // a text fault is tolerated, so it cannot be what failed again
        }
        let is_in_same_stage = self.culprit.stage() == later.culprit.stage();
        if is_in_same_stage && self.culprit.family() == later.culprit.family() {
            return true;
        }
        let mut needed = later.failure.so_far();
        needed.add(Feature::EndOfInput); // every input ends, even if it fails before that
        let is_related =
            is_in_same_stage || needed.has(self.culprit) || needed.has(self.culprit.rule());
        let symptom = Symptom::of(&self.failure);
        symptom == Symptom::of(&later.failure) && (is_related || symptom.is_distinctive())
    }

    pub fn is_brought_on_by(&self, features: Features) -> bool {
        self.suspects.iter().any(|&suspect| features.covers(suspect))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub tried: usize,
    pub passed: usize,
    /// What the stage is about has been seen to work, and no game of it is left failing.
    pub is_judged: bool,
    /// For each fault, by its place in the list, how many of this stage's games had to avoid it.
    pub avoided_faults: BTreeMap<usize, usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StageResult {
    Passed,
    Failed,
    NotTried,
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

#[derive(Default)]
pub struct Findings {
    /// Earliest stage first.
    pub faults: Vec<Fault>,
    pub notes: BTreeSet<Note>,
    /// For a note about an open choice, an input that shows it.
    pub examples: BTreeMap<Note, String>,
    pub tallies: BTreeMap<Stage, Tally>,
    /// The stages that have not been started. Their `result` is still failed or not tried.
    pub unwritten: BTreeSet<Stage>,
    /// It took nothing from stdin, so it cannot be said to follow or to break any rule.
    pub reads_nothing: bool,
    pub placements_end: PlacementsEnd,
    /// How long one run may take.
    pub timeout: Duration,
    /// The limit for a first try. A hang is a fault only once it has had the whole timeout.
    pub patience: Duration,
}

impl Findings {
    /// Returns false if it is a known fault again. Later games then avoid its suspects too.
    pub fn add(&mut self, fault: Fault) -> bool {
        if let Some(known) = self.faults.iter_mut().find(|known| known.is_same_as(&fault)) {
            known.suspects.extend(fault.suspects);
            return false;
        }
        self.faults.push(fault);
        true
    }

    /// Marks the faults that these stages explain. A stage's games can also find a fault in an
    /// earlier stage that is written. That one must be explained, so its stage counts as failed.
    pub fn set_unwritten(&mut self, mut stages: BTreeSet<Stage>) {
        for fault in &mut self.faults {
            let needed = fault.failure.so_far().stage();
            fault.unwritten = stages.contains(&needed) && stages.contains(&fault.stage);
        }
        for fault in self.faults.iter().filter(|fault| !fault.unwritten) {
            stages.remove(&fault.stage);
        }
        self.unwritten = stages;
    }

    /// The indexes of the faults that get a number and an explanation. The rest only show that a
    /// stage is not written yet.
    pub fn explained_faults(&self) -> Vec<usize> {
        (0..self.faults.len()).filter(|&index| !self.faults[index].unwritten).collect()
    }

    /// Whether the program hangs in any of its faults.
    pub fn has_hang(&self) -> bool {
        self.faults.iter().any(|fault| fault.failure.run.has_hung())
    }

    /// `input` shows the note. It is kept as an example if that is about an open choice.
    pub fn add_note(&mut self, note: Note, input: &str) {
        self.notes.insert(note);
        if note.is_open_rule() {
            keep_shortest(&mut self.examples, note, input);
        }
    }

    /// Whether a game with these features may bring on a known fault.
    pub fn must_avoid(&self, features: Features) -> bool {
        self.faults.iter().any(|fault| fault.is_brought_on_by(features))
    }

    /// By their places in the list.
    pub fn faults_brought_on_by(&self, features: Features) -> Vec<usize> {
        (0..self.faults.len())
            .filter(|&index| self.faults[index].is_brought_on_by(features))
            .collect()
    }

    pub fn tally(&self, stage: Stage) -> Tally {
        self.tallies.get(&stage).cloned().unwrap_or_default()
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

    /// For a stage that could not be judged, the fault that was in the way of most of its games.
    /// It is given by its place in the list.
    pub fn blocked_by(&self, stage: Stage) -> Option<usize> {
        if self.result(stage) != StageResult::NotTried {
            return None;
        }
        let avoided = self.tally(stage).avoided_faults;
        avoided.into_iter().min_by_key(|&(_, games)| Reverse(games)).map(|(fault, _)| fault)
    }

    /// The last stage that passed, as did all before it.
    pub fn reached(&self) -> Option<Stage> {
        Stage::Portals
            .so_far()
            .take_while(|&stage| self.result(stage) == StageResult::Passed)
            .last()
    }
}

pub fn keep_shortest(examples: &mut BTreeMap<Note, String>, note: Note, input: &str) {
    if examples.get(&note).is_none_or(|known| input.len() < known.len()) {
        examples.insert(note, input.to_owned());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Feature::*;

    const WRONG_OXYGEN: &str = "7.00 / 10.00";
    const SWAPPED: &str = "10.00 / 9.00";

    /// A fault that prints `shown` for the oxygen and the tank, after one command that costs 1.
    fn fault(culprit: Feature, command: &str, shown: &str) -> Fault {
        let input = format!("0 0 q 1 10 6 6\n{command}\n");
        Fault {
            failure: Failure::example(&input, "9.00 / 10.00", shown),
            stage: culprit.stage(),
            culprit,
            suspects: Vec::new(),
            allowance: None,
            unstable: false,
            file: None,
            unwritten: false,
        }
    }

    #[test]
    fn one_family_of_rules_is_one_fault_whatever_the_symptom() {
        assert!(fault(Up, "w", WRONG_OXYGEN).is_same_as(&fault(Left, "a", SWAPPED)));
    }

    #[test]
    fn one_symptom_is_one_fault_if_the_rules_are_related() {
        let dig = fault(Dig, "h d", WRONG_OXYGEN);
        assert!(fault(Jump, "w", WRONG_OXYGEN).is_same_as(&dig));
        assert!(fault(Tank, "w", WRONG_OXYGEN).is_same_as(&dig));
        assert!(fault(EndOfInput, "w", WRONG_OXYGEN).is_same_as(&dig));
        assert!(!fault(Move, "w", WRONG_OXYGEN).is_same_as(&dig));
        assert!(!fault(Tank, "w", SWAPPED).is_same_as(&dig));
    }

    #[test]
    fn a_distinctive_symptom_is_one_fault_whatever_the_rules() {
        assert!(fault(Move, "w", SWAPPED).is_same_as(&fault(Dig, "h d", SWAPPED)));
    }
}
