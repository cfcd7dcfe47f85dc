//! Checks one submission, and keeps only what the table, the report and the summary need.

use std::collections::BTreeSet;
use std::path::{self, Path};

use super::listing::shown;
use super::program;
use super::score::{self, Scheme, Score};
use super::work::{Submission, Work};
use crate::check::decide::findings::{Fault, StageResult};
use crate::check::report::locate::locate;
use crate::check::report::{explain, json, text};
use crate::check::{Checked, Checker, Feature, Outcome, Stage};
use crate::error::Result;
use crate::text::escape;

const DOES_NOT_COMPILE: &str = "does not compile";

pub struct Mark {
    pub grade: std::result::Result<Grade, Problem>,
    /// For the student.
    pub report: String,
    /// What `check --json` prints, if it was checked.
    pub json: Option<String>,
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
        if let Work::Problem(text) = work {
            // Such as "ambiguous: a.c or b.c".
            let kind = text.split(':').next().unwrap_or(text);
            return Ok(Mark::unchecked(text, kind, None));
        }
        Ok(match program::check(path, work, checker) {
            Ok(Outcome::Checked(checked)) => Mark::checked(&checked, scheme, checker.cores())?,
            Ok(Outcome::DoesNotCompile(message)) => {
                Mark::unchecked(DOES_NOT_COMPILE, DOES_NOT_COMPILE, Some(message))
            }
            Ok(Outcome::MachineFailed(error)) => return Err(error),
            Err(error) => {
                // An error names its place first, and its cause last.
                let text = without_folder(&error.to_string(), path);
                Mark::unchecked(&text, text.rsplit(": ").next().unwrap_or(&text), None)
            }
        })
    }

    fn checked(checked: &Checked, scheme: Option<&Scheme>, cores: usize) -> Result<Mark> {
        let mut grade = grade(checked);
        let mut report = text::text(checked, true);
        if let Some(scheme) = scheme {
            let score = scheme.score(checked, cores)?;
            report = report + "\n" + &score::report::text(&score, scheme, checked);
            grade.lost_games = Some(score::report::lost_games_json(&score, scheme, checked));
            grade.score = Some(score);
        }
        Ok(Mark { grade: Ok(grade), report, json: Some(json::text(checked)) })
    }

    fn unchecked(text: &str, kind: &str, compiler_message: Option<String>) -> Mark {
        let mut report = format!("Your submission could not be checked: {text}.\n");
        if let Some(message) = &compiler_message {
            report = report + "\n" + message;
        }
        let problem = Problem { text: text.to_owned(), kind: kind.to_owned(), compiler_message };
        Mark { grade: Err(problem), report, json: None }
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
        _ => explain::sentences(fault, checked).join(" "),
    };
    format!("{} {}: {what}", fault.stage, fault.culprit.id())
}
