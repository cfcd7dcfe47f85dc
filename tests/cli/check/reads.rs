//! The line that read the wrong part of the input, and the loop that does not end.

use super::{assert_says, check_without_sanitizers, edited_baseline, line_of};
use crate::support::Scratch;
use crate::support::baseline::Edit;

const GAME: &str = "1 1\nq\n9\n20.5\n6 6\na\nx\n";

/// Checks the edited baseline on one game. Gives the report, and the number of the line with `text`.
fn check_game(edits: &[Edit], text: &str) -> (String, usize) {
    let scratch = Scratch::new();
    let source = edited_baseline(edits);
    let line = line_of(&source, text);
    let input = scratch.write("game.in", GAME);
    (check_without_sanitizers(&["--input", &input, &scratch.write("mine.c", source)], 1), line)
}

#[track_caller]
fn assert_names(edit: Edit, description: &str) -> String {
    let (report, line) = check_game(&[edit], edit.1);
    assert_says(&report, &format!("Line {line} of your code {description}"));
    report
}

#[test]
fn a_read_that_takes_later_answers_is_named() {
    let greedy = r#"scanf(" %c %d %lf", &command, &first.row, &(double){0}) > 0 && command != 'q'"#;
    let report = assert_names(("read_char(&command) && command != 'q'", greedy), "read too far");
    assert_says(&report, "(target) and");
    assert_says(&report, "(tank).");
}

#[test]
fn a_read_that_leaves_part_of_its_answer_is_named() {
    let whole_number = r#"int n; while (fscanf(stdin, "%d", &n) == 1 && (game->capacity = n, 1))"#;
    let edit = (r#"while (scanf("%lf", &game->capacity) == 1)"#, whole_number);
    let report = assert_names(edit, "read only part of");
    assert_says(&report, "(tank). The next read began at \".5\".");
}

#[test]
fn a_newline_that_is_read_as_a_command_is_named() {
    let report = assert_names(("\" %c\"", "\"%c\""), "read the newline that ends a line");
    assert_says(&report, "scanf(\" %c\") skips it.");
}

#[test]
fn a_program_that_peeks_and_reads_lines_is_not_accused_when_a_rule_makes_it_read_again() {
    let by_lines = "char line[99]; int next;\n\
                    do next = getchar(); while (next == '\\n' || next == ' ');\n\
                    ungetc(next, stdin);\n\
                    while (fgets(line, 99, stdin) && sscanf(line, \"%d\", &game->target_cheese))";
    let edits = [
        ("while (read_int(&game->target_cheese))", by_lines),
        ("game->target_cheese >= 0", "game->target_cheese > 9"),
        ("printf(\"The target qty of cheese must be >= 0!\\n\");", ""),
    ];
    let (report, _) = check_game(&edits, "fgets");
    assert_says(&report, "stage 2.1");
    assert!(!report.contains("of your code read"), "{report}");
}

#[test]
fn endless_output_names_its_loop_and_not_a_helper_or_a_loop_inside() {
    // Long lines reach the limit on output in few writes.
    let helper = "void print_rows(void) {\nfor (int i = 0; i < 3; i++) printf(\"%999d\\n\", i);\n}";
    let deaf = "while (read_char((char *)&result) || 1) { print_rows(); }";
    let edits = [
        ("static void play(", &*format!("{helper}\nstatic void play(")),
        ("    while (do_command(", &*format!("{deaf}\n    while (do_command(")),
    ];
    let (report, line) = check_game(&edits, deaf);
    assert_says(&report, &format!("Line {line} of your code begins the loop that does not end"));
    assert_says(&report, &format!("{line} | {deaf}"));
}
