//! No false alarms.

use super::{assert_says, check, check_edited};
use crate::support::MOONLANDER;
use crate::support::baseline::HALF_BUILT;

#[test]
fn finished_programs_pass_every_stage_with_no_note() {
    for report in
        [check_edited(&[], &["--exact"], 0), check(&["--games=100", "--seed=2", MOONLANDER], 0)]
    {
        assert_eq!(report.matches("  passed\n").count(), 11);
        assert!(!report.contains("Note"));
    }
}

#[test]
fn half_built_programs_pass_their_stage_and_fail_the_next() {
    for ((stage, edits), next) in HALF_BUILT.iter().zip(["1.2", "2.1", "2.3", "4.1"]) {
        check_edited(edits, &["--stage", stage], 0);
        let report = check_edited(edits, &["--stage", next], 1);
        assert!(report.lines().next().unwrap().contains(&format!("stage {next} ")), "{report}");
    }
}

#[test]
fn a_whole_stage_means_its_last_part() {
    assert_says(
        &check(&["--stage=2", "--games=0", MOONLANDER], 0),
        "2.4 collecting cheese passed Passed",
    );
}

#[test]
fn no_case_ends_at_a_prompt() {
    let at_target = (
        "while (read_int(&game->target_cheese))",
        "while (read_int(&game->target_cheese) || (game->target_cheese = -1))",
    );
    check_edited(
        &[
            at_target,
            ("while (read_row_col(&game->player))", "while (read_row_col(&game->player) || 1)"),
        ],
        &[],
        0,
    );
}

pub const OPEN_CHOICES: &[(&str, &str, &str)] = &[
    (
        "below zero as 0.00",
        "move\\n\", game->oxygen,",
        "move\\n\", game->oxygen < 0 ? 0 : game->oxygen,",
    ),
    (
        "bad direction",
        "if (!read_char(&dir) || !read_int",
        "if (!read_char(&dir)) return false; if (!is_direction(dir)) { *result = UNKNOWN; return true; } if (!read_int",
    ),
    ("more than 8 pairs", "MAX_PORTAL_TILES 16", "MAX_PORTAL_TILES 32"),
    (
        "cost a leaking suit",
        "        game->oxygen -= game->rate;\n        suffocated",
        "        game->oxygen -= 1;\n        suffocated",
    ),
    (
        "inside a chain",
        "    game->oxygen -= game->rate;\n    game->player = p;",
        "    if (!suffocated) game->oxygen -= game->rate;\n    game->player = p;",
    ),
];

#[test]
fn an_open_choice_is_a_note() {
    for &(note, old, new) in OPEN_CHOICES {
        assert_says(&check_edited(&[(old, new)], &[], 0), note);
    }
}

#[test]
fn open_choices_do_not_hide_a_fault() {
    let mut edits: Vec<_> = OPEN_CHOICES.iter().map(|&(_, old, new)| (old, new)).collect();
    edits.push(("REFUSED && game->oxygen <= 0", "REFUSED && game->oxygen == 0"));
    let report = check_edited(&edits, &[], 1);
    assert_says(&report, "Fault 1 of 1: stage 3.1");
}

#[test]
fn line_ends_are_forgiven_unless_exact() {
    for (ending, unseen) in [("move \\n", "a space"), ("move\\r\\n", "a carriage return")] {
        let edit = [("move\\n", ending)];
        assert_says(&check_edited(&edit, &[], 0), "had to be ignored");
        assert_says(
            &check_edited(&edit, &["--exact"], 1),
            &format!("should be a newline, but yours has {unseen}"),
        );
    }
}

#[test]
fn debug_text_on_stderr_is_no_fault() {
    check_edited(
        &[("    print_title();", "    print_title(); fputs(\"here\\n\", stderr);")],
        &[],
        0,
    );
}

#[test]
fn a_later_rule_built_early_and_wrongly_is_a_note() {
    let report = check_edited(&[("LANDER_REACH 1", "LANDER_REACH 2")], &["--stage=2.2"], 0);
    assert_says(&report, "has begun on a rule of a later stage");
}
