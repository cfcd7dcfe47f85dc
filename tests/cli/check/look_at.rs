//! "Where to look", and `look_at` in the JSON.

use std::fs;

use super::{
    ENDLESS_LOOP, FREE_MOVES, LONG_TIMEOUT, WINS_ANYWHERE, assert_says, check, check_edited,
};
use crate::common::{moonlander, outputs};
use crate::support::Scratch;
use crate::support::baseline::{self, Edit};
use crate::support::planted::{self, hinted_in_json, hinted_in_report};

const ONE_MOVE: &str = "0 0\nq\n1\n9\n6 6\nw\n";

fn edited(edits: &[Edit]) -> String {
    baseline::edit(baseline::source("baseline"), edits).unwrap()
}

fn line_of(source: &str, text: &str) -> usize {
    source.lines().position(|line| line.contains(text)).unwrap() + 1
}

/// The report on a source that goes wrong at its first move.
fn check_one_move(source: &str, options: &[&str]) -> String {
    let scratch = Scratch::new();
    let input = scratch.write("input", ONE_MOVE);
    check(&[options, &["--input", &input, &scratch.write("student.c", source)]].concat(), 1)
}

#[test]
fn a_wrong_condition_is_quoted_under_its_function_and_listed_in_the_json() {
    let scratch = Scratch::new();
    let source = edited(&[WINS_ANYWHERE]);
    let file = scratch.write("student.c", &source);
    let reports = scratch.path("reports");
    let args =
        ["mark", "--games=0", "--stage=3.1", LONG_TIMEOUT, "--json", "--reports", &reports, &file];
    let (json, _) = outputs(moonlander(&args), "", 0);
    let report = fs::read_to_string(scratch.path("reports/student.txt")).unwrap();
    let faulty = line_of(&source, "game->lander_cheese >=");
    for lines in [hinted_in_report(&report), hinted_in_json(&json)] {
        assert!(lines.contains(&faulty) && lines.len() <= 16, "{faulty}: {lines:?}\n{report}");
    }
    assert_says(&report, "\n  in ");
}

#[test]
fn a_fault_of_the_set_up_is_found_in_a_program_shaped_like_the_starter_code() {
    let program = "students/starter_a";
    let faults = planted::faults(program);
    let fault = faults.iter().find(|fault| fault.stage == "1.2").unwrap();
    let scratch = Scratch::new();
    let file = scratch.write("student.c", planted::edited(program, &[fault]).unwrap());
    let json = check(&["--json", "--games", "40", "--stage", "1.2", &file], 1);
    let faulty = planted::faulty_lines(program, fault);
    assert!(hinted_in_json(&json).iter().any(|line| faulty.contains(line)), "{faulty:?}: {json}");
}

#[test]
fn a_crash_or_a_hang_still_leaves_its_lines() {
    for (trouble, timeout) in
        [("*(volatile int *)0 = 1;", LONG_TIMEOUT), (ENDLESS_LOOP, "--timeout=0.5")]
    {
        let new = format!("    {trouble}\n{}", FREE_MOVES.0);
        let source = edited(&[(FREE_MOVES.0, &new)]);
        let json = check_one_move(&source, &["--json", timeout]);
        assert_says(&json, &format!("\"line\": {}", line_of(&source, trouble)));
        assert!(!hinted_in_json(&json).is_empty(), "{json}");
    }
}

#[test]
fn nothing_that_the_preprocessor_does_loses_the_hint() {
    let before = "#if 0\nit's old {\n#endif\n#define EACH(i) for (int i = 0; i < 2; i++) {\n\
        void unused(void) { EACH(n) ret\\\nurn; } }\n#define COST \\\n 2\n";
    let faulty = "    game->oxygen -= COST; game->player = p;";
    let source = before.to_owned() + &edited(&[(FREE_MOVES.0, faulty)]);
    let lines = hinted_in_json(&check_one_move(&source, &["--json"]));
    assert!(lines.contains(&line_of(&source, faulty)), "{lines:?}");
}

#[test]
fn a_misspelt_message_has_its_line_and_no_guesses() {
    let source = edited(&[("Please enter the target", "Please enter teh target")]);
    let json = check_one_move(&source, &["--json"]);
    assert_says(&json, &format!("\"line\": {}", line_of(&source, "teh target")));
    assert_says(&json, r#""look_at": []"#);
}

#[test]
fn control_characters_in_a_quoted_line_are_escaped() {
    let source =
        edited(&[(FREE_MOVES.0, "    game->oxygen -= 2; /* \x1b[2J */ game->player = p;")]);
    assert_says(&check_one_move(&source, &[]), "[2J */");
}

#[test]
fn there_is_no_hint_without_source_that_can_be_traced() {
    let built = check_edited(&[FREE_MOVES], &["--json", "--stage", "2.2"], 1);
    assert_says(&built, r#""look_at": []"#);

    let report = check_one_move(&(edited(&[FREE_MOVES]) + "int moonlander_enter;\n"), &[]);
    assert!(!report.contains("Where to look"), "{report}");
}
