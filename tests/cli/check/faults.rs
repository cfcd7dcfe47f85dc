//! Finding, shrinking and explaining.

use super::{FORGETS_LANDER, LONG_TIMEOUT, WINS_ANYWHERE, assert_says, check};
use crate::common::{outputs, program, read, refusal, run, saved_forms};
use crate::support::json::fields;
use crate::support::planted::{self, TUNED};
use crate::support::{MOONLANDER, Scratch, baseline, truth};

/// Each is a program and one of its planted faults. `cargo bench` hunts them all.
const SAMPLE: &[(&str, &str)] = &[
    ("baseline", "puts the default lander in column 5"),
    ("baseline", "lets the player start on cheese"),
    ("baseline", "charges for a refused move"),
    ("baseline", "does not lose with oxygen below 0"),
    ("baseline", "charges nothing for digging"),
    ("baseline", "opens both portals on one tile"),
    ("students/flat", "leaves the newline off the placement prompt"),
    ("students/flat", "leaves cheese on the board after picking it up"),
    ("students/globals", "draws cheese with a round bracket at its end"),
    ("students/globals", "never holds more than one cheese"),
    ("students/copies", "swaps row and column when it stores a rock"),
    ("students/copies", "empties the hands before the handover, after a move down"),
];

#[test]
fn a_sample_of_the_planted_faults_is_found_and_truly_described() {
    for &(source, description) in SAMPLE {
        let faults = planted::faults(source);
        let fault = faults.iter().find(|fault| fault.description == description).unwrap();
        let scratch = Scratch::new();
        let student = planted::plant(&scratch, source, &[fault]).unwrap();
        let json = check(&["--json", "--games=40", "--stage", &fault.stage, &student], 1);
        assert_eq!(fields(&json, "stage"), [&fault.stage], "{source} {description}");
        assert!(fields(&json, "input")[0].matches(r"\n").count() <= 25, "{json}");
        assert_eq!(truth::untrue(&json, &student), [""; 0], "{source} {description}");
    }
}

#[test]
fn a_mistake_that_spoils_a_second_rule_is_one_fault() {
    for (source, description, last) in [
        ("baseline", "lets a placement cover cheese", "1.3"),
        ("baseline", "digs no hole up", "4.2"),
        ("students/globals", "looks for a loss before the refill", "3.2"),
    ] {
        let faults = planted::faults(source);
        let fault = faults.iter().find(|fault| fault.description == description).unwrap();
        let scratch = Scratch::new();
        let student = planted::plant(&scratch, source, &[fault]).unwrap();
        let json = check(&["--json", "--games=0", "--stage", last, &student], 1);
        assert_eq!(fields(&json, "stage"), [&fault.stage], "{source} {description}");
    }
}

#[test]
fn every_planted_fault_fits_its_program() {
    for source in TUNED {
        for fault in planted::faults(source) {
            let is_planted = planted::edited(source, &[&fault]).is_some();
            assert!(is_planted, "{source} {}", fault.description);
        }
    }
}

#[test]
fn the_manual_shows_a_real_report() {
    let manual = read("docs/check.md");
    let shown = manual.split_once("student.c\n").unwrap().1.split_once("```").unwrap().0;
    let scratch = Scratch::new();
    scratch.write("student.c", super::edited_baseline(&[FORGETS_LANDER]));
    let mut command =
        program(MOONLANDER, &["check", "--stage=3", "--games=0", LONG_TIMEOUT, "student.c"]);
    command.current_dir(&scratch.0).env_remove("CC");
    // The manual's check has more games, which changes only the hint and the numbers of games.
    let comparable = |report: &str| {
        let (finding, rest) = report.split_once("Where to look").unwrap();
        let (_, stages) = rest.split_once("To see it yourself").unwrap();
        let words = stages.split_whitespace().filter(|word| word.parse::<usize>().is_err());
        format!("{finding}{}", words.collect::<Vec<_>>().join(" "))
    };
    let (report, _) = outputs(command, "", 1);
    assert_eq!(comparable(&report.replace(MOONLANDER, "moonlander")), comparable(shown));
    // Only the rule that is broken is given, and not that of the last command.
    assert!(!report.contains("turns everything clockwise"), "{report}");
}

#[test]
fn a_long_input_shrinks_and_its_command_reproduces_the_fault() {
    let scratch = Scratch::new();
    let student =
        baseline::build(&scratch, "it's mine", &[("suffocated || game->oxygen <= 0", "false")]);
    let game = "5 5\nc 1 1\nR 8 0 9 2\nq\n9\n1\n6 6\n".to_owned()
        + &"a\nd\n".repeat(300)
        + "td 1 2 4 ta 1 2 5 d\n";
    let json = check(&["--json", "--input", &scratch.write("long.in", game), &student], 1);
    assert_eq!(fields(&json, "input"), [r"5 5\nq\n9\n1\n6 6\nt d 1 2 4\nt a 1 2 5\nd\n"]);
    let report = check(&["--input", &scratch.path("long.in"), &student], 1);
    let command = report.split_once("To see it yourself:\n").unwrap().1.lines().next().unwrap();
    let (difference, _) = outputs(program("sh", &["-c", command]), "", 1);
    assert_says(&difference, "< Oxy: -1.00 / 1.00 @ 1.000000 / move --- > Oxy: 1.00 / 1.00");
}

#[test]
fn a_saved_transcript_is_explained_as_it_stands() {
    let scratch = Scratch::new();
    let game = "0 0\nc 3 3\nq\n1\n10\n6 6\nw\nw\nw\n";
    let transcript = run(&[], game).replace("Oxy: 8.00", "Oxy: 9.00");
    for (input, saved) in saved_forms(game).into_iter().zip(saved_forms(&transcript)).skip(3) {
        let input = scratch.write("game.in", input);
        let saved = scratch.write("theirs.txt", saved);
        let report = check(&["--input", &input, "cat", &saved], 1);
        assert_says(
            &report,
            "on turn 2, after the command \"w\". Oxygen should be 8.00, but yours is 9.00.",
        );
        assert_says(&report, " c 3 3 ");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_report_is_the_same_on_one_core() {
    let student = baseline::shared(&[WINS_ANYWHERE, FORGETS_LANDER]);
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let allowed = status.split_once("Cpus_allowed_list:").unwrap().1.trim_start();
    let core: String = allowed.chars().take_while(char::is_ascii_digit).collect();
    let args = ["--games=100", "--stage=3.2", &student];
    let one_core = program("taskset", &[&["-c", &core, MOONLANDER, "check"], &args[..]].concat());
    assert_eq!(outputs(one_core, "", 1).0, check(&args, 1));
}

#[test]
fn what_cannot_be_checked_is_status_2() {
    let scratch = Scratch::new();
    let notes = scratch.write("notes", "");
    let malformed = scratch.write("bad.in", "4 4\nc 1,2\n");
    for (args, cause) in [
        (&[][..], "name the PROGRAM"),
        (&["./nowhere"], "no such program"),
        (&[&notes], "not executable"),
        (&["--stage=5", "true"], "--stage must be"),
        (&["--timeout=nan", "true"], "--timeout must be"),
        (&["--input", &malformed, "true"], "bad.in, line 2: expected a whole number"),
        (&["--input", &notes, "true"], "empty"),
        (&["--json", "--input", "/dev/zero", "true"], "not text"),
    ] {
        assert_says(&refusal(&[&["check"], args].concat()), cause);
    }
}
