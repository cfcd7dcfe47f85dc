//! No false alarms.

use super::{assert_says, check, check_edited};
use crate::support::baseline::{self, at_stage};
use crate::support::planted::TUNED;
use crate::support::{MOONLANDER, Scratch};

#[test]
fn finished_programs_pass_every_stage_with_no_note() {
    for report in
        [check_edited(&[], &["--exact"], 0), check(&["--games=40", "--seed=2", MOONLANDER], 0)]
    {
        assert_eq!(report.matches(" passed  ").count(), 11);
        assert!(!report.contains("Note"), "{report}");
    }
}

#[test]
fn programs_that_are_built_differently_pass() {
    for source in [
        &TUNED[1..],
        &["students/starter_a", "students/starter_b", "students/starter_c", "students/starter_d"],
    ]
    .concat()
    {
        let scratch = Scratch::new();
        let student = baseline::compile(&scratch, "student", &baseline::source(source), &[]);
        assert_says(&check(&["--games=40", &student], 0), "Right up to stage 4.2");
    }
}

#[test]
fn any_arithmetic_in_doubles_passes() {
    let scratch = Scratch::new();
    let last_bit = scratch.write("game.in", "0 0 q 9 8.25 6 6 w w w m w w w");
    for cost in [
        "game->oxygen -= game->capacity / 5;",
        "game->oxygen -= game->capacity * 20 / 100;",
        // Rounded once, as by a fused multiply-add.
        "game->oxygen = fma(-0.2, game->capacity, game->oxygen);",
    ] {
        let edits = [
            ("game->oxygen -= QUAKE_COST_FRACTION * game->capacity;", cost),
            ("#include <limits.h>", "#include <limits.h>\n#include <math.h>"),
        ];
        check_edited(&edits, &["--games=200", "--stage=3.2"], 0);
        check_edited(&edits, &["--input", &last_bit], 0);
    }
}

#[test]
fn oxygen_in_a_float_is_a_fault() {
    let report = check_edited(&[("    double oxygen;", "    float oxygen;")], &[], 1);
    assert_says(&report, "Fault 1 of 1");
    assert_says(&report, "Hint: Keep oxygen in a double");
}

#[test]
fn a_program_without_h_or_t_gets_no_note_on_them() {
    for (stage, status) in [("3.2", 0), ("4.2", 1)] {
        let report = check_edited(&at_stage("3.2"), &["--stage", stage], status);
        assert!(!report.contains("Note"), "{report}");
    }
}

#[test]
fn a_whole_stage_means_its_last_part() {
    let report = check(&["--stage=2", "--games=0", MOONLANDER], 0);
    assert_says(&report, "2.4 collecting cheese passed");
    assert!(!report.contains("  3.1 "), "{report}");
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
    (
        "no last board",
        "        print_board(game);\n        if (at_lander",
        "        if (!(at_lander && game->lander_cheese >= game->target_cheese) && (result != DONE || game->oxygen > 0)) print_board(game);\n        if (at_lander",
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
    for (ending, unseen) in [("move \\n", "a space"), ("move\\r", "a carriage return")] {
        let edit = [("move\\n", ending)];
        assert!(!check_edited(&edit, &["--stage=1.1"], 0).contains("Note"));
        assert_says(
            &check_edited(&edit, &["--stage=1.1", "--exact"], 1),
            &format!("should be a newline, but yours has {unseen}"),
        );
    }
}

#[test]
fn white_space_that_the_autotest_refuses_is_one_fault() {
    for (edit, stage) in [(("move\\n", "move\\r\\r\\n"), "1.1"), (("won!\\n", "won!\\n "), "3.1")] {
        let report = check_edited(&[edit], &["--stage", stage], 1);
        assert_says(&report, &format!("Fault 1 of 1: stage {stage}"));
    }
}

#[test]
fn debug_text_on_stderr_is_a_note_about_the_autotest() {
    let debug = ("    print_title();", "    print_title(); fputs(\"here\\n\", stderr);");
    assert_says(
        &check_edited(&[debug], &["--stage=1.1"], 0),
        "stderr. We allow that, but the autotest fails",
    );
}

#[test]
fn a_later_rule_built_early_and_wrongly_is_no_fault() {
    check_edited(&[("LANDER_REACH 1", "LANDER_REACH 2")], &["--stage=2.2"], 0);
}
