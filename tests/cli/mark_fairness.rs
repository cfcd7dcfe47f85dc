//! What must always hold of marks, on seeded samples. The benchmark `scores` runs the full set.

use std::fs;

use crate::common::installed;
use crate::mark::{UNSET_VARIABLE, WRONG_DEFAULT, source};
use crate::support::baseline::{self, Edit};
use crate::support::dice::Dice;
use crate::support::planted::{self, Fault};
use crate::support::scores::{Marks, TEXT_FAULTS, score, with_text_faults};
use crate::support::{MOONLANDER, Scratch};

const STAGES: usize = 11;
const QUICK: [&str; 2] = ["--games=0", "--timeout=60"];

/// A class of built programs, in the same order.
fn class_of(programs: &[String]) -> Scratch {
    let class = Scratch::new();
    for (number, program) in programs.iter().enumerate() {
        fs::copy(program, class.path(&format!("{number:03}"))).unwrap();
    }
    class
}

fn marks(programs: &[String], options: &[&str]) -> Vec<Marks> {
    score(&class_of(programs), &[&QUICK, options].concat(), None)
}

fn marks_of_edited(edits: &[Edit], options: &[&str]) -> Marks {
    marks(&[baseline::shared(edits)], options).remove(0)
}

fn build(scratch: &Scratch, name: &str, faults: &[&Fault]) -> Option<String> {
    Some(baseline::compile(scratch, name, &planted::edited("baseline", faults)?, &[]))
}

#[test]
fn a_right_program_gets_100_under_any_reading_and_whatever_its_exit_status() {
    let other_readings = [
        ("MAX_PORTAL_TILES 16", "MAX_PORTAL_TILES 32"),
        ("    return 0;\n}\n", "    return 1;\n}\n"),
        (
            "visit_lander(game);\n        print_board(game);",
            "visit_lander(game);
             bool won = at_lander && game->lander_cheese >= game->target_cheese;
             bool lost = result == DONE && game->oxygen <= 0;
             if (result == SUFFOCATED) game->oxygen = 0;
             if (!won && !lost) print_board(game);",
        ),
    ];
    for marks in marks(&[MOONLANDER.to_owned(), baseline::shared(&other_readings)], &["--seed=5"]) {
        assert_eq!((marks.total, marks.lost), (100.0, vec![]));
    }
}

#[test]
fn a_half_built_program_gets_all_of_its_stages_and_none_of_the_next() {
    let mut programs = vec![("1.1", vec![("int main(void) {", "int main(void) { return 0;")])];
    let (stages, half_built): (Vec<_>, Vec<_>) = baseline::half_built().into_iter().unzip();
    programs.extend(stages[1..].iter().copied().chain(["4.2"]).zip(half_built));
    for (written, (next, edits)) in programs.iter().enumerate() {
        let marks = marks_of_edited(edits, &["--seed=3", "--stage", next]);
        assert_eq!(marks.stages, [vec![100.0; written], vec![0.0]].concat(), "{marks:?}");
    }
}

#[test]
fn a_program_that_cannot_move_gets_nothing_for_any_later_stage() {
    let marks = marks_of_edited(&baseline::at_stage("2.1"), &["--seed=3"]);
    assert_eq!(marks.stages, [&[100.0; 4][..], &[0.0; STAGES - 4]].concat(), "{marks:?}");
}

#[test]
fn faults_in_the_text_cost_at_most_a_tenth() {
    let right = baseline::source("baseline");
    assert!(TEXT_FAULTS.iter().all(|(old, _)| right.contains(old)));
    let some: Vec<_> = Dice(1).sample(TEXT_FAULTS, 5).into_iter().copied().collect();
    let scratch = Scratch::new();
    let build = |name, faults| {
        baseline::compile(&scratch, name, &with_text_faults(right.clone(), faults), &[])
    };
    for marks in marks(&[build("all", TEXT_FAULTS), build("some", &some)], &["--games=30"]) {
        assert!(marks.stages.iter().all(|&score| score >= 90.0), "{marks:?}");
        assert!(marks.total < 100.0);
    }
}

