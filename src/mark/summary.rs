//! How the class did as a whole. It does not depend on the order in which submissions are added.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::assessment::Assessment;
use super::listing::{Kind, shown};
use crate::check::Stage;
use crate::check::decide::findings::StageResult;
use crate::check::report::input::labelled;
use crate::text::{counted, wrap};

const MOST_RULES: usize = 5;
const WIDTH: usize = 70;

/// One thing to count about a submission: a topic, a subject and a detail. It is all text, so that
/// it can be kept for the next run.
pub type Fact = [String; 3];

// The topics.
const FAULTLESS: &str = "faultless";
const PROBLEM: &str = "problem";
const WEAKNESS: &str = "weakness";
const PASSED: &str = "passed";
const UNWRITTEN: &str = "unwritten";
const BROKEN_RULE: &str = "broken rule";
const ID: &str = "id";
const OTHERS_LEFT_OUT: &str = "These files were handed in, but not used";
const WORK_LEFT_OUT: &str = "These C files and archives were not built";

pub fn facts(assessment: &Assessment) -> Vec<Fact> {
    let mut facts = Vec::new();
    let mut add = |topic: &str, subject: &str, detail: &str| {
        facts.push([topic, subject, detail].map(String::from))
    };
    add(ID, &assessment.submission.id, &assessment.submission.name);
    for file in assessment.not_built() {
        let is_work = file.is_c_file() || file.kind == Kind::Archive;
        add(if is_work { WORK_LEFT_OUT } else { OTHERS_LEFT_OUT }, &shown(&file.path), "");
    }
    if let Some(weakness) = assessment.weakness() {
        add(WEAKNESS, &weakness, "");
    }
    let (findings, last) = match &assessment.checked {
        Ok(checked) => (&checked.findings, checked.options.stage),
        Err(problem) => {
            add(PROBLEM, &problem.kind, "");
            return facts;
        }
    };
    if findings.faults.is_empty() {
        add(FAULTLESS, "", "");
    }
    for stage in last.so_far().filter(|&stage| findings.result(stage) == StageResult::Passed) {
        add(PASSED, &stage.to_string(), "");
    }
    for stage in &findings.unwritten {
        add(UNWRITTEN, &stage.to_string(), "");
    }
    // Two faults in one rule count as one submission.
    let mut counted = BTreeSet::new();
    for fault in findings.faults.iter().filter(|fault| !fault.unwritten) {
        let rule = fault.culprit.rule();
        if counted.insert(rule) {
            let input = &fault.failure.trial.trace.input;
            add(BROKEN_RULE, &format!("{}: {}", rule.id(), rule.text()), input);
        }
    }
    facts
}

/// Each submission's total, by its place in the table.
pub type Totals = BTreeMap<usize, Option<f64>>;

#[derive(Default)]
pub struct Summary {
    pub totals: Totals,
    reused: usize,
    /// By topic, and then by subject.
    details: BTreeMap<String, BTreeMap<String, Vec<String>>>,
}

impl Summary {
    pub fn add(&mut self, index: usize, total: Option<f64>, facts: Vec<Fact>, is_reused: bool) {
        self.totals.insert(index, total);
        self.reused += usize::from(is_reused);
        for [topic, subject, detail] in facts {
            let details = self.details.entry(topic).or_default().entry(subject).or_default();
            details.insert(details.partition_point(|other| *other < detail), detail);
        }
    }

    /// `last` is the last stage that was checked.
    pub fn text(&self, last: Stage) -> String {
        let (all, faultless) = (self.totals.len(), self.count(FAULTLESS, ""));
        let unchecked: usize = self.subjects(PROBLEM).map(|(_, details)| details.len()).sum();
        let mut text = format!(
            "{}: {faultless} passed, {} failed, {unchecked} could not be checked.\n",
            counted(all, "submission"),
            all - faultless - unchecked,
        );
        let counts = |topic| {
            self.subjects(topic)
                .map(|(subject, details)| format!("{:>5}  {subject}\n", details.len()))
        };
        text.extend(counts(PROBLEM));
        if self.reused > 0 {
            text += &format!("Reused {} from an earlier run.\n", counted(self.reused, "result"));
        }
        text +=
            &paragraph("These were checked, but a fault may have gone unseen", counts(WEAKNESS));
        let stages = last.so_far().filter(|_| unchecked < all).map(|stage| self.passes(stage));
        text += &paragraph(&format!("Passed each stage, of all {all}"), stages);
        if let Some(median) = median(self.totals.values().flatten().copied().collect()) {
            text += &format!("\nThe median total is {median}.\n");
        }
        text += &self.commonest_faults();
        // What the tutor must look at by hand comes last, where it stays on the screen.
        for topic in [OTHERS_LEFT_OUT, WORK_LEFT_OUT] {
            text += &paragraph(topic, self.subjects(topic).map(|(file, _)| format!("  {file}\n")));
        }
        let shared = self.subjects(ID).filter(|(_, rows)| rows.len() > 1);
        let shared = shared.map(|(id, rows)| format!("  {id}: {}\n", rows.join(", ")));
        text + &paragraph("These ids have more than one row, so choose which row counts", shared)
    }

    fn passes(&self, stage: Stage) -> String {
        let count = self.count(PASSED, &stage.to_string());
        let unwritten = match self.count(UNWRITTEN, &stage.to_string()) {
            0 => String::new(),
            count => format!(" (not written yet in {count})"),
        };
        let share = 100 * count / self.totals.len();
        format!("{count:>5}  {share:>3}%  {stage} {}{unwritten}\n", stage.topic())
    }

    fn commonest_faults(&self) -> String {
        let mut rules: Vec<_> = self.subjects(BROKEN_RULE).collect();
        rules.sort_by_key(|(_, inputs)| Reverse(inputs.len()));
        let lines = rules.into_iter().take(MOST_RULES).map(|(rule, inputs)| {
            let shortest = inputs.iter().min_by_key(|input| input.len()).map_or("", String::as_str);
            let about = format!("{}\n{}", wrap(rule, WIDTH).join("\n"), labelled(shortest));
            format!("{:>5}  {}\n", inputs.len(), about.trim_end().replace('\n', "\n       "))
        });
        paragraph("Commonest faults, by rule, and how many submissions have each", lines)
    }

    fn subjects(&self, topic: &str) -> impl Iterator<Item = (&String, &Vec<String>)> + use<'_> {
        self.details.get(topic).into_iter().flatten()
    }

    fn count(&self, topic: &str, subject: &str) -> usize {
        self.details.get(topic).and_then(|subjects| subjects.get(subject)).map_or(0, Vec::len)
    }
}

/// Nothing if there are no lines.
pub fn paragraph(title: &str, lines: impl IntoIterator<Item = String>) -> String {
    let lines = String::from_iter(lines);
    if lines.is_empty() { lines } else { format!("\n{title}:\n{lines}") }
}

/// To two decimal places.
fn median(mut totals: Vec<f64>) -> Option<f64> {
    totals.sort_by(f64::total_cmp);
    let middle = (totals.get(totals.len() / 2)? + totals[(totals.len() - 1) / 2]) / 2.0;
    Some((middle * 100.0).round() / 100.0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_median_of_an_even_class_is_the_mean_of_its_middle_two() {
        assert_eq!(super::median(vec![100.0, 9.9, 10.2, 90.0]), Some(50.1));
    }
}
