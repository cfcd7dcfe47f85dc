//! "Where to look", and `look_at` in the JSON.

use std::fs;

use super::{
    CC_WITHOUT_SANITIZERS, ENDLESS_LOOP, LONG_TIMEOUT, WINS_ANYWHERE, assert_says,
    check_without_sanitizers, edited_baseline, line_of, on_one_game, small_source,
    small_source_running,
};
use crate::common::{moonlander, outputs};
use crate::support::Scratch;
use crate::support::planted::{self, hinted_in_json, hinted_in_report};

/// The report on an edited small source.
fn check_small(source: &str, options: &[&str]) -> String {
    let scratch = Scratch::new();
    let [stage, input, file] = on_one_game(&scratch, source);
    check_without_sanitizers(&[options, &[&stage, &input, &file]].concat(), 1)
}

#[test]
fn a_wrong_condition_is_quoted_under_its_function_and_listed_in_the_json() {
    let scratch = Scratch::new();
    let source = edited_baseline(&[WINS_ANYWHERE]);
    let file = scratch.write("student.c", &source);
    let reports = scratch.path("reports");
    let args =
        ["mark", "--games=0", "--stage=3.1", LONG_TIMEOUT, "--json", "--reports", &reports, &file];
    let mut mark = moonlander(&args);
    mark.env("CC", CC_WITHOUT_SANITIZERS);
    let (json, _) = outputs(mark, "", 0);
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
    let json = check_without_sanitizers(&["--json", "--games", "40", "--stage", "1.2", &file], 1);
    let faulty = planted::faulty_lines(program, fault);
    assert!(hinted_in_json(&json).iter().any(|line| faulty.contains(line)), "{faulty:?}: {json}");
}

#[test]
fn nothing_that_the_preprocessor_does_loses_the_hint() {
    let before = "#if 0\nit's old {\n#endif\n#define EACH(i) for (int i = 0; i < 2; i++) {\n\
        void unused(void) { EACH(n) ret\\\nurn; } }\n#define COST \\\n 2\n";
    let faulty = "oxygen -= COST;";
    let source = before.to_owned() + &small_source_running(faulty);
    let lines = hinted_in_json(&check_small(&source, &["--json"]));
    assert!(lines.contains(&line_of(&source, faulty)), "{lines:?}");
}

#[test]
fn a_hang_still_leaves_its_lines() {
    let source = small_source_running(ENDLESS_LOOP);
    let json = check_small(&source, &["--json", "--timeout=0.3"]);
    let line = line_of(&source, ENDLESS_LOOP);
    assert_says(&json, &format!("\"line\": {line}"));
    assert_says(&json, &format!("Line {line} of your code begins the loop that does not end"));
    assert!(!hinted_in_json(&json).is_empty(), "{json}");
}

#[test]
fn a_crash_still_leaves_its_lines() {
    let crash = "*(volatile int *)0 = 1;";
    let source = small_source_running(crash);
    let scratch = Scratch::new();
    let [stage, input, file] = on_one_game(&scratch, &source);
    let json = super::check(&["--json", &stage, &input, &file], 1);
    assert_says(&json, &format!("\"line\": {}", line_of(&source, crash)));
    assert!(!hinted_in_json(&json).is_empty(), "{json}");
}

#[test]
fn a_misspelt_message_has_its_line_and_no_guesses() {
    let source = small_source(&[("enter the", "enter teh")]);
    let json = check_small(&source, &["--json"]);
    assert_says(&json, &format!("\"line\": {}", line_of(&source, "teh")));
    assert_says(&json, r#""look_at": []"#);
}

#[test]
fn control_characters_in_a_quoted_line_are_escaped() {
    let source = small_source_running("oxygen -= 2; /* \x1b[2J */ oxygen--;");
    assert_says(&check_small(&source, &[]), "[2J */");
}

#[test]
fn there_is_no_hint_without_source_that_can_be_traced() {
    let report = check_small(&(small_source_running("oxygen--;") + "int moonlander_enter;\n"), &[]);
    assert!(!report.contains("Where to look"), "{report}");
}
