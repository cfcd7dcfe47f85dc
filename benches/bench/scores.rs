//! What must always hold of marks, over all of the planted faults.

use crate::measure::{Goals, median, show};
use crate::support::dice::Dice;
use crate::support::planted::{self, Fault};
use crate::support::scores::{Marks, TEXT_FAULTS, score, with_text_faults};
use crate::support::{Scratch, baseline};

const PROGRAMS: [&str; 8] = [
    "baseline",
    "students/copies",
    "students/flat",
    "students/globals",
    "students/starter_a",
    "students/starter_b",
    "students/starter_c",
    "students/unseen",
];
const PAIRS_A_PROGRAM: usize = 10;
const COMPARED_A_PROGRAM: usize = 4;
/// The random games add to only one scored game a stage, and take most of the time.
const FEWER_GAMES: &str = "--games=100";

pub fn measure(goals: &mut Goals) {
    right_and_half_built(goals);
    text_faults(goals);
    planted_faults(goals);
    compilers(goals);
}

fn right_and_half_built(goals: &mut Goals) {
    let mut sources = PROGRAMS.map(baseline::source).to_vec();
    let mut written = vec![11; sources.len()];
    for (index, (_, edits)) in baseline::half_built().iter().enumerate() {
        sources.push(baseline::edit(baseline::source("baseline"), edits).unwrap());
        written.push(index + 1);
    }
    let class = built(&sources);
    let mut wrong = 0;
    for seed in 1..=5 {
        let all = score(&class, &[FEWER_GAMES, &format!("--seed={seed}")], None);
        for (marks, &written) in all.iter().zip(&written) {
            let due = |stage| if stage < written { 100.0 } else { 0.0 };
            wrong += (0..11).filter(|&stage| marks.stages[stage] != due(stage)).count();
        }
    }
    goals.at_most("right or unwritten stages that do not score 100 or 0", wrong as f64, 0.0);
}

fn text_faults(goals: &mut Goals) {
    let alone = |fault| with_text_faults(baseline::source("baseline"), &[fault]);
    let mut sources: Vec<_> = TEXT_FAULTS.iter().copied().map(alone).collect();
    sources.extend(PROGRAMS.map(|name| with_text_faults(baseline::source(name), TEXT_FAULTS)));
    let totals = score(&built(&sources), &[FEWER_GAMES], None).into_iter().map(|marks| marks.total);
    let what = format!("lowest total of {} programs with text faults", sources.len());
    goals.at_least(&what, totals.fold(100.0, f64::min), 90.0);
}

fn planted_faults(goals: &mut Goals) {
    let mut totals = Vec::new();
    let mut unpunished = 0;
    let mut fixes = 0;
    let mut drops = Vec::new();
    for name in PROGRAMS {
        let faults = planted::faults(name);
        let singles = score_sets(name, &Vec::from_iter(faults.iter().map(|fault| vec![fault])));
        totals.extend(singles.iter().map(|marks| marks.total));
        unpunished +=
            singles.iter().filter(|marks| !marks.passes_check && marks.total == 100.0).count();

        let pairs = (0..).map(|seed| Dice(seed).sample(&faults, 2));
        let pairs = pairs.filter(|pair| planted::edited(name, pair).is_some());
        let pairs: Vec<_> = pairs.take(PAIRS_A_PROGRAM).collect();
        for (pair, both) in pairs.iter().zip(score_sets(name, &pairs)) {
            for (left, fixed) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                let index = faults.iter().position(|fault| std::ptr::eq(fault, left)).unwrap();
                let drop = both.total - singles[index].total;
                fixes += 1;
                if drop > 0.0 {
                    let [left, fixed] = [left, fixed].map(|fault| &fault.description);
                    println!("    {name} loses {drop:.1} when it {left}, and no longer {fixed}");
                    drops.push(drop);
                }
            }
        }
    }
    show(&format!("median total with one of {} faults", totals.len()), median(totals));
    goals.at_most("of those, failed by check and given 100", unpunished as f64, 0.0);
    // Each is printed above, as it takes reading to tell whether one fault hid the other.
    goals.at_most(&format!("of {fixes} fixes, lowered the total"), drops.len() as f64, 3.0);
    show("the largest drop", drops.into_iter().fold(0.0, f64::max));
}

fn compilers(goals: &mut Goals) {
    let class = Scratch::new();
    for (number, name) in PROGRAMS.into_iter().enumerate() {
        let faults = planted::faults(name);
        for (index, fault) in Dice(1).sample(&faults, COMPARED_A_PROGRAM).into_iter().enumerate() {
            class.write(&format!("{number}-{index}.c"), planted::edited(name, &[fault]).unwrap());
        }
    }
    let [gcc, clang] = ["gcc", "clang"].map(|name| score(&class, &[FEWER_GAMES], Some(name)));
    let differ = gcc.iter().zip(&clang).filter(|(gcc, clang)| gcc.lost != clang.lost);
    let differ = differ.inspect(|both| println!("    {both:?}")).count();
    let what = format!("of {} sources, marked differently with gcc and clang", gcc.len());
    goals.at_most(&what, differ as f64, 0.0);
}

fn score_sets(name: &str, sets: &[Vec<&Fault>]) -> Vec<Marks> {
    let sources: Vec<_> = sets.iter().map(|set| planted::edited(name, set).unwrap()).collect();
    score(&built(&sources), &[FEWER_GAMES], None)
}

/// A class of built programs, in the same order. Unset variables are 0, as in the plain build.
fn built(sources: &[String]) -> Scratch {
    let class = Scratch::new();
    for (number, source) in sources.iter().enumerate() {
        let name = format!("{number:03}");
        baseline::compile(&class, &name, source, &["-O0", "-ftrivial-auto-var-init=zero"]);
        std::fs::remove_file(class.path(&format!("{name}.c"))).unwrap();
    }
    class
}
