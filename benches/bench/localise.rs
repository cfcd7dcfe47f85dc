//! How often "Where to look" shows a planted fault. `cargo bench -- localise NAME` measures only
//! the programs with NAME in their names.

use std::process::Command;
use std::{env, fs};

use crate::measure::{Goals, median, show, side_by_side};
use crate::support::baseline::{self, Edit};
use crate::support::planted::{self, Fault};
use crate::support::{MOONLANDER, Scratch};

/// It was written by a model that had not seen the ranking, and first run after the tuning. Do not
/// tune on it.
const HELD_OUT: &str = "students/starter_c";
const PROGRAMS: &[&str] = &[
    HELD_OUT,
    "students/starter_a",
    "students/starter_b",
    "students/flat",
    "students/globals",
    "students/copies",
    "students/unseen",
];

/// The lines that are shown for the first fault. The report may have room for fewer than the JSON.
struct Hint {
    in_report: Vec<usize>,
    in_json: Vec<usize>,
}

pub fn measure(goals: &mut Goals) {
    let wanted = env::args().filter(|word| word != "--bench").nth(2).unwrap_or_default();
    for program in PROGRAMS.iter().filter(|program| program.contains(&wanted)) {
        let share = measure_program(program);
        if *program == HELD_OUT {
            goals.at_least("the held-out program, in the report, %", share, 80.0);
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
    let mut found_in_report = 0;
    let mut found_in_json = 0;
    let mut report_lengths = Vec::new();
    let mut json_lengths = Vec::new();
    for fault in &faults {
        let Hint { in_report, in_json } = hint(program, fault);
        let faulty = planted::faulty_lines(program, fault);
        let shows_fault = |lines: &[usize]| lines.iter().any(|line| faulty.contains(line));
        if shows_fault(&in_report) {
            found_in_report += 1;
        } else {
            println!("    not in the report: {} {}", fault.stage, fault.description);
        }
        if shows_fault(&in_json) {
            found_in_json += 1;
        }
        report_lengths.push(in_report.len() as f64);
        json_lengths.push(in_json.len() as f64);
    }
    for (place, found, lengths) in
        [("report", found_in_report, report_lengths), ("JSON", found_in_json, json_lengths)]
    {
        let what = format!("{program}: {found} of {} in the {place}, %", faults.len());
        show(&what, 100.0 * f64::from(found) / faults.len() as f64);
        show(&format!("{program}: median lines in the {place}"), median(lengths));
    }
    100.0 * f64::from(found_in_report) / faults.len() as f64
}

/// One run of `mark` gives both forms. Later stages would only add time.
fn hint(program: &str, fault: &Fault) -> Hint {
    let scratch = Scratch::new();
    let source = scratch.write("student.c", planted::edited(program, &[fault]).unwrap());
    let options = ["--json", "--stage", &fault.stage, "--reports", &scratch.path("reports")];
    let output = Command::new(MOONLANDER).arg("mark").args(options).arg(source).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let report = fs::read_to_string(scratch.path("reports/student.txt")).unwrap();
    let json = String::from_utf8(output.stdout).unwrap();
    Hint { in_report: planted::hinted_in_report(&report), in_json: planted::hinted_in_json(&json) }
}
