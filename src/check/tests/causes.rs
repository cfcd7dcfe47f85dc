//! One cause is one fault, at the first stage whose rules it breaks.

use std::time::Duration;

use super::json::{fields, of_stage};
use super::mistakes::{complains_of_a_refusal, free_moves, no_refill_after_a_quake, wins_anywhere};
use super::simulated::{Report, Simulated};
use super::{assert_says, every_stage, up_to};
use crate::check::Ending;
use crate::moonlander::protocol::WON;
use crate::moonlander::turn::{Turn, Visit};
use crate::moonlander::{Command, Entity, Event, Outcome};

/// No stage before the first fault's may be in doubt.
#[track_caller]
fn assert_faults(program: Simulated, stages: &[&str]) -> Report {
    let report = program.fails(&every_stage());
    assert_eq!(fields(&report.json, "stage"), stages, "{}", report.in_full);
    let verdicts = report.json.split_once("\"stages\": ").unwrap().1;
    assert!(!verdicts.split_once("failed").unwrap().0.contains("not tried"), "{verdicts}");
    report
}

#[test]
fn a_message_in_place_of_the_board_is_one_fault_and_no_note() {
    let Report { text, json, .. } =
        assert_faults(Simulated::right().with(complains_of_a_refusal), &["2.3"]);
    assert_says(fields(&json, "problem")[0], "a board");
    assert_says(fields(&json, "actual")[0], "That is not a valid move!");
    assert!(!text.contains("Note"), "{text}");
}

#[test]
fn that_message_does_not_hide_a_second_fault() {
    let never_delivers = Simulated::right().editing_turns(|_, game| {
        game.supplies.held += std::mem::take(&mut game.supplies.delivered);
        if game.outcome == Some(Outcome::Won) && game.target > 0 {
            game.outcome = None;
        }
    });
    assert_faults(never_delivers.with(complains_of_a_refusal), &["2.3", "2.4"]);
}

#[test]
fn looking_for_a_loss_before_the_refill_is_a_fault_of_the_endings() {
    let early = Simulated::right().editing_turns(|played, game| {
        if let Ok(Turn { visit: Some(Visit { was_empty: true, .. }), .. }) = played.result {
            game.supplies = played.before.supplies;
            game.supplies.oxygen -= game.supplies.rate;
            game.outcome = Some(Outcome::Lost);
        }
    });
    assert_faults(early, &["3.1"]);
}

#[test]
fn a_crash_is_put_where_it_happens_and_blocks_what_follows() {
    let crashes = Simulated::right()
        .stopping(|event| matches!(event, Event::Target(_)).then_some(Ending::Crashed(11)));
    let json = assert_faults(crashes, &["2.1"]).json;
    assert_says(fields(&json, "problem")[0], "crashed");
    assert_says(fields(&json, "hint")[0], "scanf without its &");
    for stage in ["2.2", "3.1", "4.2"] {
        assert_eq!(of_stage(&json, "stages", stage), "not tried");
        assert_eq!(of_stage(&json, "blocked_by", stage), fields(&json, "id")[0]);
    }
}

#[test]
fn a_placement_loop_that_ignores_the_end_of_input_is_a_fault_of_the_placements() {
    let hangs = Simulated::right().stopping(|event| {
        (event == Event::TerrainDone).then_some(Ending::TimedOut(Duration::from_secs(3)))
    });
    let json = hangs.fails(&up_to("1.3")).json;
    assert_eq!(fields(&json, "stage"), ["1.2"]);
    assert_eq!(of_stage(&json, "stages", "1.1"), "passed");
}

#[test]
fn a_debug_line_on_each_turn_is_one_extra_line() {
    let debugs = Simulated::right().editing_text(|event, text| match event {
        Event::Turn(..) => format!("row {}\n{text}", text.find("0.0").unwrap() / 84),
        _ => text,
    });
    let json = assert_faults(debugs, &["2.2"]).json;
    assert_says(fields(&json, "problem")[0], "extra line");
    assert_eq!(of_stage(&json, "stages", "4.2"), "passed");
}

