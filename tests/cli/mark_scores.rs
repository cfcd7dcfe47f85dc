//! `mark --score`, `--weights` and `--output`.

use std::fs;

use crate::common::{moonlander, outputs, program, refusal};
use crate::support::baseline::{self, Edit};
use crate::support::{MOONLANDER, Scratch, json, planted};

const STAGES: usize = 11;
const MISSPELT_PROMPT: Edit = ("of the lander: ", "of the Lander: ");
const WRONG_DEFAULT: Edit = ("DEFAULT_LANDER_COL 4", "DEFAULT_LANDER_COL 5");

fn mark(args: &[&str]) -> (String, String) {
    outputs(moonlander(&[&["mark", "--games", "0"], args].concat()), "", 0)
}

/// The last cells of the first row: each stage's score, and then the total.
fn scores(options: &[&str], submission: &str) -> Vec<f64> {
    let (table, _) = mark(&[&["--score", submission], options].concat());
    let count = table.matches(",score ").count() + 1;
    let cells: Vec<_> = table.trim_end().split(',').collect();
    cells[cells.len() - count..].iter().map(|cell| cell.parse().unwrap()).collect()
}

fn scores_of_edited(edits: &[Edit], options: &[&str]) -> Vec<f64> {
    scores(options, &baseline::shared(edits))
}

fn with_planted(scratch: &Scratch, source: &str, description: &str) -> String {
    let faults = planted::faults(source);
    let fault = faults.iter().find(|fault| fault.description.contains(description)).unwrap();
    scratch.write("student.c", planted::edited(source, &[fault]).unwrap())
}

#[test]
fn a_right_program_gets_100_and_one_that_does_nothing_gets_0() {
    assert_eq!(scores(&[], MOONLANDER), [100.0; STAGES + 1]);
    assert_eq!(scores(&["--weights", "1=35,2=30,3=20,4=15"], MOONLANDER), [100.0; STAGES + 1]);
    let scratch = Scratch::new();
    let idle = scratch.write("idle.c", "int main(void) { return 0; }\n");
    assert_eq!(scores(&[], &idle), [0.0; STAGES + 1]);
}

#[test]
fn a_half_built_program_gets_all_of_its_stages_and_none_of_the_rest() {
    for (index, (stage, edits)) in baseline::half_built().into_iter().enumerate() {
        let mut due = vec![100.0; index + 1];
        due.resize(STAGES, 0.0);
        due.push((1000 * (index + 1) / STAGES) as f64 / 10.0);
        assert_eq!(scores_of_edited(&edits, &[]), due, "{stage}");
    }
}

#[test]
fn a_slip_costs_only_at_its_own_stage() {
    let debug_line =
        ("    game->lander = rotate", "    puts(\"quake\");\n    game->lander = rotate");
    let found = scores_of_edited(&[MISSPELT_PROMPT, debug_line], &[]);
    assert_eq!(
        found,
        [0.0, 100.0, 100.0, 100.0, 100.0, 100.0, 100.0, 100.0, 0.0, 100.0, 100.0, 81.8]
    );

    for (source, description) in [
        ("students/starter_b", "never sets the held cheese"),
        ("baseline", "takes the end of input for an unknown command"),
    ] {
        let scratch = Scratch::new();
        let mut found = scores(&["--stage", "3"], &with_planted(&scratch, source, description));
        assert!(found.remove(4) < 100.0 && found[..8] == [100.0; 8], "{description}: {found:?}");
    }
}

#[test]
fn a_fault_that_only_a_random_game_finds_loses_one_more_game() {
    // None of stage 1.1's eight named games has the lander in rows 5 to 8.
    let skips_a_row = (
        "print_title();",
        "print_title(); if (game->lander.row > 4 && game->lander.row < 9) puts(\"six\");",
    );
    let options = ["--stage", "1.1"];
    assert_eq!(scores_of_edited(&[skips_a_row], &options), [100.0, 100.0]);
    let with_random_games = [&options[..], &["--games", "1500"]].concat();
    assert_eq!(scores_of_edited(&[skips_a_row], &with_random_games), [88.8, 88.8]);
}

