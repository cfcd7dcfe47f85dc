//! No false alarms.

use super::{assert_says, check, check_edited};
use crate::support::baseline;
use crate::support::planted::TUNED;
use crate::support::{MOONLANDER, Scratch};

#[test]
fn finished_programs_pass_every_stage_with_no_note() {
    for report in
        [check_edited(&[], &["--exact"], 0), check(&["--games=40", "--seed=2", MOONLANDER], 0)]
    {
        assert!(report.starts_with("Right up to stage 4.2. That is"), "{report}");
        assert_eq!(report.matches(" passed  ").count(), 11);
        assert!(!report.contains("Note"), "{report}");
    }
}

#[test]
fn programs_that_are_built_differently_pass() {
    for source in [
        &TUNED[1..],
        &[
            "students/starter_a",
            "students/starter_b",
            "students/starter_c",
            "students/starter_d",
            "students/starter_e",
        ],
    ]
    .concat()
    {
        let scratch = Scratch::new();
        let student = baseline::compile(&scratch, "student", &baseline::source(source), &[]);
        assert_says(&check(&["--games=40", &student], 0), "Right up to stage 4.2");
    }
}

#[test]
fn oxygen_in_a_float_is_a_fault() {
    let report = check_edited(&[("    double oxygen;", "    float oxygen;")], &[], 1);
    assert_says(&report, "Fault 1 of 1");
    assert_says(&report, "Hint: Keep oxygen in a double");
}

#[test]
fn a_whole_stage_means_its_last_part() {
    let report = check(&["--stage=2", "--games=0", MOONLANDER], 0);
    assert_says(&report, "2.4 collecting cheese passed");
    assert!(!report.contains("  3.1 "), "{report}");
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
fn open_choices_do_not_hide_a_fault() {
    let mut edits: Vec<_> = OPEN_CHOICES.iter().map(|&(_, old, new)| (old, new)).collect();
    edits.push(("REFUSED && game->oxygen <= 0", "REFUSED && game->oxygen == 0"));
    let report = check_edited(&edits, &[], 1);
    assert_says(&report, "Fault 1 of 1: stage 3.1");
}

#[test]
fn a_later_rule_built_early_and_wrongly_is_no_fault() {
    check_edited(&[("LANDER_REACH 1", "LANDER_REACH 2")], &["--stage=2.2"], 0);
}

#[test]
fn exact_forgives_no_space_at_the_end_of_a_line() {
    let script = format!("'{MOONLANDER}' | sed 's/move$/move /'");
    let report = check(&["--stage=1.1", "--games=0", "--exact", "sh", "-c", &script], 1);
    assert_says(&report, "should be a newline, but yours has a space");
}
