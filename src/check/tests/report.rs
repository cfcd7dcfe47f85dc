//! The layout of the report, for people and for scripts.

use super::json::{fields, of_stage};
use super::mistakes::{free_moves, hides_debt, no_refill_after_a_quake, wins_anywhere};
use super::simulated::{Report, Simulated};
use super::{assert_says, up_to};
use crate::check::decide::search::Options;
use crate::check::{PlacementsEnd, Trace};
use crate::moonlander::Entity;
use crate::moonlander::turn::{Action, Turn};
use crate::moonlander::{Event, Reading};

fn report_on_a_quake() -> Report {
    Simulated::right().with(no_refill_after_a_quake).fails(&up_to("3.2"))
}

#[test]
fn later_faults_are_brief_unless_all_are_asked_for() {
    let program = Simulated::right().with(no_refill_after_a_quake).with(wins_anywhere);
    let Report { text: brief, in_full: all, .. } = program.fails(&up_to("3.2"));
    assert_says(&brief, "Fault 1 of 2: stage 3.1");
    assert_says(&brief, "Later faults, which --all shows in full");
    assert_says(&brief, "Fault 2: stage 3.2");
    assert_says(&all, "Fault 2 of 2: stage 3.2");
    assert_eq!([brief, all].map(|report| report.matches("To see it yourself").count()), [1, 2]);
}

#[test]
fn each_line_of_input_is_labelled_and_has_ordinary_values() {
    let report = report_on_a_quake().text;
    assert_says(&report, "(lander) / q / 9 (target) / 9 (tank) / ");
    assert_says(&report, "(player) / m (turn 1)");
}

#[test]
fn each_stage_shows_its_games_passed_and_tried() {
    let Report { text: report, json, .. } = report_on_a_quake();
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
    let Report { text, json, .. } = Simulated::right().with(free_moves).fails(&up_to("2.4"));
    assert_says(&text, "2.2 moving FAILED");
    assert_says(&text, "2.3 to 2.4 not tried (blocked by fault 1)");
    let blockers = ["2.1", "2.2", "2.4"].map(|stage| of_stage(&json, "blocked_by", stage));
    assert_eq!(blockers, ["null", "null", "move"]);
}

#[test]
fn boards_are_drawn_only_if_a_tile_differs_and_one_rule_is_given_in_full() {
    let figures = report_on_a_quake().text;
    assert!(!figures.contains("marks a difference"), "{figures}");
    assert_says(&figures, "What should happen: ");
    assert_eq!(figures.matches("The rule:").count(), 1, "{figures}");

    let tiles = Simulated::right().replacing(r"/O\", r"/0\").fails(&up_to("4.1")).text;
    assert_says(&tiles, "marks a difference");
    // The player is on the right layer, and no rule is broken.
    assert!(!tiles.contains("layer 1") && !tiles.contains("The rule:"), "{tiles}");
}

#[test]
fn output_from_another_reading_names_that_reading_and_ours() {
    let nine_pairs =
        Simulated::right().following(Reading { most_portal_pairs: 9, ..Reading::OURS });
    let report = nine_pairs.fails(&up_to("4.2"));
    for form in [report.text, report.json] {
        assert_says(
            &form,
            "it is held to a limit of 16 pairs. moonlander reads the limit as 16 tiles",
        );
    }
}

#[test]
fn the_rule_is_the_one_that_settled_the_wrong_fact() {
    let no_rocks_below = Simulated::right().editing_turns(|_, game| {
        for tile in game.player.whole_layer().filter(|tile| tile.layer() == 31) {
            if game.board.at(tile) == Entity::Rock {
                game.board.put(tile, Entity::Empty);
            }
        }
    });
    let report = no_rocks_below.fails(&Options { games: Some(0), ..up_to("4.1") }).text;
    assert_says(&report, "The set-up puts cheese and rocks on every layer");
}

#[test]
fn a_long_input_shows_its_last_commands_and_the_report_fits_50_lines() {
    let program = Simulated::right().editing_text(|event, text| match event {
        Event::Turn(_, Ok(Turn { action: Action::Jump { to }, .. })) if to.below().is_none() => {
            text.replace("R       |\n", "R       |\ndeep\n")
        }
        _ => text,
    });
    let report = program.fails(&up_to("4.1")).text;
    assert_says(&report, "earlier lines) /");
    assert!(!report.contains("(lander)"), "{report}");
    let turn = report.split_once("on turn ").unwrap().1.split_once(',').unwrap().0;
    assert_says(&report, &format!("(turn {turn})"));
    assert!(report.lines().count() <= 50, "{report}");
}

#[test]
fn a_misspelt_text_gets_its_own_rule() {
    for (old, new, stage, id) in [
        ("tank capacity: ", "tank size: ", "2.1", "prompts"),
        ("capacity must be", "capacity has to be", "2.1", "tank"),
        ("you won!", "you win!", "3.1", "win"),
    ] {
        let json = Simulated::right().replacing(old, new).fails(&up_to(stage)).json;
        assert_eq!(fields(&json, "id"), [id]);
    }
}

#[test]
fn texts_that_look_alike_are_told_apart_in_words() {
    for ((old, new), words) in [
        (
            ("player's oxygen", "player’s oxygen"),
            "yours has \"’\" (U+2019), which is not an ASCII character. Type it again",
        ),
        (
            ("the target qty of cheese: ", "the target\u{a0}qty of cheese: "),
            "should be a space, but yours has",
        ),
        (("Please enter cheese", " Please enter cheese"), "has extra text"),
        (("Please enter the target", "Рlease enter the target"), "not an ASCII character"),
    ] {
        assert_says(&Simulated::right().replacing(old, new).fails(&up_to("2.1")).text, words);
    }
}

#[test]
fn a_note_about_an_open_choice_gives_an_input_that_shows_it() {
    let json = Simulated::right().with(hides_debt).passes(&up_to("3.1")).json;
    let (_, input) = json.split_once("the negative number. Input: ").unwrap();
    let lines = input.split('"').next().unwrap().split(" / ");
    let input = lines.map(|line| line.split(" (").next().unwrap().to_owned() + "\n").collect();
    let ours = Trace::of("", input, PlacementsEnd::AtQ, Reading::OURS).unwrap().output;
    assert!(String::from_utf8(ours).unwrap().contains("Oxy: -"));
}
