//! A stage that has not been started is not a fault to explain.

use super::{FORGETS_LANDER, assert_says, check, check_edited};
use crate::support::baseline::at_stage;
use crate::support::json::of_stage;

fn unwritten_stages(report: &str) -> String {
    let lines = report.lines().filter(|line| line.ends_with(" not written yet"));
    lines.map(|line| &line.trim()[..3]).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_half_built_program_is_told_what_to_write_next() {
    for (done, unwritten) in [
        ("1.1", "1.2 1.3 2.1 2.2 2.3 2.4 3.1 3.2 4.1 4.2"),
        ("1.3", "2.1 2.2 2.3 2.4 3.1 3.2 4.1 4.2"),
        ("2.1", "2.2 2.3 2.4 3.1 3.2 4.1 4.2"),
        ("2.2", "2.3 2.4 3.1 3.2 4.1 4.2"),
        ("2.3", "2.4 3.1 3.2 4.1 4.2"),
        ("2.4", "3.1 3.2 4.1 4.2"),
        ("3.2", "4.1 4.2"),
    ] {
        let report = check_edited(&at_stage(done), &["--all"], 1);
        assert_eq!(unwritten_stages(&report), unwritten, "{report}");
        assert_says(&report, &format!("Next to write: stage {}", &unwritten[..3]));
        assert_says(&report, "Not finished:");
        assert!(!report.contains("Fault") && report.lines().count() <= 35, "{report}");
    }
    assert_says(&check(&["true"], 1), "Next to write: stage 1.1");
}

#[test]
fn a_stage_that_is_begun_is_explained() {
    for (edit, stage) in [
        (FORGETS_LANDER, "3.2"),
        (("result == DONE && visit_lander(game)", "0"), "2.3"),
        (("        game->player_cheese++;\n", ""), "2.4"),
        (("command == 'j'", "0"), "4.1"),
        ((" || command == 'q') {", ") {"), "3.1"),
        (("command == 'R' && read_row_col(&first)", "0"), "1.3"),
    ] {
        let report = check_edited(&[edit], &["--stage", stage], 1);
        assert_says(&report, &format!("Fault 1 of 1: stage {stage}"));
        assert_eq!(unwritten_stages(&report), "");
    }
}

#[test]
fn other_faults_are_numbered_without_it_and_json_keeps_its_values() {
    let edits = [("command == 'm'", "0"), (r"\\O/", r"\\0/"), ("recognised", "recognized")];
    let report = check_edited(&edits, &[], 1);
    assert_eq!(unwritten_stages(&report), "3.2");
    assert_says(&report, "Fault 2: stage 4.1");
    assert_says(&report, "Failed: 2 faults");

    let json = check_edited(&edits, &["--json"], 1);
    assert_eq!(of_stage(&json, "stages", "3.2"), "failed");
    let flags = json.split("\"unwritten\": ").skip(1).map(|rest| rest.starts_with("true"));
    assert_eq!(Vec::from_iter(flags), [false, true, false]);
}

#[test]
fn a_program_that_only_complains_has_its_complaint_shown() {
    let script = "echo 'cannot open game.py' >&2; exit 2";
    let report = super::check(&["--stage=1.1", "--games=0", "sh", "-c", script], 1);
    assert_says(&report, "Your program wrote to stderr: | cannot open game.py");
}
