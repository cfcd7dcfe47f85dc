//! How the class did as a whole.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::histogram;
use super::outcome::{BrokenRule, Mark};
use super::submission::Submission;
use crate::check::decide::findings::StageResult;
use crate::check::report::layout::input_on_one_line;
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
    rules: BTreeMap<Feature, RuleTally>,
    totals: Vec<f64>,
    /// The C files and archives that were not built, and then the other files.
    work_left_out: Vec<String>,
    others_left_out: Vec<String>,
    rows_by_id: BTreeMap<String, Vec<String>>,
}

struct RuleTally {
    /// How many submissions break the rule.
    count: usize,
    /// The shortest input that shows it broken.
    example: String,
}

impl Summary {
    pub fn add(&mut self, submission: &Submission, mark: &Mark) {
        self.submissions += 1;
        self.rows_by_id.entry(submission.id.clone()).or_default().push(submission.name.clone());
        for file in &mark.inventory.not_built {
            let list =
                if file.may_be_work { &mut self.work_left_out } else { &mut self.others_left_out };
            list.push(file.path.clone());
        }
        let grade = match &mark.grade {
            Ok(grade) => grade,
            Err(problem) => {
                *self.problems.entry(problem.kind.clone()).or_default() += 1;
                return;
            }
        };
        if let Some(weakness) = &grade.weakness {
            *self.weaknesses.entry(weakness.clone()).or_default() += 1;
        }
        if grade.faults.is_empty() {
            self.faultless += 1;
        }
        for (stage, &result) in Stage::Portals.so_far().zip(&grade.stages) {
            let passes = self.passes.entry(stage).or_default();
            if result == StageResult::Passed {
                *passes += 1;
            }
        }
        for &stage in &grade.unwritten {
            *self.unwritten.entry(stage).or_default() += 1;
        }
        self.totals.extend(mark.score().map(|score| score.total));
        let mut broken = BTreeSet::new();
        for BrokenRule { rule, input, .. } in
            grade.faults.iter().filter(|fault| !fault.is_unwritten)
        {
            let tally =
                self.rules.entry(*rule).or_insert(RuleTally { count: 0, example: input.clone() });
            // Two faults in one rule count as one submission.
            if broken.insert(rule) {
                tally.count += 1;
            }
            if input.len() < tally.example.len() {
                tally.example.clone_from(input);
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
        text + &self.commonest_faults() + &histogram::text(&self.totals) + &self.loose_ends()
    }

    /// What the tutor must look at by hand. It comes last, where it stays on the screen.
    fn loose_ends(&self) -> String {
        let shared = self.rows_by_id.iter().filter(|(_, rows)| rows.len() > 1);
        let shared: Vec<_> =
            shared.map(|(id, rows)| format!("{id}: {}", rows.join(", "))).collect();
        let mut text = String::new();
        for (title, lines) in [
            ("These files were handed in, but not used", &self.others_left_out),
            ("These C files and archives were not built", &self.work_left_out),
            ("These ids have more than one row, so choose which row counts", &shared),
        ] {
            if !lines.is_empty() {
                text += &format!("\n{title}:\n  {}\n", lines.join("\n  "));
            }
        }
        text
    }

    fn commonest_faults(&self) -> String {
        let mut rules: Vec<_> = self.rules.iter().collect();
        rules.sort_by_key(|(rule, tally)| (Reverse(tally.count), rule.stage()));
        let mut text = String::new();
        if !rules.is_empty() {
            text += "\nCommonest faults, by rule, and how many submissions have each:\n";
        }
        let indented = |text: String| wrap(&text, WIDTH).join("\n       ");
        for (rule, RuleTally { count, example }) in rules.into_iter().take(MOST_RULES) {
            let about = indented(format!("{}: {}", rule.id(), rule.text()));
            let example = indented(input_on_one_line(example));
            text += &format!("{count:>5}  {about}\n       {example}\n");
        }
        text
    }
}
