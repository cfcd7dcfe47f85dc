//! The results, as CSV for a spreadsheet or as JSON, a row at a time.

use super::assessment::Assessment;
use super::listing::shown;
use super::score::report::{lost_games_json, stages_json};
use super::submission::Submission;
use crate::check::decide::findings::{Fault, StageResult};
use crate::check::report::named_line::named_line;
use crate::check::report::{explain, json};
use crate::check::{Checked, Stage};
use crate::text::csv;
use crate::text::json::{list, object, or_null, string};

pub struct Table {
    pub is_json: bool,
    /// Excel reads UTF-8 only after a byte-order mark, but that trips up scripts. So CSV is plain
    /// ASCII, with no mark, unless a name needs more.
    pub is_ascii: bool,
    /// The last stage that has a column.
    pub last: Stage,
    pub has_scores: bool,
}

pub fn has_ascii_names(submission: &Submission) -> bool {
    let has_ascii_files = submission.files.iter().all(|file| shown(&file.path).is_ascii());
    // A problem's cell may name any of the files.
    submission.name.is_ascii() && (submission.work.is_program() || has_ascii_files)
}

impl Table {
    pub fn row(&self, assessment: &Assessment) -> String {
        if self.is_json {
            return self.json(assessment);
        }
        let texts = self.cells(assessment).into_iter().map(Option::unwrap_or_default);
        Vec::from_iter(texts.map(|text| cell(&text))).join(",") + "\n"
    }

    /// The row, after the heading if it is the first, or else after any separator.
    pub fn printed(&self, index: usize, row: &str) -> String {
        let before = match index {
            0 if self.is_json => "[\n",
            _ if self.is_json => ",\n",
            0 if self.is_ascii => &self.heading(),
            0 => &format!("\u{feff}{}", self.heading()),
            _ => "",
        };
        format!(
            "{before}{}",
            if self.is_ascii && !row.is_ascii() { in_ascii(row) } else { row.to_owned() }
        )
    }

    pub fn foot(&self) -> &'static str {
        if self.is_json { "\n]\n" } else { "" }
    }

    fn heading(&self) -> String {
        let mut columns = vec!["submission".to_owned()];
        columns.extend(self.last.so_far().map(|stage| stage.to_string()));
        columns.extend(["reached", "faults", "first fault", "problem"].map(String::from));
        if self.has_scores {
            columns.extend(self.last.so_far().map(|stage| format!("score {stage}")));
            columns.extend(["total", "student", "id"].map(String::from));
        }
        columns.join(",") + "\n"
    }

    /// `None` is an empty cell.
    fn cells(&self, assessment: &Assessment) -> Vec<Option<String>> {
        let Assessment { submission, checked, score, .. } = assessment;
        let problem = checked.as_ref().err().map(|problem| problem.text.clone());
        let checked = checked.as_ref().ok();
        let findings = checked.map(|checked| &checked.findings);
        let result =
            |stage| findings.map_or(StageResult::NotTried, |findings| findings.result(stage));
        let mut cells = vec![Some(submission.name.clone())];
        cells.extend(self.last.so_far().map(|stage| Some(result(stage).text().to_owned())));
        cells.extend([
            findings.and_then(|findings| findings.reached()).map(|stage| stage.to_string()),
            findings.map(|findings| findings.faults.len().to_string()),
            checked
                .and_then(|checked| Some(on_one_line(checked.findings.faults.first()?, checked))),
            problem.or(assessment.weakness()),
        ]);
        if self.has_scores {
            let percent =
                |stage| Some(score.as_ref()?.stages[stage as usize].percent().to_string());
            cells.extend(self.last.so_far().map(percent));
            cells.push(score.as_ref().map(|score| score.total.to_string()));
            cells.extend([Some(submission.student.clone()), Some(submission.id.clone())]);
        }
        cells
    }

    fn json(&self, assessment: &Assessment) -> String {
        let Assessment { submission, built, checked, score } = assessment;
        let problem = checked.as_ref().err();
        let compiler_message = problem.and_then(|problem| problem.compiler_message.as_ref());
        let mut fields = vec![
            ("submission", string(&submission.name)),
            ("problem", or_null(problem.map(|problem| string(&problem.text)))),
            ("compiler_message", or_null(compiler_message.map(string))),
            ("result", or_null(checked.as_ref().ok().map(json::text))),
        ];
        let scored = score.as_ref().zip(checked.as_ref().ok());
        let lost_games = scored.map(|(score, checked)| lost_games_json(score, checked));
        if self.has_scores {
            fields.extend([
                ("scores", or_null(score.as_ref().map(stages_json))),
                ("total", or_null(score.as_ref().map(|score| score.total))),
                ("lost_games", or_null(lost_games)),
            ]);
        }
        fields.extend([
            ("student", string(&submission.student)),
            ("id", string(&submission.id)),
            ("built", list(built.iter().map(|path| string(shown(path))))),
            ("not_built", list(assessment.not_built().map(|file| string(shown(&file.path))))),
        ]);
        object(fields)
    }
}

fn on_one_line(fault: &Fault, checked: &Checked) -> String {
    let what = match named_line(0, checked) {
        Some(location) if fault.failure.run.memory_error.is_some() => location.sentence,
        // What it printed would make the table differ from run to run.
        _ if fault.unstable => "The same input gave different output.".to_owned(),
        _ => explain::sentences(fault).join(" "),
    };
    format!("{} {}: {what}", fault.stage, fault.culprit.id())
}

/// Makes one cell from text that has no control characters. A `'` keeps a spreadsheet from running
/// it as a formula.
fn cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    csv::field(&format!("{}{text}", if is_formula { "'" } else { "" }))
}

/// Escapes any other characters that a program printed.
fn in_ascii(row: &str) -> String {
    let escaped = |next: char| {
        if next.is_ascii() { next.to_string() } else { next.escape_unicode().to_string() }
    };
    row.chars().map(escaped).collect()
}

#[cfg(test)]
mod tests {
    use super::{cell, in_ascii};

    #[test]
    fn a_cell_stays_one_cell_of_text() {
        assert_eq!(cell("O\"Neil, Zoë"), "\"O\"\"Neil, Zoë\"");
        assert_eq!(cell("a;=1"), "\"a;=1\"");
        assert_eq!(cell(" =1+1"), "' =1+1");
        assert_eq!(in_ascii("Zoë"), r"Zo\u{eb}");
    }
}
