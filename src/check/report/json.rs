//! The report, for scripts.

use super::explain;
use super::locate::locate;
use crate::check::decide::compare::lines;
use crate::check::decide::findings::Fault;
use crate::check::decide::judge::Failure;
use crate::check::{Checked, Feature, Stage};
use crate::text::json::{list, object, or_null, string};

pub fn text(checked: &Checked) -> String {
    let (findings, last) = (&checked.findings, checked.last);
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
        ("faults", list(findings.faults.iter().map(|fault| fault_object(fault, checked)))),
        ("notes", list(explain::notes(checked).iter().map(string))),
        ("stages", by_stage(&|stage| string(findings.result(stage).text()))),
        ("program", string(checked.words[0].as_encoded_bytes())),
        ("reached", or_null(findings.reached().map(|stage| string(stage.to_string())))),
        ("counts", by_stage(&counts)),
        ("blocked_by", by_stage(&|stage| or_null(blocker(stage)))),
    ])
}

fn fault_object(fault: &Fault, checked: &Checked) -> String {
    let location = locate(fault, checked);
    let mut problem = explain::sentences(fault);
    problem.extend(location.as_ref().map(|it| it.sentence.clone()));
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
        ("problem", string(problem.join(" "))),
        ("stderr", string(explain::stderr(fault, checked))),
        ("reproduce", string(explain::reproduction(fault, checked))),
        ("file", or_null(location.as_ref().map(|it| string(&*it.place.file)))),
        ("line", or_null(location.as_ref().map(|it| it.place.line))),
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
