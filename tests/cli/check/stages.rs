//! Each stage is judged by its own rules alone, and one that has not been started is no fault.

use super::{assert_says, check, check_edited};
use crate::support::baseline::{ENDS_AT_Q, at_stage, half_built};

const STAGES: [&str; 11] =
    ["1.1", "1.2", "1.3", "2.1", "2.2", "2.3", "2.4", "3.1", "3.2", "4.1", "4.2"];

fn unwritten_stages(report: &str) -> Vec<&str> {
    let lines = report.lines().filter(|line| line.ends_with(" not written yet"));
    let mut stages = Vec::new();
    for line in lines.map(str::trim) {
        let first = &line[..3];
        let last = line[3..].strip_prefix(" to ").map_or(first, |rest| &rest[..3]);
        stages.extend(STAGES.into_iter().filter(|stage| (first..=last).contains(stage)));
    }
    stages
}

#[test]
fn a_half_built_program_passes_its_stage_and_is_told_what_to_write_next() {
    for (index, (stage, edits)) in half_built().iter().enumerate() {
        let report = check_edited(edits, &["--stage", stage], 0);
        assert!(!report.contains("Note"), "{report}");

        let later = &STAGES[index + 1..];
        let next = later[0];
        let report = check_edited(edits, &["--all"], 1);
        let headline = format!("Right up to stage {stage}. Next: {next}");
        assert!(report.starts_with(&headline), "{report}");
        assert_eq!(unwritten_stages(&report), later, "{report}");
        assert_says(&report, &format!("Next to write: stage {next}"));
        assert_says(&report, "Not finished:");
        assert!(!report.contains("Fault") && report.lines().count() <= 35, "{report}");
    }
}

#[test]
fn a_program_that_does_nothing_is_told_to_write_the_first_stage() {
    let report = check(&["true"], 1);
    assert!(report.starts_with("No stage is right yet. Next: 1.1"), "{report}");
    assert_says(&report, "Next to write: stage 1.1");
}

#[test]
fn a_program_that_only_complains_has_its_complaint_shown() {
    let script = "echo 'cannot open game.py' >&2; exit 2";
    let report = check(&["--stage=1.1", "--games=0", "sh", "-c", script], 1);
    assert_says(&report, "Your program wrote to stderr: | cannot open game.py");
}

#[test]
fn a_stage_1_program_is_judged_without_filler() {
    // It takes any letter but c for a rock, so it would misread the rest of a set-up.
    let mut edits = at_stage("1.2");
    edits.push((
        "command == 'r' && read_row_col",
        "(command == 'r' || command == 'q') && read_row_col",
    ));
    check_edited(&edits, &["--stage=1.2"], 0);
    check_edited(ENDS_AT_Q, &["--stage=1.3"], 0);
}

#[test]
fn placements_that_end_only_at_q_are_a_note() {
    let edits = [("read_char(&command) && command != 'q'", "read_char(&command), command != 'q'")];
    for stage in ["1.3", "2.2"] {
        let report = check_edited(&edits, &["--stage", stage], 0);
        assert_says(&report, "your placements end at q, but no longer with the input");
    }
}

#[test]
fn no_turn_before_the_endings_has_the_target_met_or_the_tank_empty() {
    let guard = "if (game->oxygen <= 0 || game->lander_cheese >= game->target_cheese) abort();";
    let before_the_command = format!("{guard} if (is_direction(command)) {{");
    let round_the_refill =
        format!("{guard} bool at_lander = result == DONE && visit_lander(game); {guard}");
    let edits = [
        ("if (is_direction(command)) {", before_the_command.as_str()),
        ("bool at_lander = result == DONE && visit_lander(game);", &round_the_refill),
    ];
    check_edited(&edits, &["--stage=2.4", "--games=1000", "--seed=5"], 0);
    check_edited(&edits, &["--stage=3.1"], 1);
}
