//! One cause is one fault, at the first stage whose rules it breaks.

use super::{FREE_MOVES, WINS_ANYWHERE, assert_says, check, check_edited};
use crate::support::MOONLANDER;
use crate::support::baseline::{Edit, at_stage};
use crate::support::json::{fields, of_stage};

const COMPLAINS: Edit = (
    "        bool at_lander",
    r#"if (result == REFUSED) { puts("That is not a valid move!"); continue; } bool at_lander"#,
);
const END_OF_MAIN: &str = "    return 0;";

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
fn a_message_in_place_of_the_board_is_one_fault() {
    let json = assert_faults(&[COMPLAINS], "4.2", &["2.3"]);
    assert_says(fields(&json, "problem")[0], "a board");
    assert_says(fields(&json, "actual")[0], "That is not a valid move!");
}

#[test]
fn that_message_does_not_come_back_as_a_note() {
    let report = check_edited(&[COMPLAINS], &[], 1);
    assert!(!report.contains("Note"), "{report}");
}

#[test]
fn that_message_does_not_hide_a_second_fault() {
    let never_delivers =
        ("    game->lander_cheese += game->player_cheese;\n    game->player_cheese = 0;\n", "");
    assert_faults(&[COMPLAINS, never_delivers], "4.2", &["2.3", "2.4"]);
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
fn looking_for_a_loss_before_the_refill_is_a_fault_of_the_endings() {
    let early = ("result == DONE && visit", "result == DONE && game->oxygen > 0 && visit");
    assert_faults(&[early], "4.2", &["3.1"]);
}

#[test]
fn a_crash_is_put_where_it_happens_and_blocks_what_follows() {
    let no_ampersand = ("read_int(&game->target_cheese)", r#"scanf("%d", game->target_cheese)"#);
    let json = assert_faults(&[no_ampersand], "4.2", &["2.1"]);
    assert_says(fields(&json, "problem")[0], "crashed");
    assert_says(fields(&json, "hint")[0], "scanf without its &");
    for stage in ["2.2", "3.1", "4.2"] {
        assert_eq!(of_stage(&json, "stages", stage), "not tried");
        assert_eq!(of_stage(&json, "blocked_by", stage), fields(&json, "id")[0]);
    }
}

#[test]
fn a_placement_loop_that_ignores_the_end_of_input_is_a_fault_of_the_placements() {
    let mut edits = at_stage("1.3");
    edits.push(("while (read_char(&command))", "while (read_char(&command) || 1)"));
    edits.push(("break; // the input ended inside the command", ""));
    let json = check_edited(&edits, &["--json", "--stage=1.3", "--timeout=0.5"], 1);
    assert_eq!(fields(&json, "stage"), ["1.2"]);
    assert_eq!(of_stage(&json, "stages", "1.1"), "passed");
}

#[test]
fn a_debug_line_on_each_turn_is_one_extra_line() {
    let debug =
        ("        bool at_lander", r#"printf("row %d\n", game->player.row); bool at_lander"#);
    let json = assert_faults(&[debug], "4.2", &["2.2"]);
    assert_says(fields(&json, "problem")[0], "extra line");
    assert_eq!(of_stage(&json, "stages", "4.2"), "passed");
}

#[test]
fn text_at_exit_is_one_extra_line() {
    for last_words in [r#"puts(""); return 0;"#, r#"puts("Press any key"); return 0;"#] {
        let json = assert_faults(&[(END_OF_MAIN, last_words)], "4.2", &["2.2"]);
        assert_says(fields(&json, "problem")[0], "extra line");
    }
}

#[test]
fn a_missing_last_newline_is_one_fault() {
    let script = format!(r#"printf %s "$('{MOONLANDER}')""#);
    let json = check(&["--json", "--games=40", "sh", "-c", &script], 1);
    assert_eq!(fields(&json, "problem").len(), 1, "{:#?}", fields(&json, "problem"));
    assert_says(fields(&json, "problem")[0], "missing its newline");
}

#[test]
fn an_exit_status_other_than_0_is_only_a_note() {
    let report = check_edited(&[(END_OF_MAIN, "return 3;")], &["--stage=2.2"], 0);
    assert_says(&report, "Note: Your program ends with an exit status other than 0.");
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
fn two_swapped_figures_are_one_fault() {
    let swapped = ("game->oxygen, game->capacity,", "game->capacity, game->oxygen,");
    assert_faults(&[swapped], "4.2", &["2.2"]);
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

#[test]
fn a_blocked_stage_names_every_fault_in_its_way() {
    let drops_fraction =
        ("if (game->capacity >= 0)", "if ((game->capacity = (int)game->capacity) >= 0)");
    let edits = [drops_fraction, FREE_MOVES];
    assert_says(
        &check_edited(&edits, &["--stage=2.4"], 1),
        "2.3 to 2.4 not tried (blocked by faults 1, 2)",
    );
    let json = check_edited(&edits, &["--json", "--stage=2.4"], 1);
    assert_eq!(of_stage(&json, "blocked_by", "2.4"), "move");
}

#[test]
fn digging_on_the_bottom_layer_is_a_fault_of_the_layers() {
    // As if the memory past the array looked empty in only one row.
    let edits = [
        (
            "!holds(game, bottom, EMPTY)",
            "!(bottom.layer == 32 ? top.row == 2 : holds(game, bottom, EMPTY))",
        ),
        (
            "tile_at(game, bottom)->entity =",
            "if (in_world(bottom)) tile_at(game, bottom)->entity =",
        ),
    ];
    assert_faults(&edits, "4.2", &["4.1"]);
}
