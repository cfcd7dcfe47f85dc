//! Mistakes that only C can make are also one fault, at the first stage whose rules they break.

use super::{WINS_ANYWHERE, assert_says, check_edited};
use crate::support::baseline::Edit;
use crate::support::json::{fields, of_stage};

/// Gives the JSON. No stage before the first fault's may be in doubt.
#[track_caller]
fn assert_faults(edits: &[Edit], last: &str, stages: &[&str]) -> String {
    let json = check_edited(edits, &["--json", "--stage", last], 1);
    assert_eq!(fields(&json, "stage"), stages, "{:#?}", fields(&json, "problem"));
    let verdicts = json.split_once("\"stages\": ").unwrap().1;
    assert!(!verdicts.split_once("failed").unwrap().0.contains("not tried"), "{verdicts}");
    json
}

#[test]
fn looking_for_an_ending_after_every_command_is_a_fault_of_the_endings() {
    let edits = [
        ("            continue;\n", ""),
        (
            "print_board(game);\n        if (at_lander",
            "if (result != UNKNOWN) print_board(game); if (at_lander",
        ),
        WINS_ANYWHERE,
        ("result != REFUSED && game->oxygen", "game->oxygen"),
    ];
    assert_faults(&edits, "4.2", &["3.1"]);
}

#[test]
fn a_bounds_helper_that_is_one_out_is_one_fault() {
    let one_out = (
        "p.row < BOARD_LEN && p.col >= 0 && p.col <",
        "p.row <= BOARD_LEN && p.col >= 0 && p.col <=",
    );
    assert_faults(&[one_out], "4.2", &["1.1"]);
}

#[test]
fn a_scanf_that_swallows_the_numbers_after_q_is_one_fault() {
    let edits = [
        (
            "read_char(&command) && command != 'q'",
            r#"scanf(" %c %d %d", &command, &first.row, &first.col) > 0 && command != 'q'"#,
        ),
        ("'c' && read_row_col(&first)", "'c'"),
        ("'r' && read_row_col(&first)", "'r'"),
        ("'R' && read_row_col(&first)", "'R'"),
    ];
    assert_faults(&edits, "4.2", &["2.1"]);
}

#[test]
fn text_from_another_process_is_stray_text() {
    let clears = (
        "    print_rule();\n    print_title();",
        r#"system("echo clear"); print_rule(); print_title();"#,
    );
    let json = assert_faults(&[clears], "2.2", &["1.1"]);
    assert_says(fields(&json, "problem")[0], "extra");
    assert!(!json.contains("uninitialised"), "{json}");
    assert_eq!(of_stage(&json, "stages", "2.2"), "passed");
}
