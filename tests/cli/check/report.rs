//! The layout of the report, for people and for scripts.

use super::{FORGETS_LANDER, FREE_MOVES, WINS_ANYWHERE, assert_says, check, check_edited};
use crate::support::MOONLANDER;
use crate::support::baseline::at_stage;
use crate::support::json::{fields, of_stage};

#[test]
fn the_report_opens_with_how_far_the_program_has_come() {
    let report = check_edited(&at_stage("2.4"), &[], 1);
    assert!(report.starts_with("Right up to stage 2.4. Next: 3.1"), "{report}");
    assert!(report.lines().count() < 80, "{report}");
    assert!(check(&["--games=0", MOONLANDER], 0).starts_with("Right up to stage 4.2. That is"));
    assert!(check(&["true"], 1).starts_with("No stage is right yet. Next: 1.1"));
}

#[test]
fn later_faults_are_brief_unless_all_are_asked_for() {
    let [brief, all] = [&["--stage=3.2"][..], &["--stage=3.2", "--all"]]
        .map(|options| check_edited(&[WINS_ANYWHERE, FORGETS_LANDER], options, 1));
    assert_says(&brief, "Fault 1 of 2: stage 3.1");
    assert_says(&brief, "Later faults, which --all shows in full");
    assert_says(&brief, "Fault 2: stage 3.2");
    assert_says(&all, "Fault 2 of 2: stage 3.2");
    assert_eq!([brief, all].map(|report| report.matches("To see it yourself").count()), [1, 2]);
}

#[test]
fn each_line_of_input_is_labelled_and_has_ordinary_values() {
    let report = check_edited(&[FORGETS_LANDER], &["--stage=3.2"], 1);
    let input = report.lines().filter_map(|line| line.strip_prefix("  | ")?.split_once('('));
    let (typed, labels): (Vec<_>, Vec<_>) =
        input.map(|(typed, label)| (typed.trim(), label.trim_end_matches(')'))).unzip();
    let due = ["lander", "end of the placements", "target", "tank", "player", "command 1"];
    assert_eq!(labels[..6], due);
    assert!(typed[2] != "0" && typed[3] != "0", "{report}");
}

#[test]
fn each_stage_shows_its_games_passed_and_tried() {
    let [report, json] = [&["--stage=3.2"][..], &["--stage=3.2", "--json"]]
        .map(|options| check_edited(&[FORGETS_LANDER], options, 1));
    let mut total = 0;
    for line in report.lines().filter(|line| line.ends_with(" games") && line.starts_with("  ")) {
        let words: Vec<_> = line.split_whitespace().collect();
        let [stage, .., verdict, passed, "of", tried, "games"] = words[..] else {
            panic!("{line}")
        };
        assert_eq!(passed == tried, verdict == "passed", "{line}");
        let counts = format!(r#"{{"passed": {passed}, "tried": {tried}}}"#);
        assert_eq!(of_stage(&json, "counts", stage), counts);
        total += tried.parse::<usize>().unwrap();
    }
    assert_says(&report, &format!("1 fault in {total} games"));
}

#[test]
fn a_stage_that_cannot_be_judged_names_the_fault_in_its_way() {
    let report = check_edited(&[FREE_MOVES], &["--stage=2.4"], 1);
    assert_says(&report, "2.2 moving FAILED");
    assert_says(&report, "2.4 collecting cheese not tried blocked by fault 1");
}

#[test]
fn json_names_the_program_the_rule_and_what_blocks_a_stage() {
    let json = check_edited(&[FREE_MOVES], &["--json", "--stage=2.4"], 1);
    for (name, value) in [("program", "./student"), ("id", "move"), ("reached", "2.1")] {
        assert_eq!(fields(&json, name), [value]);
    }
    let blockers = ["2.1", "2.2", "2.4"].map(|stage| of_stage(&json, "blocked_by", stage));
    assert_eq!(blockers, ["null", "null", "move"]);
}

#[test]
fn boards_are_drawn_only_if_a_tile_differs_and_one_rule_is_given_in_full() {
    let figures = check_edited(&[FORGETS_LANDER], &["--stage=3.2"], 1);
    assert!(!figures.contains("<- here"), "{figures}");
    assert_says(&figures, "Why: ");
    assert!(!figures.contains("turns everything clockwise"), "{figures}");

    let tiles = check_edited(&[(r"/O\\", r"/0\\")], &["--stage=4.1"], 1);
    assert_says(&tiles, "This is on layer 1, not the surface.");
    assert_says(&tiles, "<- here");
}

#[test]
fn a_long_input_shows_its_last_commands_and_the_fault_fits_50_lines() {
    let stops_early = ("    print_title();", "    print_title(); if (layer == 31) puts(\"deep\");");
    let report = check_edited(&[stops_early], &["--stage=4.1"], 1);
    assert_says(&report, "earlier lines left out here");
    assert!(!report.contains("(lander)"), "{report}");
    let turn = report.split_once("on turn ").unwrap().1.split_once(',').unwrap().0;
    assert_says(&report, &format!("(command {turn})"));
    assert!(report.split_once("== Stages").unwrap().0.lines().count() <= 50, "{report}");
}
