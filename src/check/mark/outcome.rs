//! Checks one submission, and keeps only what the table, the report and the summary need.

use std::path::{self, Path};

use super::program;
use super::submissions::Submission;
use super::work::{Work, shown};
use crate::check::decide::findings::{Fault, StageResult};
use crate::check::report::locate::locate;
use crate::check::report::{explain, json, text};
use crate::check::{Checked, Checker, Feature, Outcome, Stage};
use crate::error::Result;
use crate::text::escape;
use crate::text::json::{object, or_null, string};

pub struct Mark {
    /// The result, or the problem that kept the submission from being checked.
    pub grade: std::result::Result<Grade, String>,
    /// For the student.
    pub report: String,
    pub json: String,
}

pub struct Grade {
    /// One for each stage that was checked, in order.
    pub stages: Vec<StageResult>,
    pub reached: Option<Stage>,
    pub faults: Vec<BrokenRule>,
    /// Described on one line, for the table.
    pub first_fault: Option<String>,
    /// What the check had to do without, if it was weaker than usual.
    pub weakness: Option<String>,
}

pub struct BrokenRule {
    pub rule: Feature,
    /// An input that shows the fault.
    pub input: String,
}

impl Mark {
    /// Fails only for the machine's sake. A submission's own problem goes into its mark.
    pub fn of(submission: &Submission, checker: &Checker) -> Result<Mark> {
        let Submission { path, name, work, .. } = submission;
        if let Work::Problem(problem) = work {
            return Ok(Mark::unchecked(name, problem, None));
        }
        Ok(match program::check(path, work, checker) {
            Ok(Outcome::Checked(checked)) => Mark {
                grade: Ok(grade(&checked)),
                report: text::text(&checked, true),
                json: json_object(name, None, None, Some(json::text(&checked))),
            },
            Ok(Outcome::DoesNotCompile(message)) => {
                Mark::unchecked(name, "does not compile", Some(&message))
            }
            Ok(Outcome::MachineFailed(error)) => return Err(error),
            Err(error) => Mark::unchecked(name, &without_folder(&error.to_string(), path), None),
        })
    }

    fn unchecked(name: &str, problem: &str, compiler: Option<&str>) -> Mark {
        let message = compiler.map(|message| format!("\n{message}")).unwrap_or_default();
        Mark {
            grade: Err(problem.to_owned()),
            report: format!("Your submission could not be checked: {problem}.\n{message}"),
            json: json_object(name, Some(problem), compiler, None),
        }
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
    };
    Grade {
        stages: checked.last.so_far().map(|stage| findings.result(stage)).collect(),
        reached: findings.reached(),
        faults: findings.faults.iter().map(example).collect(),
        first_fault: findings.faults.first().map(|fault| on_one_line(fault, checked)),
        weakness: weakness(checked),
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

fn json_object(
    name: &str,
    problem: Option<&str>,
    compiler: Option<&str>,
    result: Option<String>,
) -> String {
    object([
        ("submission", string(name)),
        ("problem", or_null(problem.map(string))),
        ("compiler_message", or_null(compiler.map(string))),
        ("result", or_null(result)),
    ])
}
