//! The forms of the report.

use super::{FORGETS_LANDER, FREE_MOVES, WINS_ANYWHERE, assert_says, check_edited};
use crate::support::Scratch;
use crate::support::json::fields;

#[test]
fn all_shows_later_faults_in_full() {
    let report = check_edited(&[WINS_ANYWHERE, FORGETS_LANDER], &["--stage=3.2", "--all"], 1);
    assert_says(&report, "Fault 2 of 2: stage 3.2");
    assert_eq!(report.matches("To see it yourself").count(), 2);
}

#[test]
fn json_is_one_line_that_names_the_program_and_the_rule() {
    let json = check_edited(&[FREE_MOVES], &["--json", "--stage=2.2"], 1);
    assert!(json.starts_with("{\"passed\": false, \"faults\": [{\"stage\": "), "{json}");
    assert_eq!(json.lines().count(), 1);
    for (name, value) in [("program", "./student"), ("id", "move"), ("reached", "2.1")] {
        assert_eq!(fields(&json, name), [value]);
    }
    assert_says(&json, r#""look_at": []"#);
}

#[test]
fn both_forms_say_why_the_right_output_is_right() {
    let keeps_typed_lander = [
        ("    game->lander = p;\n", ""),
        (
            "    if (!in_world(p)) {\n        p = ",
            "    game->lander = p;\n    if (!in_world(p)) {\n        p = ",
        ),
    ];
    let scratch = Scratch::new();
    let input = scratch.write("game.txt", "4 11\nq\n9\n9\n4 6\na\n");
    assert_says(
        &check_edited(&keeps_typed_lander, &["--input", &input], 1),
        r#"What should happen: "4 11" (input line 1) is off the board, so the lander goes to 4 4. After "a"
        (turn 1), the player at 4 5 is beside the lander at 4 4, so the tank is refilled to 9.00.
        The rule:"#,
    );
    let json = check_edited(&keeps_typed_lander, &["--input", &input, "--json"], 1);
    assert_says(&json, r#""why": ["\"4 11\" (input line 1) is off the board"#);
}
