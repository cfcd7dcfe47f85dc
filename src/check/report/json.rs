//! The report as JSON, for scripts. `docs/marking.md` describes its fields.

use super::named_line::named_line;
use super::{explain, notes, quote, reproduce};
use crate::check::decide::compare::lines;
use crate::check::decide::failure::Failure;
use crate::check::{Checked, Feature, Stage, why};
use crate::text::json::{list, object, or_null, string};

pub fn text(checked: &Checked) -> String {
    let findings = &checked.findings;
    let last = checked.options.stage;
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
        ("faults", list((0..findings.faults.len()).map(|index| fault_object(index, checked)))),
        ("notes", list(notes::all(checked).iter().map(string))),
        ("stages", by_stage(&|stage| string(findings.result(stage).text()))),
        ("program", string(checked.words[0].as_encoded_bytes())),
        ("reached", or_null(findings.reached().map(|stage| string(stage.to_string())))),
        ("counts", by_stage(&counts)),
        ("blocked_by", by_stage(&|stage| or_null(blocker(stage)))),
    ])
}

fn fault_object(index: usize, checked: &Checked) -> String {
    let fault = &checked.findings.faults[index];
    let line = named_line(index, checked);
    let mut problem = Vec::from_iter(explain::first_of_all(checked).map(String::from));
    problem.extend(explain::sentences(fault));
    problem.extend(line.as_ref().map(|line| line.sentence.clone()));
    let failure = &fault.failure;
    let (expected, actual) = passages(failure);
    object([
        ("stage", string(fault.stage.to_string())),
        ("rule", string(why::rule(fault).map_or("", Feature::text))),
        ("input", string(&failure.trial.trace.input)),
        ("turn", failure.at().turn.to_string()),
        ("expected", string(expected)),
        ("actual", string(actual)),
        ("problem", string(problem.join(" "))),
        ("stderr", string(explain::stderr(fault, checked))),
        ("reproduce", string(reproduce::command(fault, checked))),
        ("file", or_null(line.as_ref().map(|line| string(&*line.place.file)))),
        ("line", or_null(line.as_ref().map(|line| line.place.line))),
        ("id", string(fault.culprit.id())),
        ("hint", or_null(explain::hint(index, checked).map(string))),
        ("unwritten", fault.unwritten.to_string()),
        ("look_at", quote::json(checked.hint(index), checked)),
        ("why", list(why::reasons(fault).iter().map(string))),
    ])
}

/// All that the failing step should print, and as many lines of what the program printed there.
/// If the output is right as far as it goes, they say how the program should end and how it did.
fn passages(failure: &Failure) -> (Vec<u8>, Vec<u8>) {
    let Some(difference) = failure.difference.as_ref().filter(|_| !failure.is_cut_off()) else {
        let ending = explain::about_ending(failure.run.ending).unwrap_or_default();
        return ("Your program ends normally.".into(), ending.into());
    };
    let step = failure.at();
    let right_output = &failure.trial.trace.output;
    let stdout = &failure.run.stdout;
    let lines_left = lines(&right_output[difference.expected.start..step.end]).count();
    let mut actual = stdout[difference.step_began..difference.actual].to_vec();
    for line in lines(&stdout[difference.actual..]).take(lines_left.max(1)) {
        actual.extend(line);
    }
    (right_output[step.start..step.end].to_vec(), actual)
}