#[test]
fn a_fault_loses_marks_and_fixing_it_never_lowers_the_total() {
    let mut faults = planted::faults("baseline");
    // The last stage's games are the longest, and this test must stay quick.
    faults.retain(|fault| fault.stage.as_str() < "4");
    let mut seed = 20_u64;
    let mut draw = || {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        &faults[(seed >> 33) as usize % faults.len()]
    };
    let mut chains = 0;
    while chains < 4 {
        let set = [draw(), draw(), draw()];
        if planted::edited("baseline", &set).is_none() {
            continue;
        }
        chains += 1;
        let mut total = 0.0;
        for fixed in 0..set.len() {
            let scratch = Scratch::new();
            let left = &set[fixed..];
            let found =
                scores(&["--stage=3"], &planted::plant(&scratch, "baseline", left).unwrap());
            let names: Vec<_> = left.iter().map(|fault| &fault.description).collect();
            let new_total = found[found.len() - 1];
            assert!((total..100.0).contains(&new_total), "{names:?}: {found:?}, from {total}");
            total = new_total;
        }
    }
}

#[test]
fn a_slow_program_gets_the_same_games() {
    let scratch = Scratch::new();
    let slow = ("int main(void) {", "int usleep(unsigned); int main(void) { usleep(70000);");
    let [slow, quick] = [&[slow, WRONG_DEFAULT][..], &[WRONG_DEFAULT]].map(|edits| {
        let student = baseline::build(&scratch, "student", edits);
        let args = ["mark", "--score", "--json", "--stage=1.1", &student];
        outputs(moonlander(&args), "", 0).0
    });
    assert_eq!(slow, quick);
}

#[test]
fn the_table_the_json_and_the_report_agree_and_a_lost_game_can_be_run() {
    let scratch = Scratch::new();
    let student = baseline::build(&scratch, "student", &[WRONG_DEFAULT]);
    let broken = scratch.write("broken.c", "int main(void) { return oops; }\n");
    let class = ["--stage=1.2", "--weights=1.1=80", &student, &broken];
    let (table, summary) = mark(&[&class[..], &["--reports", &scratch.path("back")]].concat());
    let rows: Vec<_> = table.lines().collect();
    assert!(rows[0].ends_with(",first fault,problem,score 1.1,score 1.2,total"), "{table}");
    assert!(rows[1].ends_with(",does not compile,,,"), "{table}");
    // Five of stage 1.1's eight games have the lander off the board.
    assert!(rows[2].ends_with(",37.5,100,50"), "{table}");
    assert!(summary.contains("1 submission, with a median of 50:"), "{summary}");

    let (text, _) = mark(&[&class[..], &["--json"]].concat());
    assert!(text.contains(r#""scores": null, "total": null, "lost_games": null"#), "{text}");
    assert!(text.contains(r#""scores": {"1.1": 37.5, "1.2": 100}, "total": 50,"#), "{text}");
    let lost = json::fields(&text, "name");
    assert_eq!(lost.len(), 5);

    let report = fs::read_to_string(scratch.path("back/student.txt")).unwrap();
    assert!(report.contains("Total: 50 out of 100") && report.contains("30.00 of 80.00"));
    for name in lost {
        let command =
            report.split_once(&format!("1.1 {name}: ")).unwrap().1.lines().next().unwrap();
        let [right, theirs] = [MOONLANDER, &student].map(|path| {
            let command = command.replace("moonlander", &format!("'{path}'"));
            outputs(program("sh", &["-c", &command]), "", 0).0
        });
        assert!(right != theirs && right.len() == theirs.len(), "{command}");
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
fn output_gets_the_table_and_overwrites_nothing() {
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
fn the_summary_counts_unwritten_stages_apart_and_problems_by_kind() {
    let scratch = Scratch::new();
    let unfinished = baseline::build(&scratch, "unfinished", &baseline::at_stage("2.4"));
    let binary = ["s1.c", "s2.c"].map(|name| scratch.write(name, "\0\0\0\x01"));
    let (_, summary) = mark(&[&unfinished, &binary[0], &binary[1]]);
    assert!(summary.contains("3.2 moonquakes (not written yet in 1)\n"), "{summary}");
    assert!(summary.contains("    2  this is not text"), "{summary}");
    assert!(!summary.contains("Commonest") && !summary.contains("Totals"), "{summary}");
}
