//! How the class did as a whole. It does not depend on the order in which submissions are added.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::assessment::Assessment;
use super::listing::{Kind, shown};
use crate::check::decide::findings::{Findings, StageResult};
use crate::check::report::input::labelled;
use crate::check::{Feature, Stage};
use crate::text::{counted, wrap};

const MOST_RULES: usize = 5;
const WIDTH: usize = 70;

#[derive(Default)]
pub struct Summary {
    submissions: usize,
    faultless: usize,
    /// How many had each kind of problem.
    problems: BTreeMap<String, usize>,
    /// How many had each kind of weaker check.
    weaknesses: BTreeMap<String, usize>,
    passes: BTreeMap<Stage, usize>,
    unwritten: BTreeMap<Stage, usize>,
    /// For each rule, an input from each submission that breaks it.
    broken_rules: BTreeMap<Feature, Vec<String>>,
    totals: Vec<f64>,
    /// The C files and archives that were not built, and then the other files.
    work_left_out: BTreeSet<String>,
    others_left_out: BTreeSet<String>,
    rows_by_id: BTreeMap<String, BTreeSet<String>>,
}

impl Summary {
    pub fn add(&mut self, assessment: &Assessment) {
        let submission = assessment.submission;
        self.submissions += 1;
        self.rows_by_id.entry(submission.id.clone()).or_default().insert(submission.name.clone());
        for file in assessment.not_built() {
            if file.is_c_file() || file.kind == Kind::Archive {
                self.work_left_out.insert(shown(&file.path));
            } else {
                self.others_left_out.insert(shown(&file.path));
            }
        }
        if let Some(weakness) = assessment.weakness() {
            *self.weaknesses.entry(weakness).or_default() += 1;
        }
        self.totals.extend(assessment.score.as_ref().map(|score| score.total));
        match &assessment.checked {
            Ok(checked) => self.add_findings(&checked.findings, checked.last),
            Err(problem) => *self.problems.entry(problem.kind.clone()).or_default() += 1,
        }
    }

    fn add_findings(&mut self, findings: &Findings, last: Stage) {
        self.faultless += usize::from(findings.faults.is_empty());
        for stage in last.so_far() {
            let has_passed = findings.result(stage) == StageResult::Passed;
            *self.passes.entry(stage).or_default() += usize::from(has_passed);
        }
        for &stage in &findings.unwritten {
            *self.unwritten.entry(stage).or_default() += 1;
        }
        // Two faults in one rule count as one submission.
        let mut counted = BTreeSet::new();
        for fault in &findings.faults {
            let rule = fault.culprit.rule();
            if !fault.unwritten && counted.insert(rule) {
                self.broken_rules
                    .entry(rule)
                    .or_default()
                    .push(fault.failure.trial.trace.input.clone());
            }
        }
    }

    pub fn text(&self) -> String {
        let unchecked: usize = self.problems.values().sum();
        let mut text = format!(
            "{}: {} passed, {} failed, {unchecked} could not be checked.\n",
            counted(self.submissions, "submission"),
            self.faultless,
            self.submissions - self.faultless - unchecked,
        );
        for (problem, count) in &self.problems {
            text += &format!("{count:>5}  {problem}\n");
        }
        if !self.weaknesses.is_empty() {
            text += "\nThese were checked, but a fault may have gone unseen:\n";
        }
        for (weakness, count) in &self.weaknesses {
            text += &format!("{count:>5}  {weakness}\n");
        }
        if !self.passes.is_empty() {
            text += &format!("\nPassed each stage, of all {}:\n", self.submissions);
        }
        for (stage, count) in &self.passes {
            let share = 100 * count / self.submissions;
            text += &format!("{count:>5}  {share:>3}%  {stage} {}", stage.topic());
            if let Some(unwritten) = self.unwritten.get(stage) {
                text += &format!(" (not written yet in {unwritten})");
            }
            text += "\n";
        }
        if let Some(median) = median(self.totals.clone()) {
            text += &format!("\nThe median total is {median}.\n");
        }
        text + &self.commonest_faults() + &self.loose_ends()
    }

    /// What the tutor must look at by hand. It comes last, where it stays on the screen.
    fn loose_ends(&self) -> String {
        let shared = self.rows_by_id.iter().filter(|(_, rows)| rows.len() > 1);
        let shared = shared.map(|(id, rows)| format!("{id}: {}", joined(rows, ", "))).collect();
        let mut text = String::new();
        for (title, lines) in [
            ("These files were handed in, but not used", &self.others_left_out),
            ("These C files and archives were not built", &self.work_left_out),
            ("These ids have more than one row, so choose which row counts", &shared),
        ] {
            if !lines.is_empty() {
                text += &format!("\n{title}:\n  {}\n", joined(lines, "\n  "));
            }
        }
        text
    }

    fn commonest_faults(&self) -> String {
        let mut rules: Vec<_> = self.broken_rules.iter().collect();
        rules.sort_by_key(|(rule, inputs)| (Reverse(inputs.len()), rule.stage()));
        let mut text = String::new();
        if !rules.is_empty() {
            text += "\nCommonest faults, by rule, and how many submissions have each:\n";
        }
        let indented = |text: String| wrap(&text, WIDTH).join("\n       ");
        for (rule, inputs) in rules.into_iter().take(MOST_RULES) {
            let about = indented(format!("{}: {}", rule.id(), rule.text()));
            let shortest = inputs.iter().min_by_key(|&input| (input.len(), input));
            let example =
                labelled(shortest.map_or("", String::as_str)).trim_end().replace('\n', "\n       ");
            text += &format!("{:>5}  {about}\n       {example}\n", inputs.len());
        }
        text
    }
}

/// To two decimal places.
fn median(mut totals: Vec<f64>) -> Option<f64> {
    totals.sort_by(f64::total_cmp);
    let middle = (totals.get(totals.len() / 2)? + totals[(totals.len() - 1) / 2]) / 2.0;
    Some((middle * 100.0).round() / 100.0)
}

fn joined(texts: &BTreeSet<String>, separator: &str) -> String {
    Vec::from_iter(texts.iter().cloned()).join(separator)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_median_of_an_even_class_is_the_mean_of_its_middle_two() {
        assert_eq!(super::median(vec![100.0, 9.9, 10.2, 90.0]), Some(50.1));
    }
}
