//! The results, as CSV for a spreadsheet or as JSON, a row at a time.

use super::listing::shown;
use super::outcome::Mark;
use super::score::report::stages_json;
use super::submission::Submission;
use crate::check::Stage;
use crate::check::decide::findings::StageResult;
use crate::text::csv;
use crate::text::json::{list, object, or_null, string};

pub struct Table {
    pub format: Format,
    /// The last stage that has a column.
    pub last: Stage,
    pub has_scores: bool,
}

#[derive(Clone, Copy)]
pub enum Format {
    Csv {
        /// Excel reads UTF-8 only after a byte-order mark, but that trips up scripts. So the table is
        /// plain ASCII, with no mark, unless a name needs more.
        is_ascii: bool,
    },
    Json,
}

impl Format {
    pub fn csv(submissions: &[Submission]) -> Format {
        let is_ascii = submissions.iter().all(|submission| {
            let has_ascii_files =
                submission.files.iter().all(|file| shown(&file.entry.path).is_ascii());
            // A problem's cell may name any of the files.
            submission.name.is_ascii() && (submission.work.is_program() || has_ascii_files)
        });
        Format::Csv { is_ascii }
    }
}

impl Table {
    pub fn head(&self) -> String {
        let Format::Csv { is_ascii } = self.format else { return "[".to_owned() };
        let byte_order_mark = if is_ascii { "" } else { "\u{feff}" };
        let mut columns = vec!["submission".to_owned()];
        columns.extend(self.last.so_far().map(|stage| stage.to_string()));
        columns.extend(["reached", "faults", "first fault", "problem"].map(String::from));
        if self.has_scores {
            columns.extend(self.last.so_far().map(|stage| format!("score {stage}")));
            columns.extend(["total", "student", "id"].map(String::from));
        }
        format!("{byte_order_mark}{}\n", columns.join(","))
    }

    pub fn row(&self, submission: &Submission, mark: &Mark, is_first: bool) -> String {
        match self.format {
            Format::Csv { is_ascii } => {
                let cells: Vec<_> = self
                    .columns(submission, mark)
                    .iter()
                    .map(|text| cell(text, is_ascii))
                    .collect();
                cells.join(",") + "\n"
            }
            Format::Json if is_first => format!("\n{}", self.json(submission, mark)),
            Format::Json => format!(",\n{}", self.json(submission, mark)),
        }
    }

    pub fn foot(&self) -> &'static str {
        match self.format {
            Format::Csv { .. } => "",
            Format::Json => "\n]\n",
        }
    }

    fn columns(&self, submission: &Submission, mark: &Mark) -> Vec<String> {
        let grade = mark.grade.as_ref().ok();
        let result =
            |stage| grade.map_or(StageResult::NotTried, |grade| grade.stages[stage as usize]);
        let mut columns = vec![submission.name.clone()];
        columns.extend(self.last.so_far().map(|stage| result(stage).text().to_owned()));
        let mut optional = vec![
            grade.and_then(|grade| grade.reached).map(|stage| stage.to_string()),
            grade.map(|grade| grade.faults.len().to_string()),
            grade.and_then(|grade| grade.first_fault.clone()),
            match &mark.grade {
                Ok(grade) => grade.weakness.clone(),
                Err(problem) => Some(problem.text.clone()),
            },
        ];
        if self.has_scores {
            let score = mark.score();
            for stage in self.last.so_far() {
                optional
                    .push(score.map(|score| score.stages[stage as usize].percent().to_string()));
            }
            optional.push(score.map(|score| score.total.to_string()));
            optional.extend([Some(submission.student.clone()), Some(submission.id.clone())]);
        }
        columns.extend(optional.into_iter().map(Option::unwrap_or_default));
        columns
    }

    fn json(&self, submission: &Submission, mark: &Mark) -> String {
        let problem = mark.grade.as_ref().err();
        let compiler_message = problem.and_then(|problem| problem.compiler_message.as_ref());
        let mut fields = vec![
            ("submission", string(&submission.name)),
            ("problem", or_null(problem.map(|problem| string(&problem.text)))),
            ("compiler_message", or_null(compiler_message.map(string))),
            ("result", or_null(mark.json.as_ref())),
        ];
        if self.has_scores {
            let score = mark.score();
            let lost_games = mark.grade.as_ref().ok().and_then(|grade| grade.lost_games.as_ref());
            fields.extend([
                ("scores", or_null(score.map(stages_json))),
                ("total", or_null(score.map(|score| score.total))),
                ("lost_games", or_null(lost_games)),
            ]);
        }
        let not_built = mark.inventory.not_built.iter().map(|file| &file.path);
        fields.extend([
            ("student", string(&submission.student)),
            ("id", string(&submission.id)),
            ("built", list(mark.inventory.built.iter().map(string))),
            ("not_built", list(not_built.map(string))),
        ]);
        object(fields)
    }
}

/// Makes one cell from text that has no control characters. A `'` keeps a spreadsheet from running
/// it as a formula. In an ASCII table, other characters that a program printed are escaped.
fn cell(text: &str, is_ascii: bool) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let mut cell = String::from(if is_formula { "'" } else { "" });
    for character in text.chars() {
        if is_ascii && !character.is_ascii() {
            cell.extend(character.escape_unicode());
        } else {
            cell.push(character);
        }
    }
    csv::field(&cell)
}

#[cfg(test)]
mod tests {
    use super::cell;

    #[test]
    fn a_cell_stays_one_cell_of_text() {
        assert_eq!(cell("O\"Neil, Zoë", false), "\"O\"\"Neil, Zoë\"");
        assert_eq!(cell("a;=1", false), "\"a;=1\"");
        assert_eq!(cell(" =1+1", false), "' =1+1");
        assert_eq!(cell("Zoë", true), r"Zo\u{eb}");
    }
}