#[test]
fn text_at_exit_is_one_extra_line() {
    for last_words in ["\n", "Press any key\n"] {
        let program = Simulated::right().editing_runs(|run| run.stdout.extend(last_words.bytes()));
        assert_says(fields(&assert_faults(program, &["2.2"]).json, "problem")[0], "extra line");
    }
}

#[test]
fn a_missing_last_newline_is_one_fault() {
    let program = Simulated::right().editing_runs(|run| {
        if run.stdout.ends_with(b"\n") {
            run.stdout.pop();
        }
    });
    let json = program.fails(&every_stage()).json;
    assert_eq!(fields(&json, "problem").len(), 1, "{:#?}", fields(&json, "problem"));
    assert_says(fields(&json, "problem")[0], "missing its newline");
}

#[test]
fn two_swapped_figures_are_one_fault() {
    let swaps = Simulated::right().editing_text(|_, text| {
        let Some((before, figures)) = text.split_once("Oxy: ") else { return text };
        let (oxygen, rest) = figures.split_once(" / ").unwrap();
        let (capacity, after) = rest.split_once(' ').unwrap();
        format!("{before}Oxy: {capacity} / {oxygen} {after}")
    });
    assert_faults(swaps, &["2.2"]);
}

#[test]
fn a_blocked_stage_names_every_fault_in_its_way() {
    let drops_fractions = Simulated::right().editing_input(|input| {
        let whole =
            |word: &str| word.parse().map_or(word.to_owned(), |n: f64| n.trunc().to_string());
        input.split_whitespace().map(|word| whole(word) + "\n").collect()
    });
    let report = drops_fractions.with(free_moves).fails(&up_to("2.4"));
    assert_says(&report.text, "2.3 to 2.4 not tried (blocked by fault 1, fault 2)");
    assert_eq!(of_stage(&report.json, "blocked_by", "2.4"), "move");
}

#[test]
fn digging_on_the_bottom_layer_is_a_fault_of_the_layers() {
    // As if the memory past the array looked empty in only one row.
    let digs = Simulated::right().editing_turns(|played, game| {
        let Command::Dig(direction) = played.command else { return };
        let Ok(top) = played.before.empty_neighbour(direction) else { return };
        if top.below().is_none() && top.row() == 2 {
            game.board.put(top, Entity::HoleDown);
            game.supplies.oxygen -= game.supplies.rate;
        }
    });
    assert_faults(digs, &["4.1"]);
}

#[test]
fn distinct_faults_are_each_reported_once_in_order() {
    let program = Simulated::right()
        .with(no_refill_after_a_quake)
        .with(wins_anywhere)
        .replacing("qty of cheese: ", "qty of cheese:")
        .replacing(r"\O/", r"\0/");
    let json = program.fails(&every_stage()).json;
    assert_eq!(fields(&json, "stage"), ["2.1", "3.1", "3.2", "4.1"]);
    assert_says(&json, "there should be a space, but yours has the capital letter P");
    assert_says(&json, "Congratulations, you won!");
    assert_says(&json, "the capital letter O, but yours has the digit zero");
}

#[test]
fn a_message_before_its_board_is_called_that() {
    let early = Simulated::right().editing_text(|_, text| match text.strip_suffix(WON) {
        Some(board) => format!("{WON}{board}"),
        None => text,
    });
    let report = early.fails(&up_to("3.1")).text;
    assert_says(&report, "Fault 1 of 1: stage 3.1");
    assert_says(&report, "begins an extra board");
}

#[test]
fn white_space_that_the_autotest_refuses_is_one_fault() {
    for (old, new, stage) in [("move\n", "move\r\r\n", "1.1"), ("won!\n", "won!\n ", "3.1")] {
        let report = Simulated::right().replacing(old, new).fails(&up_to(stage)).text;
        assert_says(&report, &format!("Fault 1 of 1: stage {stage}"));
    }
}
