//! Mutation testing of the table of rules by kinds of tile. For each cell, a program forgets that
//! kind of tile in that rule. `check` must find it with the fixed games, and it must cost marks.
//!
//! The edits are in `tests/fixtures/tiles/`. One that is named after a site is planted once for each
//! kind of tile. The others are about the first and last layer and the limits, and are planted once.

use std::fs;
use std::process::Command;

use crate::measure::Goals;
use crate::support::{MOONLANDER, Scratch, baseline, planted, project_file, scores};

/// Each source, and its edits.
const FIXTURES: [(&str, &str); 2] =
    [("baseline", "tiles/baseline"), ("students/starter_a", "tiles/starter_a")];
const SEEDS: [&str; 3] = ["1", "2", "3"];

const MADE_IN_PLAY: &[&str] = &["hole_down", "hole_up", "portal"];

/// Each site, with the kinds of tile that it can never meet.
const SITES: [(&str, &[&str]); 12] = [
    ("lander_on", &["cheese", "rock", "lander", "hole_down", "hole_up", "portal"]),
    ("cheese_on", MADE_IN_PLAY),
    ("rock_on", MADE_IN_PLAY),
    ("large_rock_on", MADE_IN_PLAY),
    ("player_on", MADE_IN_PLAY),
    ("move_onto", &[]),
    ("dig_into", &[]),
    ("dig_above", &["rock", "lander", "hole_up"]),
    ("jump_from", &["no_tile", "cheese", "rock", "lander", "portal"]),
    ("near_portal_on", &[]),
    ("far_portal_on", &[]),
    ("trip_onto", &[]),
];

/// Each kind of tile, with the first stage that has it.
const KINDS: [(&str, &str); 9] = [
    ("empty", "1.1"),
    ("last_tile", "1.1"),
    ("no_tile", "1.1"),
    ("cheese", "1.2"),
    ("rock", "1.2"),
    ("lander", "1.1"),
    ("hole_down", "4.1"),
    ("hole_up", "4.1"),
    ("portal", "4.2"),
];

struct Mutant {
    name: String,
    /// It must be found by the end of this stage.
    stage: String,
    code: String,
}

pub fn measure(goals: &mut Goals) {
    let names = [&SITES.map(|(site, _)| site)[..], &KINDS.map(|(kind, _)| kind)].concat();
    assert_eq!(names_in_the_table(), names, "each site and kind of the table needs mutants");
    for (source, edits) in FIXTURES {
        let mutants = mutants(source, edits);
        let mut missed = 0.0;
        let mut unpunished = 0.0;
        for mutant in &mutants {
            let class = Scratch::new();
            let program = baseline::compile(&class, "mutant", &mutant.code, &["-O0"]);
            // Or else `mark` would build it again.
            fs::remove_file(class.path("mutant.c")).unwrap();
            for seed in SEEDS {
                if !is_found(&program, &mutant.stage, seed) {
                    println!("    seed {seed} misses {}", mutant.name);
                    missed += 1.0;
                }
            }
            if scores::score(&class, &["--games", "1"], None)[0].total >= 100.0 {
                println!("    full marks for {}", mutant.name);
                unpunished += 1.0;
            }
        }
        let checks = mutants.len() * SEEDS.len();
        goals.at_most(&format!("{source}: missed in {checks} checks"), missed, 0.0);
        goals.at_most(&format!("{source}: of {}, full marks", mutants.len()), unpunished, 0.0);
    }
}

/// The names of the sites and then the kinds. A benchmark cannot import them from a binary.
fn names_in_the_table() -> Vec<String> {
    let table = fs::read_to_string(project_file("src/check/inputs/table.rs")).unwrap();
    let list = |start| table.split_once(start).unwrap().1.split_once("];").unwrap().0;
    let lists = [list("pub const SITES"), list("pub const KINDS")].concat();
    lists.split('"').skip(1).step_by(2).map(String::from).collect()
}

fn mutants(source: &str, edits: &str) -> Vec<Mutant> {
    let header = fs::read_to_string(project_file("tests/fixtures/tiles/forgets.h")).unwrap();
    let faults = planted::faults(edits);
    for (site, _) in SITES {
        assert!(faults.iter().any(|fault| fault.description == site), "{edits} lacks {site}");
    }
    let mut mutants = Vec::new();
    for fault in &faults {
        let name = &fault.description;
        let code = planted::edited(source, &[fault]).expect(name);
        let Some((_, impossible)) = SITES.iter().find(|(site, _)| site == name) else {
            mutants.push(Mutant { name: name.clone(), stage: fault.stage.clone(), code });
            continue;
        };
        for (kind, stage) in KINDS.into_iter().filter(|(kind, _)| !impossible.contains(kind)) {
            mutants.push(Mutant {
                name: format!("{name}_{kind}"),
                stage: stage.max(&fault.stage).to_owned(),
                code: format!("#define KIND {}\n{header}{code}", kind.to_uppercase()),
            });
        }
    }
    mutants
}

fn is_found(program: &str, stage: &str, seed: &str) -> bool {
    let words = ["check", "--games", "1", "--stage", stage, "--seed", seed, program];
    let output = Command::new(MOONLANDER).args(words).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
    !output.status.success()
}
