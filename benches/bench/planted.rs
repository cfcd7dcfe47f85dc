//! `check` on planted faults. A result is exact if it has as many faults as there are causes, each
//! at its stage. Each report's sentences are also held against what the two programs print.

use std::process::Command;

use crate::measure::{Goals, show};
use crate::support::dice::Dice;
use crate::support::json::fields;
use crate::support::planted::{self, Fault, TUNED};
use crate::support::{MOONLANDER, Scratch, project_file, truth};

/// It was written after the tuning, so it has no goal.
const UNSEEN: &str = "students/unseen";

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Exact,
    /// Each fault that it reports is a cause, but some cause is left out.
    SaidLess,
    /// Too many faults, or one at a wrong stage.
    Wrong,
}

pub fn measure(goals: &mut Goals) {
    let mut untrue = Vec::new();
    // The floor is what version 2.0.0 gets on these faults.
    goals.aim_for("exact in all, %", hunt_in(&TUNED, &mut untrue), 95.0, 100.0 * 201.0 / 219.0);
    if project_file(&format!("tests/fixtures/{UNSEEN}.faults")).exists() {
        println!("\nplanted, in a program that `check` was not tuned on");
        show("exact in all, %", hunt_in(&[UNSEEN], &mut untrue));
    }
    for complaint in &untrue {
        println!("    {complaint}");
    }
    goals.at_most("untrue statements in all those reports", untrue.len() as f64, 0.0);
}

/// Shows the figures, and gives the percentage of all results that are exact.
fn hunt_in(sources: &[&str], untrue: &mut Vec<String>) -> f64 {
    let mut all = Vec::new();
    for (kind, size, wanted) in [("singles", 1, usize::MAX), ("pairs", 2, 8), ("triples", 3, 4)] {
        let mut outcomes = Vec::new();
        for source in sources {
            let faults = planted::faults(source);
            let results = sets(&faults, size).filter_map(|set| hunt(source, &set, untrue));
            outcomes.extend(results.take(wanted));
        }
        let exact = count(&outcomes, Outcome::Exact);
        let what = format!("{kind}: {exact} of {} exact, %", outcomes.len());
        show(&what, 100.0 * exact / outcomes.len() as f64);
        all.append(&mut outcomes);
    }
    show(
        &format!("of {}, too many faults or a wrong stage", all.len()),
        count(&all, Outcome::Wrong),
    );
    show(&format!("of {}, only said less", all.len()), count(&all, Outcome::SaidLess));
    100.0 * count(&all, Outcome::Exact) / all.len() as f64
}

fn count(outcomes: &[Outcome], kind: Outcome) -> f64 {
    outcomes.iter().filter(|&&outcome| outcome == kind).count() as f64
}

/// Every single fault, or else as many seeded sets of this size as there are faults.
fn sets(faults: &[Fault], size: usize) -> impl Iterator<Item = Vec<&Fault>> {
    let mut dice = Dice(size as u64);
    faults.iter().map(move |fault| if size == 1 { vec![fault] } else { dice.sample(faults, size) })
}

/// Runs a default check, and prints a miss. Gives `None` if the faults' edits overlap.
fn hunt(source: &str, faults: &[&Fault], untrue: &mut Vec<String>) -> Option<Outcome> {
    let scratch = Scratch::new();
    let program = planted::plant(&scratch, source, faults);
    assert!(program.is_some() || faults.len() > 1, "{source}: {}", faults[0].description);
    let program = program?;
    let output = Command::new(MOONLANDER).args(["check", "--json", &program]).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
    let json = String::from_utf8(output.stdout).unwrap();
    let causes: Vec<_> =
        faults.iter().map(|fault| format!("{} {}", fault.stage, fault.description)).collect();
    let causes = causes.join("; ");
    for complaint in truth::untrue(&json, &program) {
        untrue.push(format!("{source}: {causes}: {complaint}"));
    }
    let found = fields(&json, "stage");
    let has_a_cause = |stage: &&str| {
        let reports = found.iter().filter(|&other| other == stage).count();
        reports <= faults.iter().filter(|fault| fault.stage == *stage).count()
    };
    let outcome = match found.iter().all(has_a_cause) {
        true if found.len() == faults.len() => return Some(Outcome::Exact),
        true => Outcome::SaidLess,
        false => Outcome::Wrong,
    };
    println!("    found {found:?} in {source}: {causes}");
    Some(outcome)
}
