mod cases;
mod faults;
mod misbehaviour;
mod right_programs;

use crate::common::{moonlander, outputs};
use crate::support::{Scratch, baseline};

fn check(args: &[&str], status: i32) -> String {
    let (report, stderr) = outputs(moonlander(&[&["check"], args].concat()), "", status);
    assert_eq!(stderr, "");
    assert!(!report.replace('\n', "").contains(char::is_control), "{report:?}");
    report
}

/// The report on an edited baseline, after the named cases and a few random games.
fn check_edited(edits: &[(&str, &str)], options: &[&str], status: i32) -> String {
    let scratch = Scratch::new();
    let program = baseline::build(&scratch, "student", edits);
    check(&[&["--games", "100"], options, &[&program]].concat(), status)
        .replace(&program, "./student")
}

/// Reports are wrapped, so any white space will do for a space.
#[track_caller]
fn assert_says(report: &str, phrase: &str) {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words(report).contains(&words(phrase)), "{phrase:?} is not in:\n{report}");
}
