//! Each stage is judged by its own rules alone, and one that has not been started is no fault.

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::json::{fields, of_stage};
use super::mistakes::{free_moves, no_refill_after_a_quake, wins_anywhere};
use super::simulated::{Report, Simulated};
use super::{assert_says, every_stage, up_to};
use crate::check::Stage;
use crate::check::decide::first_runs::FirstRuns;
use crate::check::decide::judge::Judge;
use crate::check::decide::search::search;
use crate::moonlander::turn::Turn;

fn unwritten_stages(report: &str) -> String {
    let lines = report.lines().filter(|line| line.ends_with(" not written yet"));
    lines.map(|line| &line.trim()[..3]).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_stage_that_is_begun_is_explained() {
    let right = Simulated::right;
    let never_refills = right().editing_turns(|played, game| {
        if let Ok(Turn { visit: Some(_), .. }) = played.result {
            game.supplies.oxygen = played.before.supplies.oxygen - game.supplies.rate;
        }
    });
    // Other letters are skipped among the placements, and so are digits.
    let no_rectangles = right().editing_input(|input| input.replace('R', "x"));
    let never_quits = right().editing_input(|input| match input.split_once('q') {
        Some((placements, rest)) => format!("{placements}q{}", rest.replace('q', "x")),
        None => input.to_owned(),
    });
    for (program, stage) in [
        (no_rectangles, "1.3"),
        (never_refills, "2.3"),
        (right().editing_turns(|_, game| game.supplies.held = 0), "2.4"),
        (never_quits, "3.1"),
        (right().with(no_refill_after_a_quake), "3.2"),
        (right().editing_input(|input| input.replace('j', "x")), "4.1"),
    ] {
        let report = program.fails(&up_to(stage)).text;
        assert_says(&report, &format!("Fault 1 of 1: stage {stage}"));
        assert_eq!(unwritten_stages(&report), "");
    }
}

#[test]
fn other_faults_are_numbered_without_an_unwritten_stage_and_json_keeps_its_values() {
    let program = Simulated::right()
        .editing_input(|input| input.replace('m', "x"))
        .replacing(r"\O/", r"\0/")
        .replacing("recognised", "recognized");
    let Report { text, json, .. } = program.fails(&every_stage());
    assert_eq!(unwritten_stages(&text), "3.2");
    assert_says(&text, "Fault 2: stage 4.1");
    assert_says(&text, "Failed: 2 faults");

    assert_eq!(of_stage(&json, "stages", "3.2"), "failed");
    let flags = json.split("\"unwritten\": ").skip(1).map(|rest| rest.starts_with("true"));
    assert_eq!(Vec::from_iter(flags), [false, true, false]);
}

#[test]
fn a_verdict_does_not_depend_on_how_far_the_check_goes() {
    let stages = Vec::from_iter(Stage::Portals.so_far().map(|stage| stage.to_string()));
    for (program, lasts) in [
        (Simulated::right().replacing("<(]", "<()"), ["1.2", "2.4"]),
        (Simulated::right().with(free_moves), ["2.2", "4.1"]),
        (Simulated::right().with(wins_anywhere), ["1.3", "3.1"]),
        (Simulated::right().with(no_refill_after_a_quake), ["2.3", "3.2"]),
    ] {
        let whole = program.fails(&every_stage()).json;
        for last in lasts {
            let part = crate::check::report::json::text(&program.check(&up_to(last)));
            for stage in stages.iter().take_while(|stage| stage.as_str() <= last) {
                for map in ["stages", "counts", "blocked_by"] {
                    assert_eq!(of_stage(&part, map, stage), of_stage(&whole, map, stage), "{part}");
                }
            }
            assert!(fields(&whole, "input").starts_with(&fields(&part, "input")), "{part}");
        }
    }
}

#[test]
fn a_longer_check_gives_every_input_that_a_shorter_one_does() {
    let program = Simulated::right().with(wins_anywhere);
    let [first, second, third] = ["1.3", "2.4", "3.2"].map(|stage| {
        let options = up_to(stage);
        let inputs = Mutex::new(BTreeSet::new());
        let judge = Judge::new(
            |input, options| {
                inputs.lock().unwrap().insert(input.to_owned());
                Ok(program.run(input, options))
            },
            &options,
        );
        let first_runs = FirstRuns::of(&judge, None).unwrap();
        let findings = search(judge, &first_runs, &options, &|_| {}).unwrap();
        assert_eq!(findings.faults.is_empty(), stage != "3.2");
        inputs.into_inner().unwrap()
    });
    assert!(first.is_subset(&second) && second.is_subset(&third));
    assert!(1 < first.len() && first.len() < second.len() && second.len() < third.len());
}
