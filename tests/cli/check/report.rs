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
    assert_says(&report, "(lander) / q / 9 (target) / 9 (tank) / ");
    assert_says(&report, "(player) / m (turn 1)");
}

#[test]
fn each_stage_shows_its_games_passed_and_tried() {
    let [report, json] = [&["--stage=3.2"][..], &["--stage=3.2", "--json"]]
        .map(|options| check_edited(&[FORGETS_LANDER], options, 1));
    let counts = |stage| {
        let numbers =
            of_stage(&json, "counts", stage).split(|character: char| !character.is_ascii_digit());
        Vec::from_iter(numbers.filter_map(|number| number.parse::<usize>().ok()))
    };
    let earlier = ["1.1", "1.2", "1.3", "2.1", "2.2", "2.3", "2.4", "3.1"];
    let passed: usize = earlier.map(|stage| counts(stage)[0]).iter().sum();
    assert_says(&report, &format!("1.1 to 3.1 passed {passed} of {passed} games"));
    let [some, all] = counts("3.2")[..] else { panic!("{json}") };
    assert_says(&report, &format!("3.2 moonquakes FAILED {some} of {all} games"));
    assert_says(&report, &format!("1 fault in {} games", passed + all));
}

#[test]
fn a_stage_that_cannot_be_judged_names_the_fault_in_its_way() {
    let report = check_edited(&[FREE_MOVES], &["--stage=2.4"], 1);
    assert_says(&report, "2.2 moving FAILED");
    assert_says(&report, "2.3 to 2.4 not tried (blocked by fault 1)");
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
    assert_says(&figures, "What should happen: ");
    assert!(!figures.contains("turns everything clockwise"), "{figures}");

    let tiles = check_edited(&[(r"/O\\", r"/0\\")], &["--stage=4.1"], 1);
    assert_says(&tiles, "The player should now be on layer 1.");
    assert_says(&tiles, "<- here");
}

#[test]
fn a_long_input_shows_its_last_commands_and_the_report_fits_50_lines() {
    let stops_early = ("    print_title();", "    print_title(); if (layer == 31) puts(\"deep\");");
    let report = check_edited(&[stops_early], &["--stage=4.1"], 1);
    assert_says(&report, "earlier lines) /");
    assert!(!report.contains("(lander)"), "{report}");
    let turn = report.split_once("on turn ").unwrap().1.split_once(',').unwrap().0;
    assert_says(&report, &format!("(turn {turn})"));
    assert!(report.lines().count() <= 50, "{report}");
}

#[test]
fn a_misspelt_text_gets_its_own_rule() {
    for (edit, stage, id) in [
        (("tank capacity: ", "tank size: "), "2.1", "prompts"),
        (("capacity must be", "capacity has to be"), "2.1", "tank"),
        (("you won!", "you win!"), "3.1", "win"),
    ] {
        assert_eq!(fields(&check_edited(&[edit], &["--json", "--stage", stage], 1), "id"), [id]);
    }
}

#[test]
fn texts_that_look_alike_are_told_apart_in_words() {
    for (edit, words) in [
        (
            ("player's oxygen", "player’s oxygen"),
            "yours has \"’\" (U+2019), which only looks like '",
        ),
        (
            ("the target qty of cheese: ", "the target\u{a0}qty of cheese: "),
            "only looks like a space",
        ),
        (("Please enter cheese", " Please enter cheese"), "has extra text"),
        (("Please enter the target", "Рlease enter the target"), "not an ASCII character"),
    ] {
        assert_says(&check_edited(&[edit], &["--stage=2.1"], 1), words);
    }
}

#[test]
fn a_note_about_an_open_choice_gives_an_input_that_shows_it() {
    let hides_debt =
        ("game->oxygen, game->capacity,", "game->oxygen < 0 ? 0 : game->oxygen, game->capacity,");
    let json = check_edited(&[hides_debt], &["--stage=3.1", "--json"], 0);
    let (_, input) = json.split_once("the negative number. Input: ").unwrap();
    let lines = input.split('"').next().unwrap().split(" / ");
    let input: String =
        lines.map(|line| line.split(" (").next().unwrap().to_owned() + "\n").collect();
    assert!(crate::common::run(&[], input).contains("Oxy: -"));
}
