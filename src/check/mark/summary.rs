//! How the class did as a whole.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::outcome::Mark;
use crate::check::decide::findings::StageResult;
use crate::check::report::text::input_in_a_line;
use crate::check::{Feature, Stage};
use crate::text::{counted, wrap};

const MOST_RULES: usize = 5;
const WIDTH: usize = 70;

#[derive(Default)]
pub struct Summary {
    submissions: usize,
    faultless: usize,
    /// By the words before any colon.
    problems: BTreeMap<String, usize>,
    passes: BTreeMap<Stage, usize>,
    /// How many submissions break each rule, and the shortest input that shows it.
    rules: BTreeMap<Feature, (usize, String)>,
}

impl Summary {
    pub fn add(&mut self, mark: &Mark) {
        self.submissions += 1;
        let grade = match &mark.grade {
            Ok(grade) => grade,
            Err(problem) => {
                let kind = problem.split(':').next().unwrap_or_default();
                *self.problems.entry(kind.to_owned()).or_default() += 1;
                return;
            }
        };
        self.faultless += usize::from(grade.faults.is_empty());
        for (stage, &result) in Stage::Portals.so_far().zip(&grade.stages) {
            *self.passes.entry(stage).or_default() += usize::from(result == StageResult::Passed);
        }
        let mut broken = BTreeSet::new();
        for (rule, input) in &grade.faults {
            let (count, example) = self.rules.entry(*rule).or_insert((0, input.clone()));
            *count += usize::from(broken.insert(rule));
            if input.len() < example.len() {
                example.clone_from(input);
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
        if !self.passes.is_empty() {
            text += &format!("\nPassed each stage, of all {}:\n", self.submissions);
        }
        for (stage, count) in &self.passes {
            let share = 100 * count / self.submissions;
            text += &format!("{count:>5}  {share:>3}%  {stage} {}\n", stage.topic());
        }
        text + &self.commonest_faults()
    }

    fn commonest_faults(&self) -> String {
        let mut rules: Vec<_> = self.rules.iter().collect();
        rules.sort_by_key(|(rule, (count, _))| (Reverse(count), rule.stage()));
        let mut text = String::new();
        if !rules.is_empty() {
            text += "\nCommonest faults, by rule, and how many submissions have each:\n";
        }
        let indented = |text: String| wrap(&text, WIDTH).join("\n       ");
        for (rule, (count, input)) in rules.into_iter().take(MOST_RULES) {
            let about = indented(format!("{}: {}", rule.id(), rule.text()));
            let example = indented(input_in_a_line(input));
            text += &format!("{count:>5}  {about}\n       {example}\n");
        }
        text
    }
}
