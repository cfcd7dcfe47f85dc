//! Each stage is judged by its own rules alone.

use std::collections::BTreeSet;

use super::{WINS_ANYWHERE, assert_says, check, check_edited, recorded, recording};
use crate::common::moonlander;
use crate::support::Scratch;
use crate::support::baseline::{self, ENDS_AT_Q, at_stage, half_built};
use crate::support::dice::Dice;
use crate::support::json::{fields, of_stage};
use crate::support::planted::{self, TUNED};

const STAGES: [&str; 11] =
    ["1.1", "1.2", "1.3", "2.1", "2.2", "2.3", "2.4", "3.1", "3.2", "4.1", "4.2"];

#[test]
fn half_built_programs_pass_their_stage_and_fail_the_next() {
    for ((stage, edits), next) in half_built().iter().zip(&STAGES[1..]) {
        let report = check_edited(edits, &["--stage", stage], 0);
        assert!(!report.contains("Note"), "{report}");
        let report = check_edited(edits, &["--stage", next], 1);
        assert!(
            report.starts_with(&format!("Right up to stage {stage}. Next: {next}")),
            "{report}"
        );
        assert_says(&report, &format!("Next to write: stage {next}"));
    }
}

#[test]
fn a_stage_1_program_is_judged_without_filler() {
    // It takes any letter but c for a rock, so it would misread the rest of a set-up.
    let mut edits = at_stage("1.2");
    edits.push((
        "command == 'r' && read_row_col",
        "(command == 'r' || command == 'q') && read_row_col",
    ));
    check_edited(&edits, &["--stage=1.2"], 0);
    check_edited(ENDS_AT_Q, &["--stage=1.3"], 0);
}

#[test]
fn placements_that_end_only_at_q_are_a_note() {
    let edits = [("read_char(&command) && command != 'q'", "read_char(&command), command != 'q'")];
    for stage in ["1.3", "2.2"] {
        let report = check_edited(&edits, &["--stage", stage], 0);
        assert_says(&report, "your placements end at q, but no longer with the input");
    }
}

#[test]
fn no_turn_before_the_endings_has_the_target_met_or_the_tank_empty() {
    let guard = "if (game->oxygen <= 0 || game->lander_cheese >= game->target_cheese) abort();";
    let before_the_command = format!("{guard} if (is_direction(command)) {{");
    let round_the_refill =
        format!("{guard} bool at_lander = result == DONE && visit_lander(game); {guard}");
    let edits = [
        ("if (is_direction(command)) {", before_the_command.as_str()),
        ("bool at_lander = result == DONE && visit_lander(game);", &round_the_refill),
    ];
    check_edited(&edits, &["--stage=2.4", "--games=1000", "--seed=5"], 0);
    check_edited(&edits, &["--stage=3.1"], 1);
}

#[test]
fn a_verdict_does_not_depend_on_how_far_the_check_goes() {
    let mut dice = Dice(10);
    for source in TUNED {
        let scratch = Scratch::new();
        let faults = planted::faults(source);
        let fault = &faults[dice.below(faults.len())];
        let student = planted::plant(&scratch, source, &[fault]).unwrap();
        let check_to = |stage| {
            let words = ["check", "--json", "--games=40", "--stage", stage, &student];
            String::from_utf8(moonlander(&words).output().unwrap().stdout).unwrap()
        };
        let whole = check_to("4.2");
        for last in [dice.pick(&STAGES), &fault.stage] {
            let part = check_to(last);
            let context = format!("{source} {}, to {last}", fault.description);
            for stage in STAGES.into_iter().take_while(|&stage| stage <= last) {
                for map in ["stages", "counts", "blocked_by"] {
                    assert_eq!(
                        of_stage(&part, map, stage),
                        of_stage(&whole, map, stage),
                        "{context}"
                    );
                }
            }
            assert!(fields(&whole, "input").starts_with(&fields(&part, "input")), "{context}");
        }
    }
}

#[test]
fn a_longer_check_gives_every_input_that_a_shorter_one_does() {
    let student = baseline::shared(&[WINS_ANYWHERE]);
    let [first, second, third] = [("1.3", 0), ("2.4", 0), ("3.2", 1)].map(|(stage, status)| {
        let inputs = Scratch::new();
        check(
            &[&["--games=40", "--stage", stage][..], &recording(&student, &inputs)].concat(),
            status,
        );
        BTreeSet::from_iter(recorded(&inputs))
    });
    assert!(first.is_subset(&second) && second.is_subset(&third));
    assert!(1 < first.len() && first.len() < second.len() && second.len() < third.len());
}
