//! `mark --score`, `--weights` and `--output`.

use std::fs;

use crate::common::{moonlander, outputs, program, refusal};
use crate::mark::{UNSET_VARIABLE, WRONG_DEFAULT, source};
use crate::support::baseline;
use crate::support::{MOONLANDER, Scratch, json};

fn mark(args: &[&str]) -> (String, String) {
    outputs(moonlander(&[&["mark", "--games=0", "--timeout=60"], args].concat()), "", 0)
}

/// Runs a command from a report, in the folder that holds the student's file.
fn appeal(command: &str, folder: &Scratch, status: i32) -> String {
    let mut shell =
        program("sh", &["-c", &command.replacen("moonlander", "\"$0\"", 1), MOONLANDER]);
    shell.current_dir(&folder.0);
    outputs(shell, "", status).0.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_table_the_json_and_the_report_agree_and_an_appeal_repeats_the_verdict() {
    let scratch = Scratch::new();
    let student = scratch.path("student");
    fs::copy(baseline::shared(&[WRONG_DEFAULT]), &student).unwrap();
    let archive = scratch.write("archive.zip", "");
    let class = ["--stage=1.2", "--weights=1.1=80", "--seed=7", &student, &archive];
    let (table, summary) = mark(&[&class[..], &["--reports", &scratch.path("back")]].concat());
    let rows: Vec<_> = table.lines().collect();
    assert!(rows[0].contains(",first fault,problem,score 1.1,score 1.2,total"), "{table}");
    assert!(rows[1].contains("and mark again,,,"), "{table}");
    // Stage 1.1 has two games on the board, two off it, and check's games.
    assert!(rows[2].contains(",40,100,52"), "{table}");
    let provenance = format!("moonlander {} with --seed 7.", env!("CARGO_PKG_VERSION"));
    assert!(
        summary.contains("The median total is 52.") && summary.contains(&provenance),
        "{summary}"
    );

    let (text, _) = mark(&[&class[..], &["--json"]].concat());
    assert!(text.contains(r#""scores": null, "total": null, "lost_games": null"#), "{text}");
    assert!(text.contains(r#""scores": {"1.1": 40, "1.2": 100}, "total": 52,"#), "{text}");
    assert_eq!(json::fields(&text, "name"), ["default-lander-1", "default-lander-2", "check"]);

    let report = fs::read_to_string(scratch.path("back/student.txt")).unwrap();
    assert!(report.contains("Total: 52 out of 100") && report.contains("32.00 of 80.00"));
    assert!(report.contains(&provenance), "{report}");
    for command in json::fields(&text, "appeal") {
        assert!(report.contains(command), "{command}");
        let heard = appeal(command, &scratch, 1);
        assert!(
            heard.contains(
                "the result is wrong. Your last board differs. The tile at row 4, column 4"
            )
        );
    }
    let won = appeal("moonlander check --appeal 1.1/lander-1 --games 0 ./student", &scratch, 0);
    assert!(won.contains("the result and the output are right"), "{won}");
}

#[test]
fn an_unset_variable_loses_only_the_output_and_its_appeal_shows_that() {
    let scratch = Scratch::new();
    scratch.write("ann.c", source(&[UNSET_VARIABLE]));
    let (text, _) = mark(&["--score", "--stage=1.1", "--json", &scratch.path("ann.c")]);
    assert!(text.contains(r#""total": 90,"#), "{text}");
    let heard = appeal(json::fields(&text, "appeal")[0], &scratch, 1);
    assert!(heard.contains("the result is right, but not the output"), "{heard}");
    assert!(heard.contains("Player cheese should be 0") && heard.contains("a pattern"), "{heard}");
}

#[test]
fn an_appeal_must_name_a_scored_game() {
    for game in ["win-1", "3.1/win-9", "9/win-1", "2.1/win-1"] {
        let message = refusal(&["check", "--appeal", game, MOONLANDER]);
        assert!(message.contains("--appeal needs a scored game"), "{message}");
    }
    let message = refusal(&["check", "--appeal=3.1/win-1", "--json", MOONLANDER]);
    assert!(message.contains("cannot be used with --json"), "{message}");
}

#[test]
fn a_compiler_that_would_give_other_marks_is_refused_before_any_row() {
    let scratch = Scratch::new();
    let student = scratch.write("ann.c", source(&[]));
    for (flag, lack) in
        [("auto-var-init", "fill unset variables"), ("=address", "address sanitizer")]
    {
        let script = format!("case \"$*\" in *{flag}*) exit 1;; esac; exec cc \"$@\"");
        let mut command = moonlander(&["mark", "--score", "--stage=1.1", &student]);
        command.env("CC", format!("sh {}", scratch.write("old-cc", script)));
        let (table, message) = outputs(command, "", 2);
        assert!(
            table.is_empty() && message.contains(lack) && message.contains("gcc 12"),
            "{message}"
        );
    }
}

#[test]
fn a_mistake_in_the_weights_is_named() {
    for (list, message) in [
        ("", "is not STAGE=WEIGHT"),
        ("1=35;2=30", "is not a number"),
        ("1=nan", "is not a number"),
        ("1=-1", "is not a number"),
        ("5=10", "there is no stage"),
        ("4=15", "stage 4 is not marked, as --stage is 3.2"),
        ("2=30,2.1=5", "stage 2.1 is given two weights"),
        ("1=0,2=0,3=0", "every weight is 0"),
    ] {
        let refusal = refusal(&["mark", "--stage=3", "--weights", list, MOONLANDER]);
        assert!(refusal.contains(message), "{list}: {refusal}");
    }
}

#[test]
fn output_gets_the_table_and_overwrites_nobodys_file() {
    let scratch = Scratch::new();
    let (file, reports) = (scratch.path("marks.csv"), scratch.path("back"));
    let class = ["--stage=1.1", &scratch.write("é.zip", "")];
    assert_eq!(mark(&[&class[..], &["--output", &file]].concat()).0, "");
    assert_eq!(fs::read_to_string(&file).unwrap(), mark(&class).0);

    fs::write(&file, "mine").unwrap();
    let message = refusal(&["mark", "--output", &file, "--reports", &reports, class[1]]);
    assert!(message.contains("marks.csv: it exists already"), "{message}");
    assert_eq!(fs::read_to_string(&file).unwrap(), "mine");
    assert!(!fs::exists(reports).unwrap());
}

#[test]
fn the_summary_counts_unwritten_stages_apart() {
    let (_, summary) = mark(&["--stage=3.2", &baseline::shared(&baseline::at_stage("3.1"))]);
    assert!(summary.contains("3.2 moonquakes (not written yet in 1)\n"), "{summary}");
    assert!(!summary.contains("Commonest") && !summary.contains("median"), "{summary}");
}
