//! Checks one submission, and keeps only what the table, the report and the summary need.

use std::collections::BTreeSet;
use std::path::{self, Path};

use super::inventory::Inventory;
use super::listing::shown;
use super::missing::{NO_C_FILE, no_c_file};
use super::program::{self, Attempt};
use super::score::{self, Scheme, Score};
use super::submission::{Submission, Work};
use crate::check::decide::findings::{Fault, StageResult};
use crate::check::report::locate::locate;
use crate::check::report::{explain, json, text};
use crate::check::{Checked, Checker, Feature, Outcome, Stage};
use crate::error::{Error, Result};
use crate::text::escape;

const UNREADABLE: &str = "cannot read the folder";
const DOES_NOT_COMPILE: &str = "does not compile";

pub struct Mark {
    pub grade: std::result::Result<Grade, Problem>,
    /// For the student.
    pub report: String,
    /// What `check --json` prints, if it was checked.
    pub json: Option<String>,
    pub inventory: Inventory,
}

pub struct Grade {
    /// One for each stage that was checked, in order.
    pub stages: Vec<StageResult>,
    pub reached: Option<Stage>,
    pub unwritten: BTreeSet<Stage>,
    pub faults: Vec<BrokenRule>,
    /// Described on one line, for the table.
    pub first_fault: Option<String>,
    /// What the check had to do without, if it was weaker than usual.
    pub weakness: Option<String>,
    /// `None` unless it was asked for.
    pub score: Option<Score>,
    /// The games that lost marks, as JSON.
    pub lost_games: Option<String>,
}

pub struct BrokenRule {
    pub rule: Feature,
    /// An input that shows the fault.
    pub input: String,
    /// It shows only that its stage has not been started.
    pub is_unwritten: bool,
}

/// What kept a submission from being checked.
pub struct Problem {
    pub text: String,
    /// The part of the text that is the same for everyone with this problem.
    pub kind: String,
    pub compiler_message: Option<String>,
}

impl Mark {
    /// Fails only for the machine's sake. A submission's own problem goes into its mark.
    pub fn of(submission: &Submission, checker: &Checker, scheme: Option<&Scheme>) -> Result<Mark> {
        let Submission { path, work, .. } = submission;
        let unchecked = |text: &str, kind: &str| {
            let problem = Problem { text: text.into(), kind: kind.into(), compiler_message: None };
            Mark::unchecked(problem, Inventory::of(submission, &[]))
        };
        let failed = |error: Error| {
            // An error names its place first, and its cause last.
            let text = without_folder(&error.to_string(), path);
            unchecked(&text, text.rsplit(": ").next().unwrap_or(&text))
        };
        let attempt = match work {
            Work::Source { main, others } => {
                program::check_source(submission, main, others, checker)
            }
            Work::Built => program::check_built(submission, checker),
            Work::Ambiguous(names) => {
                return Ok(unchecked(&format!("ambiguous: {names}"), "ambiguous"));
            }
            Work::NoCFile => return Ok(unchecked(&no_c_file(&submission.files), NO_C_FILE)),
            Work::Unreadable => return Ok(unchecked(UNREADABLE, UNREADABLE)),
        };
        let Attempt { outcome, used } = match attempt {
            Ok(attempt) => attempt,
            Err(error) => return Ok(failed(error)),
        };
        let inventory = Inventory::of(submission, &used);
        match outcome {
            Outcome::Checked(checked) => {
                Ok(Mark::checked(&checked, scheme, checker.cores(), inventory)
                    .unwrap_or_else(failed))
            }
            Outcome::DoesNotCompile(message) => {
                let text = DOES_NOT_COMPILE.to_owned();
                let problem = Problem { kind: text.clone(), text, compiler_message: Some(message) };
                Ok(Mark::unchecked(problem, inventory))
            }
            Outcome::MachineFailed(error) => Err(error),
        }
    }

    fn checked(
        checked: &Checked,
        scheme: Option<&Scheme>,
        cores: usize,
        inventory: Inventory,
    ) -> Result<Mark> {
        let mut grade = grade(checked);
        let mut report = text::text(checked, true);
        if let Some(scheme) = scheme {
            let score = scheme.score(checked, cores)?;
            report = report + "\n" + &score::report::text(&score, scheme, checked);
            grade.lost_games = Some(score::report::lost_games_json(&score, scheme, checked));
            grade.score = Some(score);
        }
        report += &inventory.text();
        Ok(Mark { grade: Ok(grade), report, json: Some(json::text(checked)), inventory })
    }

    fn unchecked(problem: Problem, inventory: Inventory) -> Mark {
        let mut report = format!("Your submission could not be checked: {}.\n", problem.text);
        if let Some(message) = &problem.compiler_message {
            report = report + "\n" + message;
        }
        report += &inventory.text();
        Mark { grade: Err(problem), report, json: None, inventory }
    }

    pub fn score(&self) -> Option<&Score> {
        self.grade.as_ref().ok()?.score.as_ref()
    }
}

/// Cuts the submission's path down to its name, as a student should not see the tutor's folders.
fn without_folder(message: &str, path: &Path) -> String {
    let name = shown(path.file_name().map_or(path, Path::new));
    let mut message = escape(message);
    if let Ok(absolute) = path::absolute(path) {
        message = message.replace(&shown(&absolute), &name);
    }
    message.replace(&shown(path), &name)
}

fn grade(checked: &Checked) -> Grade {
    let findings = &checked.findings;
    let example = |fault: &Fault| BrokenRule {
        rule: fault.culprit.rule(),
        input: fault.failure.trial.trace.input.clone(),
        is_unwritten: fault.unwritten,
    };
    Grade {
        stages: checked.last.so_far().map(|stage| findings.result(stage)).collect(),
        reached: findings.reached(),
        unwritten: findings.unwritten.clone(),
        faults: findings.faults.iter().map(example).collect(),
        first_fault: findings.faults.first().map(|fault| on_one_line(fault, checked)),
        weakness: weakness(checked),
        score: None,
        lost_games: None,
    }
}

fn weakness(checked: &Checked) -> Option<String> {
    let ways: Vec<_> = checked.findings.notes.iter().filter_map(|note| note.weakness()).collect();
    if ways.is_empty() { None } else { Some(format!("weaker check: {}", ways.join(" and "))) }
}

fn on_one_line(fault: &Fault, checked: &Checked) -> String {
    let what = match locate(fault, checked) {
        Some(location) if fault.failure.run.memory_error.is_some() => location.sentence,
        // What it printed would make the table differ from run to run.
        _ if fault.unstable => "The same input gave different output.".to_owned(),
        _ => explain::sentences(fault).join(" "),
    };
    format!("{} {}: {what}", fault.stage, fault.culprit.id())
}
