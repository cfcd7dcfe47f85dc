//! The cases for the course's autotest.

use std::fs;

use super::right_programs::OPEN_CHOICES;
use crate::common::{outputs, program, refusal, run};
use crate::support::Scratch;
use crate::support::baseline::{self, ENDS_AT_Q, Edit, half_built};

const HEADER: &str = "files=cs_moonlander.c\nprogram=cs_moonlander\ncommand=['./cs_moonlander']\n";
/// Where the baseline prints a turn's board.
const BOARD: &str = "print_board(game);\n        if (at_lander";

/// Turns the baseline into a program whose ending has the mistakes that `$MISTAKES` names, so that
/// it is compiled only once.
const WRONG_ENDINGS: &[Edit] = &[
    (
        "static void play(",
        "char *getenv(const char *), *strstr(const char *, const char *);
     #define HAS(mistake) strstr(getenv(\"MISTAKES\"), mistake)
     static void play(",
    ),
    (
        BOARD,
        r#"static bool won, lost;
        bool had_won = won, had_lost = lost;
        won = at_lander && game->lander_cheese >= game->target_cheese;
        lost = result != REFUSED && game->oxygen <= 0;
        bool wins = won, loses = lost;
        if (HAS("never wins")) wins = false;
        if (HAS("never loses")) loses = false;
        if (HAS("wins early")) wins = game->player_cheese >= game->target_cheese;
        if (HAS("loses early")) loses = game->oxygen <= 1;
        if (HAS("wins late")) wins = had_won;
        if (HAS("loses late")) loses = had_lost;
        if (!(HAS("no last board") && (wins || loses))) print_board(game);
        if (wins) {
            printf("Congratulations, you won%s", HAS("full stop") ? ".\n" : HAS("no newline") ? "!" : "!\n");
            if (HAS("board after")) print_board(game);
            if (!HAS("plays on")) return;
        }
        if (loses) {
            if (HAS("two boards")) print_board(game);
            printf("Sorry, you ran out of oxygen and lost!\n");
            return;
        }
        continue;
        if (at_lander"#,
    ),
];

/// Marks an edited baseline as the autotest does, on the cases whose labels start with `prefix`.
/// Gives those that it fails. `mistakes` is for `WRONG_ENDINGS`.
fn failed_cases(edits: &[Edit], mistakes: &str, stage: &str, prefix: &str) -> Vec<String> {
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
        let mut command = program(&student, &[]);
        command.env("MISTAKES", mistakes);
        let (mut actual, _) = outputs(command, read(&format!("{label}.in")), 0);
        let mut expected = read(&format!("{label}.out"));
        if let Some(filter) = filter.as_ref().filter(|_| actual != expected) {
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
    assert_eq!(failed_cases(edits, "", stage, ""), [""; 0], "at stage {stage}");
}

fn assert_fails(mistakes: &str, case: &str) {
    let failed = failed_cases(WRONG_ENDINGS, mistakes, "3.1", case);
    assert!(failed.iter().any(|label| label == case), "{mistakes}");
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
fn a_game_must_end_on_its_turn_with_a_last_board_or_without() {
    for board in ["", "no last board"] {
        assert_eq!(failed_cases(WRONG_ENDINGS, board, "3.1", "stage_3_1"), [""; 0]);
        for mistake in ["never wins", "wins early", "wins late"] {
            assert_fails(&format!("{mistake}, {board}"), "stage_3_1_win");
        }
        for mistake in ["never loses", "loses early", "loses late"] {
            assert_fails(&format!("{mistake}, {board}"), "stage_3_1_lose");
        }
    }
}

#[test]
fn the_filter_forgives_nothing_but_the_last_board() {
    for mistake in ["full stop", "no newline", "plays on", "board after"] {
        assert_fails(mistake, "stage_3_1_win");
    }
    assert_fails("two boards", "stage_3_1_lose");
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
