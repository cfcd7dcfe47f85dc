//! The cases for the course's autotest.

use std::fs;

use crate::common::{outputs, program, refusal, run};
use crate::support::Scratch;
use crate::support::baseline::{self, ENDS_AT_Q, Edit, half_built};

/// Marks an edited baseline as the autotest does, by plain comparison. Gives the list of cases.
fn assert_full_marks(edits: &[Edit], stage: &str) -> String {
    let scratch = Scratch::new();
    let student = baseline::build(&scratch, "student", edits);
    run(&["cases", &scratch.path("new/cases"), "--stage", stage], "");
    let read = |name: &str| fs::read_to_string(scratch.path(&format!("new/cases/{name}"))).unwrap();
    let list = read("tests.txt");
    let cases = list
        .strip_prefix("files=cs_moonlander.c\nprogram=cs_moonlander\ncommand=['./cs_moonlander']\n")
        .unwrap();
    for line in cases.trim().lines() {
        let label = line.split(' ').next().unwrap();
        assert!(
            label.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
        );
        assert_eq!(line, format!("{label} stdin=['{label}.in'] expected_stdout=['{label}.out']"));
        let (output, _) = outputs(program(&student, &[]), read(&format!("{label}.in")), 0);
        assert_eq!(output, read(&format!("{label}.out")), "{label}, at stage {stage}");
    }
    assert!(cases.contains(&format!("stage_{}_", stage.replace('.', "_"))), "{cases}");
    cases.to_owned()
}

#[test]
fn a_finished_program_passes_every_case_whatever_its_open_choices() {
    let edits: Vec<_> =
        super::right_programs::OPEN_CHOICES.iter().map(|&(_, old, new)| (old, new)).collect();
    assert!(assert_full_marks(&edits, "4.2").contains("stage_1_1_"));
}

#[test]
fn a_half_built_program_gets_full_marks_at_its_stage() {
    for (stage, edits) in half_built() {
        assert_full_marks(&edits, stage);
    }
    assert_full_marks(ENDS_AT_Q, "1.3");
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
