//! The cases for the course's autotest.

use std::fs;

use crate::common::{outputs, program, refusal, run};
use crate::support::{Scratch, baseline};

#[test]
fn a_finished_program_passes_every_case_whatever_its_open_choices() {
    let scratch = Scratch::new();
    let edits: Vec<_> =
        super::right_programs::OPEN_CHOICES.iter().map(|&(_, old, new)| (old, new)).collect();
    let student = baseline::build(&scratch, "student", &edits);
    run(&["cases", &scratch.path("new/cases")], "");
    let read = |name: &str| fs::read_to_string(scratch.path(&format!("new/cases/{name}"))).unwrap();
    let list = read("tests.txt");
    let cases = list
        .strip_prefix("files=cs_moonlander.c\nprogram=cs_moonlander\ncommand=['./cs_moonlander']\n")
        .unwrap();
    for line in cases.trim().lines() {
        let label = line.split(' ').next().unwrap();
        assert!(label.chars().all(|sign| sign.is_ascii_alphanumeric() || sign == '_'));
        assert_eq!(line, format!("{label} stdin=['{label}.in'] expected_stdout=['{label}.out']"));
        assert_eq!(
            outputs(program(&student, &[]), read(&format!("{label}.in")), 0).0,
            read(&format!("{label}.out"))
        );
    }
    assert!(cases.contains("stage_1_1_") && cases.contains("stage_4_2_"));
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
