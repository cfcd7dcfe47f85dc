//! The results, as CSV for a spreadsheet or as JSON, a row at a time.

use super::outcome::Mark;
use super::submissions::Submission;
use super::work::Work;
use crate::check::Stage;
use crate::check::decide::findings::StageResult;
use crate::text::csv;

#[derive(Clone, Copy)]
pub enum Table {
    /// Excel reads UTF-8 only after a byte-order mark, which scripts would rather not meet.
    Csv {
        last: Stage,
        is_ascii: bool,
    },
    Json,
}

impl Table {
    pub fn csv(last: Stage, submissions: &[Submission]) -> Table {
        let is_ascii = submissions.iter().all(|it| match &it.work {
            Work::Problem(problem) => it.name.is_ascii() && problem.is_ascii(),
            _ => it.name.is_ascii(),
        });
        Table::Csv { last, is_ascii }
    }

    pub fn head(self) -> String {
        let Table::Csv { last, is_ascii } = self else { return "[".to_owned() };
        let byte_order_mark = if is_ascii { "" } else { "\u{feff}" };
        let stages: String = last.so_far().map(|stage| format!("{stage},")).collect();
        format!("{byte_order_mark}submission,{stages}reached,faults,first fault,problem\n")
    }

    pub fn row(self, name: &str, mark: &Mark, is_first: bool) -> String {
        let Table::Csv { last, is_ascii } = self else {
            return format!("{}\n{}", if is_first { "" } else { "," }, mark.json);
        };
        let grade = mark.grade.as_ref().ok();
        let result = |stage| grade.map_or(StageResult::NotTried, |it| it.stages[stage as usize]);
        let mut cells = vec![name.to_owned()];
        cells.extend(last.so_far().map(|stage| result(stage).text().to_owned()));
        let rest = [
            grade.and_then(|it| it.reached).map(|stage| stage.to_string()),
            grade.map(|it| it.faults.len().to_string()),
            grade.and_then(|it| it.first_fault.clone()),
            mark.grade.as_ref().err().cloned(),
        ];
        cells.extend(rest.map(Option::unwrap_or_default));
        cells.iter().map(|text| cell(text, is_ascii)).collect::<Vec<_>>().join(",") + "\n"
    }

    pub fn foot(self) -> &'static str {
        match self {
            Table::Csv { .. } => "",
            Table::Json => "\n]\n",
        }
    }
}

/// The text has no control characters. What a program printed may not fit an ASCII table.
fn cell(text: &str, is_ascii: bool) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let mut cell = String::from(if is_formula { "'" } else { "" });
    for sign in text.chars() {
        match is_ascii && !sign.is_ascii() {
            true => cell.extend(sign.escape_unicode()),
            false => cell.push(sign),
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
