//! The report, for scripts.

use std::ffi::OsString;

use super::explain;
use crate::check::decide::compare::lines;
use crate::check::decide::findings::{Fault, Findings};
use crate::check::decide::judge::Failure;
use crate::check::{Feature, Stage};
use crate::text::json::{list, object, or_null, string};

pub fn text(findings: &Findings, last: Stage, command: &[OsString]) -> String {
    let by_stage = |value: &dyn Fn(Stage) -> String| {
        object(last.so_far().map(|stage| (stage.to_string(), value(stage))))
    };
    let counts = |stage| {
        let tally = findings.tally(stage);
        object([("passed", tally.passed.to_string()), ("tried", tally.tried.to_string())])
    };
    let blocker =
        |stage| findings.blocked_by(stage).map(|fault| string(findings.faults[fault].culprit.id()));
    object([
        ("passed", findings.faults.is_empty().to_string()),
        ("faults", list(findings.faults.iter().map(|fault| fault_object(fault, command)))),
        ("notes", list(findings.notes.iter().map(|note| string(note.text())))),
        ("stages", by_stage(&|stage| string(findings.result(stage).text()))),
        ("program", string(command[0].as_encoded_bytes())),
        ("reached", or_null(findings.reached().map(|stage| string(stage.to_string())))),
        ("counts", by_stage(&counts)),
        ("blocked_by", by_stage(&|stage| or_null(blocker(stage)))),
    ])
}

fn fault_object(fault: &Fault, command: &[OsString]) -> String {
    let failure = &fault.failure;
    let rules: Vec<_> = fault.rules().into_iter().map(Feature::text).collect();
    let [expected, actual] = passages(failure);
    object([
        ("stage", string(fault.stage.to_string())),
        ("rule", string(rules.join(" "))),
        ("input", string(&failure.trial.trace.input)),
        ("turn", failure.at().turn.to_string()),
        ("expected", string(expected)),
        ("actual", string(actual)),
        ("problem", string(explain::sentences(fault).join(" "))),
        ("stderr", string(&failure.run.stderr)),
        ("reproduce", string(explain::reproduction(fault, command))),
        ("id", string(fault.culprit.id())),
        ("hint", or_null(explain::hint(fault).map(string))),
    ])
}

/// All that the step should print and what stands there instead, or else how the program ends.
fn passages(failure: &Failure) -> [Vec<u8>; 2] {
    let Some(difference) = failure.difference.as_ref().filter(|_| !failure.is_cut_off()) else {
        let ending = explain::about_ending(failure.run.ending).unwrap_or_default();
        return ["Your program ends with exit status 0.".into(), ending.into()];
    };
    let expected = &failure.trial.trace.output[failure.at().start..failure.at().end];
    let (before, rest) = failure.run.stdout[difference.step_began..]
        .split_at(difference.actual - difference.step_began);
    let count =
        lines(&failure.trial.trace.output[difference.expected.start..failure.at().end]).count();
    [
        expected.to_vec(),
        before.iter().chain(lines(rest).take(count.max(1)).flatten()).copied().collect(),
    ]
}
