//! The cases for the course's autotest.

use std::fs;

use super::right_programs::OPEN_CHOICES;
use crate::common::{outputs, program, refusal, run};
use crate::support::Scratch;
use crate::support::baseline::{self, ENDS_AT_Q, Edit, half_built};

const HEADER: &str = "files=cs_moonlander.c\nprogram=cs_moonlander\ncommand=['./cs_moonlander']\n";
/// The baseline's tests for the two endings.
const WINS: &str = "at_lander && game->lander_cheese >= game->target_cheese";
const LOSES: &str = "result != REFUSED && game->oxygen <= 0";
/// Where the baseline prints a turn's board.
const BOARD: &str = "print_board(game);\n        if (at_lander";

/// Marks an edited baseline as the autotest does, on the cases whose labels start with `prefix`.
/// Gives those that it fails.
fn failed_cases(edits: &[Edit], stage: &str, prefix: &str) -> Vec<String> {
    let scratch = Scratch::new();
    let student = baseline::shared(edits);
    run(&["cases", &scratch.path("new/cases"), "--stage", stage], "");
    let read = |name: &str| fs::read_to_string(scratch.path(&format!("new/cases/{name}"))).unwrap();
    let list = read("tests.txt");
    assert!(list.contains(&format!("stage_{}_", stage.replace('.', "_"))), "{list}");
    let mut lines = list.strip_prefix(HEADER).unwrap().lines().filter(|line| !line.is_empty());
    let mut filter = None;
    let mut failed = Vec::new();
    while let Some(line) = lines.next() {
        if line == r#"postprocess_output_command=""""# {
            let script: Vec<_> = lines.by_ref().take_while(|&line| line != r#"""""#).collect();
            filter = Some(script.join("\n"));
            assert_eq!(lines.next(), Some("show_diff=False"));
            assert_eq!(lines.next(), Some("max_lines_shown=250"));
            continue;
        }
        let label = line.split(' ').next().unwrap();
        assert!(
            label.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
        );
        assert_eq!(line, format!("{label} stdin=['{label}.in'] expected_stdout=['{label}.out']"));
        if !label.starts_with(prefix) {
            continue;
        }
        let (mut actual, _) = outputs(program(&student, &[]), read(&format!("{label}.in")), 0);
        let mut expected = read(&format!("{label}.out"));
        if let Some(filter) = &filter {
            actual = postprocess(filter, &actual);
            expected = postprocess(filter, &expected);
        }
        if actual != expected {
            failed.push(label.to_owned());
        }
    }
    failed
}

/// The autotest gives the command to `sh`, and stops if it fails or writes to stderr.
fn postprocess(filter: &str, output: &str) -> String {
    assert!(!filter.contains('\\'), "the autotest would read that as a Python escape");
    let (stdout, stderr) = outputs(program("sh", &["-c", filter]), output, 0);
    assert_eq!(stderr, "");
    stdout
}

fn assert_full_marks(edits: &[Edit], stage: &str) {
    assert_eq!(failed_cases(edits, stage, ""), [""; 0], "at stage {stage}");
}

fn assert_fails(edits: &[Edit], case: &str) {
    assert!(failed_cases(edits, "3.1", case).iter().any(|label| label == case), "{edits:?}");
}

/// The baseline must fail this case, with a last board and without, when it wins and loses on
/// these conditions. In them, `won` and `lost` are right, and `had_won` and `had_lost` a turn late.
fn assert_ending_fails(wins: &str, loses: &str, case: &str) {
    for shows_board in ["true", "!wins && !loses"] {
        let turn = format!(
            "static bool won, lost;
            bool had_won = won, had_lost = lost;
            won = {WINS};
            lost = {LOSES};
            bool wins = {wins}, loses = {loses};
            if ({shows_board}) print_board(game);
            if (wins"
        );
        let edits = [(LOSES, "loses"), (WINS, "at_lander"), (BOARD, &turn)];
        assert_fails(&edits, case);
    }
}

#[test]
fn a_finished_program_passes_every_case_whatever_its_open_choices() {
    let edits: Vec<_> = OPEN_CHOICES.iter().map(|&(_, old, new)| (old, new)).collect();
    assert_full_marks(&[], "4.2");
    assert_full_marks(&edits, "4.2");
    let with_last_board: Vec<_> =
        edits.into_iter().filter(|(old, _)| !old.contains(BOARD)).collect();
    assert_full_marks(&with_last_board, "4.2");
}

#[test]
fn a_half_built_program_gets_full_marks_at_its_stage() {
    for (stage, edits) in half_built() {
        assert_full_marks(&edits, stage);
    }
    assert_full_marks(ENDS_AT_Q, "1.3");
}

#[test]
fn a_program_that_never_wins_or_never_loses_fails() {
    assert_ending_fails("false", "lost", "stage_3_1_win");
    assert_ending_fails("won", "false", "stage_3_1_lose");
}

#[test]
fn an_ending_that_is_a_turn_early_fails() {
    assert_ending_fails("game->player_cheese >= game->target_cheese", "lost", "stage_3_1_win");
    assert_ending_fails("won", "game->oxygen <= 1", "stage_3_1_lose");
}

#[test]
fn an_ending_that_is_a_turn_late_fails() {
    assert_ending_fails("had_won", "lost", "stage_3_1_win");
    assert_ending_fails("won", "had_lost", "stage_3_1_lose");
}

#[test]
fn the_filter_forgives_nothing_but_the_last_board() {
    for wrong in [
        "won.\\n\"); return;",
        "won!\"); return;",
        "won!\\n\");",
        "won!\\n\"); print_board(game); return;",
    ] {
        assert_fails(&[("won!\\n\");\n            return;", wrong)], "stage_3_1_win");
    }
    let two_boards = [("printf(\"Sorry", "print_board(game); printf(\"Sorry")];
    assert_fails(&two_boards, "stage_3_1_lose");
}

#[test]
fn nothing_is_overwritten_and_a_stage_limits_the_cases() {
    let scratch = Scratch::new();
    let mine = scratch.write("stage_1_3_large_rock.out", "mine");
    assert!(refusal(&["cases", &scratch.path("")]).contains("exists already"));
    assert_eq!(fs::read_dir(&scratch.0).unwrap().count(), 1);
    run(&["cases", &scratch.path(""), "--stage", "1.2"], "");
    assert_eq!(fs::read_to_string(mine).unwrap(), "mine");
    assert!(!fs::read_to_string(scratch.path("tests.txt")).unwrap().contains("stage_1_3"));
}
