//! The paragraph that says why the right output is right.

use super::{assert_says, check_edited};
use crate::support::Scratch;
use crate::support::baseline::Edit;

const KEEPS_TYPED_LANDER: &[Edit] = &[
    ("    game->lander = p;\n", ""),
    (
        "    if (!in_world(p)) {\n        p = ",
        "    game->lander = p;\n    if (!in_world(p)) {\n        p = ",
    ),
];
const SURFACE_ONLY: Edit =
    ("game->tiles[layer][row][col].entity = entity", "game->tiles[0][row][col].entity = entity");

fn report(edits: &[Edit], input: &str, options: &[&str]) -> String {
    let scratch = Scratch::new();
    let file = scratch.write("game.txt", input);
    check_edited(edits, &[&["--input", &file], options].concat(), 1)
}

#[test]
fn a_refill_is_traced_to_the_default_lander() {
    let input = "4 11\nq\n9\n9\n4 6\na\n";
    assert_says(
        &report(KEEPS_TYPED_LANDER, input, &[]),
        r#"What should happen: "4 11" (input line 1) is off the board, so the lander goes to 4 4. After "a"
        (turn 1), the player at 4 5 is beside the lander at 4 4, so the tank is refilled to 9.00.
        The rule:"#,
    );
    let json = report(KEEPS_TYPED_LANDER, input, &["--json"]);
    assert_says(&json, r#""why": ["\"4 11\" (input line 1) is off the board"#);
}

#[test]
fn a_refused_dig_is_traced_to_the_cheese_on_every_layer() {
    assert_says(
        &report(&[SURFACE_ONLY], "1 1\nc 6 7\nq\n9\n9\n6 6\nd\na\nh d\n", &[]),
        r#"What should happen: "c 6 7" (input line 2) puts cheese at 6 7 on every layer. "d" (turn 1) takes the
        cheese at 6 7 from layer 0 only. "h d" (turn 3) is refused and changes nothing, because the
        cheese at 6 7 on layer 1 is in the way."#,
    );
}

#[test]
fn a_misspelling_needs_no_reason() {
    let report = report(&[("you won!", "you win!")], "4 4\nq\n0\n9\n4 6\na\n", &[]);
    assert_says(&report, "you win!");
    assert!(!report.contains("What should happen:"), "{report}");
}