#[test]
fn a_fault_loses_marks_and_fixing_one_never_lowers_the_total() {
    let faults = planted::faults("baseline");
    let scratch = Scratch::new();
    let mut pairs = (0..).map(|seed| Dice(seed).sample(&faults, 2));
    let pair = pairs.find(|pair| planted::edited("baseline", pair).is_some()).unwrap();
    let sets = [("both", &pair[..]), ("first", &pair[..1]), ("second", &pair[1..])];
    let programs = sets.map(|(name, set)| build(&scratch, name, set).unwrap());
    let [both, singles @ ..] = &marks(&programs, &[])[..] else { panic!() };
    for (single, fault) in singles.iter().zip(&pair) {
        assert!(single.total < 100.0, "{}", fault.description);
        assert!(single.total >= both.total, "{}: {single:?} {both:?}", fault.description);
    }
}

#[test]
fn fixing_a_typo_costs_nothing_beside_a_newline_read_as_a_command() {
    let newline = ("if (!read_char(&command) ||", "if (scanf(\"%c\", &command) != 1 ||");
    let with_typo = marks_of_edited(&[newline, ("recognised", "recognized")], &["--stage=3"]);
    let without = marks_of_edited(&[newline], &["--stage=3"]);
    assert!(90.0 <= with_typo.total && with_typo.total <= without.total && without.total < 100.0);
}

#[test]
fn a_games_verdict_does_not_depend_on_the_other_games_or_on_the_programs_speed() {
    let faults = [("LANDER_REACH 1", "LANDER_REACH 2"), ("recognised", "recognized")];
    let slow = ("int main(void) {", "int usleep(unsigned); int main(void) { usleep(2000);");
    let scored_games = |edits: &[Edit], options: &[&str]| {
        let mut lost = marks_of_edited(edits, options).lost;
        lost.retain(|game| game.as_str() < "2.4" && !game.contains("/check"));
        lost
    };
    let lost = scored_games(&faults, &["--stage=2.3"]);
    assert!(lost.contains(&"2.3/refill-1 result".to_owned()), "{lost:?}");
    assert!(lost.contains(&"2.2/unknown-command-1 output".to_owned()), "{lost:?}");
    assert_eq!(scored_games(&[faults[0], faults[1], slow], &["--stage=3", "--games=40"]), lost);
}

#[test]
fn a_fault_that_only_a_random_game_finds_loses_one_game() {
    // Of stage 1.1's named and scored games, none has the lander in row 9 and column 0.
    let rare =
        ("    game->lander = p;", "    game->lander = p; if (p.row == 9 && p.col == 0) p.col++;");
    assert_eq!(marks_of_edited(&[rare], &["--stage=1.1"]).total, 100.0);
    let marks = marks_of_edited(&[rare], &["--stage=1.1", "--games=4000"]);
    assert_eq!((marks.total, marks.lost), (80.0, vec!["1.1/check result".to_owned()]));
}

#[test]
fn a_game_must_end_on_its_turn_with_the_right_message() {
    let lost = |edits: &[Edit]| marks_of_edited(edits, &["--stage=3.1"]).lost.join(", ");
    let early = ("REFUSED && game->oxygen <= 0", "REFUSED && game->oxygen < 1");
    assert_eq!(lost(&[early]), "3.1/lose-2 result, 3.1/check result");
    let wins = "3.1/win-1 result, 3.1/win-2 result, 3.1/win-3 result, 3.1/check result";
    assert_eq!(lost(&[("Congratulations, you won!", "You lose")]), wins);
}

#[test]
#[ignore = "needs gcc and clang"]
fn gcc_and_clang_give_the_same_marks() {
    installed("gcc");
    installed("clang");
    let class = Scratch::new();
    class.write("ann.c", source(&[UNSET_VARIABLE, WRONG_DEFAULT]));
    let options = [&QUICK[..], &["--stage=1.1"]].concat();
    let [gcc, clang] = ["gcc", "clang"].map(|compiler| score(&class, &options, Some(compiler)));
    assert_eq!(gcc, clang);
    // Every output is wrong, and so are the results of two of the four games and of check's games.
    assert_eq!(gcc[0].stages, [36.0]);
}
