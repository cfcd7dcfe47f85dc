//! The results, as CSV for a spreadsheet or as JSON, a row at a time.

use super::outcome::Mark;
use super::submissions::Submission;
use super::work::Work;
use crate::check::Stage;
use crate::check::decide::findings::StageResult;
use crate::text::csv;

#[derive(Clone, Copy)]
pub enum Table {
    Csv {
        /// The last stage that has a column.
        last: Stage,
        /// Excel reads UTF-8 only after a byte-order mark, but that trips up scripts. So the table is
        /// plain ASCII, with no mark, unless a name needs more.
        is_ascii: bool,
    },
    Json,
}

impl Table {
    pub fn csv(last: Stage, submissions: &[Submission]) -> Table {
        let is_ascii = submissions.iter().all(|submission| match &submission.work {
            Work::Problem(problem) => submission.name.is_ascii() && problem.is_ascii(),
            _ => submission.name.is_ascii(),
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
        let result =
            |stage| grade.map_or(StageResult::NotTried, |grade| grade.stages[stage as usize]);
        let mut cells = vec![name.to_owned()];
        cells.extend(last.so_far().map(|stage| result(stage).text().to_owned()));
        let rest = [
            grade.and_then(|grade| grade.reached).map(|stage| stage.to_string()),
            grade.map(|grade| grade.faults.len().to_string()),
            grade.and_then(|grade| grade.first_fault.clone()),
            match &mark.grade {
                Ok(grade) => grade.weakness.clone(),
                Err(problem) => Some(problem.clone()),
            },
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
