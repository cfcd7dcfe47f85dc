//! The report, for scripts.

use std::ffi::OsString;

use super::explain;
use super::findings::{Fault, Findings, StageResult};
use super::rules::Rule;
use super::stage::Stage;

pub fn text(findings: &Findings, last: Stage, command: &[OsString]) -> String {
    let (mut faults, mut notes, mut stages): (Vec<String>, Vec<String>, Vec<String>) =
        Default::default();
    for fault in &findings.faults {
        faults.push(fault_object(fault, command));
    }
    for note in &findings.notes {
        notes.push(string(note.text()));
    }
    for (stage, _) in last.so_far() {
        let result = match findings.result(stage) {
            StageResult::Passed => "passed",
            StageResult::Failed | StageResult::FailedByAnother => "failed",
            StageResult::NotTried => "not tried",
        };
        stages.push(format!("\"{stage}\": \"{result}\""));
    }
    format!(
        "{{\"passed\": {}, \"faults\": [{}], \"notes\": [{}], \"stages\": {{{}}}}}\n",
        faults.is_empty(),
        faults.join(", "),
        notes.join(", "),
        stages.join(", ")
    )
}

fn fault_object(fault: &Fault, command: &[OsString]) -> String {
    let failure = &fault.failure;
    let rules: Vec<&str> =
        [failure.rule()].into_iter().chain(fault.other_rule()).map(Rule::text).collect();
    let (expected, actual) = match &failure.difference {
        Some(difference) => difference.passages.clone(),
        None => (
            "Your program ends with exit status 0.".into(),
            explain::about_ending(failure.run.ending).unwrap_or_default().into(),
        ),
    };
    let fields = [
        format!("\"stage\": \"{}\"", failure.stage()),
        format!("\"rule\": {}", string(rules.join(" "))),
        format!("\"input\": {}", string(&failure.trace.input)),
        format!("\"turn\": {}", failure.at().turn),
        format!("\"expected\": {}", string(expected)),
        format!("\"actual\": {}", string(actual)),
        format!("\"problem\": {}", string(explain::sentences(fault).join(" "))),
        format!("\"stderr\": {}", string(&failure.run.stderr)),
        format!("\"reproduce\": {}", string(explain::reproduction(fault, command))),
    ];
    format!("{{{}}}", fields.join(", "))
}

/// All in printable ASCII, so it is safe on a terminal too.
fn string(bytes: impl AsRef<[u8]>) -> String {
    let mut json = "\"".to_owned();
    for unit in String::from_utf8_lossy(bytes.as_ref()).encode_utf16() {
        match u8::try_from(unit) {
            Ok(b'\n') => json += r"\n",
            Ok(byte @ (b'"' | b'\\')) => json.extend(['\\', byte.into()]),
            Ok(byte @ b' '..=b'~') => json.push(byte.into()),
            _ => json += &format!("\\u{unit:04x}"),
        }
    }
    json + "\""
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_bytes_make_a_valid_string() {
        assert_eq!(
            super::string(b"\"\\\n\x1b\xff\xf0\x9f\x8c\x95"),
            r#""\"\\\n\u001b\ufffd\ud83c\udf15""#
        );
    }
}
