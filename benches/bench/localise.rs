//! How often "Where to look" shows a planted fault.

use std::fs;
use std::process::Command;

use crate::measure::{Goals, median, show, side_by_side};
use crate::support::baseline::{self, Edit};
use crate::support::planted::{self, Fault};
use crate::support::{MOONLANDER, Scratch};

/// They were written by models that had not seen the ranking. Do not tune on them.
const HELD_OUT: [&str; 2] = ["students/starter_e", "students/starter_d"];
const PROGRAMS: &[&str] = &[
    HELD_OUT[0],
    HELD_OUT[1],
    "students/starter_c",
    "students/starter_a",
    "students/starter_b",
    "students/flat",
    "students/globals",
    "students/copies",
    "students/unseen",
];

/// The lines that the report shows for the first fault.
struct Shown {
    in_hint: Vec<usize>,
    /// The line that it names as a fact.
    named: Option<usize>,
}

pub fn measure(goals: &mut Goals) {
    for program in PROGRAMS {
        let share = measure_program(program);
        if HELD_OUT.contains(program) {
            goals.aim_for("that held-out program, in the report, %", share, 85.0, 80.0);
        }
    }
    let wrong = ("    game->lander = rotate(game->lander);\n", "");
    let hangs = (wrong.0, "    for (;;) {}\n");
    goals.at_most("seconds for the hint: a wrong figure", extra_seconds(wrong), 2.0);
    goals.at_most("seconds for the hint: a hang", extra_seconds(hangs), 2.0);
}

/// `mark` looks for the lines with `--json`, and not for its table.
fn extra_seconds(edit: Edit) -> f64 {
    let scratch = Scratch::new();
    let source = baseline::edit(baseline::source("baseline"), &[edit]).unwrap();
    let file = scratch.write("student.c", source);
    let mark = |options: &[&str]| {
        let mut command = Command::new(MOONLANDER);
        command.args(["mark", "--stage=3", "--games=100"]).args(options).arg(&file);
        assert!(command.output().unwrap().status.success());
    };
    let [with, without] = side_by_side(3, [&|| mark(&["--json"]), &|| mark(&[])]);
    with - without
}

/// Gives the percentage of its faults that the report shows.
fn measure_program(program: &str) -> f64 {
    let faults = planted::faults(program);
    let mut in_hints = 0;
    let mut only_named = 0;
    let mut lengths = Vec::new();
    for fault in &faults {
        let Shown { in_hint, named } = shown(program, fault);
        let faulty = planted::faulty_lines(program, fault);
        if in_hint.iter().any(|line| faulty.contains(line)) {
            in_hints += 1;
        } else if named.is_some_and(|line| faulty.contains(&line)) {
            only_named += 1;
        } else {
            println!("    not in the report: {} {}", fault.stage, fault.description);
        }
        lengths.push(in_hint.len() as f64);
    }
    let share = 100.0 * f64::from(in_hints + only_named) / faults.len() as f64;
    show(
        &format!("{program}: {in_hints} hinted, {only_named} named, of {}, %", faults.len()),
        share,
    );
    show(&format!("{program}: median lines in the hint"), median(lengths));
    share
}

/// One run of `mark` gives both forms. Later stages would only add time.
fn shown(program: &str, fault: &Fault) -> Shown {
    let scratch = Scratch::new();
    let source = scratch.write("student.c", planted::edited(program, &[fault]).unwrap());
    let options = ["--json", "--stage", &fault.stage, "--reports", &scratch.path("reports")];
    let output = Command::new(MOONLANDER).arg("mark").args(options).arg(source).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let report = fs::read_to_string(scratch.path("reports/student.txt")).unwrap();
    let json = String::from_utf8(output.stdout).unwrap();
    let line = json.split_once("\"line\": ").and_then(|(_, rest)| rest.split([',', '}']).next());
    let named = line.and_then(|line| line.parse().ok());
    Shown { in_hint: planted::hinted_in_report(&report), named }
}
