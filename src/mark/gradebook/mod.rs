//! Fills in a course site's gradebook, and changes nothing in it but the marks.
//!
//! `sheet.rs` reads the file, and `matching.rs` finds the rows with each submission's id.
//! `Gradebook::read` decides which of those are certain, before anyone is marked.

mod matching;
mod sheet;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::Path;

use super::sites::Site;
use super::submission::Submission;
use super::summary::{Totals, paragraph};
use super::weights::FULL_MARKS;
use crate::error::Error;
use crate::text::csv::{self, Row};
use crate::text::{counted, escape, quote};
use matching::Pair;
use sheet::Sheet;

pub struct Gradebook<'a> {
    sheet: Sheet,
    submissions: &'a [Submission],
    /// One for each of the sheet's rows. `None` if it has no submission.
    plans: Vec<Option<Plan>>,
    /// The submissions whose id is in no row.
    rowless: Vec<&'a Submission>,
    id_column: usize,
}

/// The index of the submission that fills a row, and its maximum mark. Or why the row is left.
type Plan = Result<(usize, f64), String>;

impl<'a> Gradebook<'a> {
    /// `column` and `out_of` are what the tutor said of the marks.
    pub fn read(
        path: &Path,
        column: Option<&str>,
        out_of: Option<f64>,
        submissions: &'a [Submission],
    ) -> Result<Gradebook<'a>, Error> {
        let sheet = Sheet::read(path, column)?;
        let pairs = matching::pairs(&sheet, submissions);
        let Some(&Pair { column: id_column, .. }) = pairs.first() else {
            let id = quote(&submissions[0].id);
            return Err(sheet.error(&format!("it has none of the download's ids, such as {id}")));
        };
        let mut rows_of = vec![BTreeSet::new(); submissions.len()];
        let mut owners_of = vec![BTreeSet::new(); sheet.rows.len()];
        for Pair { submission, row, .. } in pairs {
            rows_of[submission].insert(row);
            owners_of[row].insert(submission);
        }
        let plan = |(row, owners): (&Row, BTreeSet<usize>)| {
            let Some(&index) = owners.first() else { return Ok(None) };
            let Submission { name, student, site, .. } = &submissions[index];
            let reason = if owners.len() > 1 {
                let names = Vec::from_iter(owners.iter().map(|&index| &*submissions[index].name));
                format!("several submissions have this id: {}", names.join(" and "))
            } else if rows_of[index].len() > 1 {
                format!("several rows have the id of {name}")
            } else if *site == Some(Site::Moodle) && !matching::has_name(row, student) {
                format!("it has the number of {name}, but not the name")
            } else if row.cells.len() > sheet.header.cells.len() {
                format!("it has more cells than the header, so the mark of {name} has no place")
            } else {
                return Ok(Some(Ok((index, sheet.maximum(row, out_of)?))));
            };
            Ok(Some(Err(reason)))
        };
        let plans = sheet.rows.iter().zip(owners_of).map(plan).collect::<Result<_, Error>>()?;
        let rowless = submissions.iter().zip(rows_of).filter(|(_, rows)| rows.is_empty());
        let rowless = rowless.map(|(submission, _)| submission).collect();
        Ok(Gradebook { sheet, submissions, plans, rowless, id_column })
    }

    /// The file with these totals in it, and an account of every row and submission that got none.
    pub fn fill(&self, totals: &Totals) -> (Vec<u8>, String) {
        let (sheet, point) = (&self.sheet, self.sheet.decimal_point());
        let (mut marks, mut left, mut absent) = (Vec::new(), Vec::new(), Vec::new());
        for (row, plan) in sheet.rows.iter().zip(&self.plans) {
            match plan.clone().map(|plan| self.mark(plan?, totals)) {
                Some(Ok(mark)) => marks.push((row, mark.replace('.', point))),
                Some(Err(reason)) => left.push(format!("  {}: {reason}\n", self.describe(row))),
                // Canvas has rows of settings, which are nobody's.
                None if row.text(0).is_empty() && row.text(self.id_column).is_empty() => {}
                None => absent.push(format!("  {}\n", self.describe(row))),
            }
        }
        let rowless =
            self.rowless.iter().map(|one| format!("  {}, with the id {}\n", one.name, one.id));
        let replaced = marks.iter().filter(|(row, _)| !row.text(sheet.mark_column).is_empty());
        let account = [
            paragraph("These rows have no submission, and were left as they were", absent),
            paragraph("These submissions have no row in the gradebook", rowless),
            paragraph("These cells were left as they were, so enter their marks yourself", left),
            format!(
                "\nFilled in {} under {}, and {} replaced an earlier mark.\n",
                counted(marks.len(), "mark"),
                quote(sheet.header.text(sheet.mark_column)),
                replaced.count()
            ),
        ];
        (self.with_marks(&marks), account.concat())
    }

    fn mark(&self, (index, maximum): (usize, f64), totals: &Totals) -> Result<String, String> {
        let name = &self.submissions[index].name;
        let total =
            totals[&index].ok_or(format!("{name} could not be checked, so it has no total"))?;
        Ok(format!("{:.2}", (total * maximum).round() / FULL_MARKS))
    }

    /// Copies the file, with a new mark in each of these rows.
    fn with_marks(&self, marks: &[(&Row, String)]) -> Vec<u8> {
        let Sheet { text, separator, mark_column, .. } = &self.sheet;
        // Excel reads UTF-8 only after a byte-order mark.
        let needs_mark = std::str::from_utf8(text).is_ok_and(|text| !text.is_ascii());
        let mut filled = Vec::from(if needs_mark { "\u{feff}" } else { "" });
        let mut copied = 0;
        for (row, mark) in marks {
            // A row may end before the column of marks.
            let missing = (mark_column + 1).saturating_sub(row.cells.len());
            let span = &row.cells[mark_column - missing].span;
            filled.extend(&text[copied..if missing == 0 { span.start } else { span.end }]);
            filled.extend(separator.to_string().repeat(missing).bytes());
            filled.extend(
                if mark.contains(*separator) { csv::field(mark) } else { mark.clone() }.bytes(),
            );
            copied = span.end;
        }
        filled.extend(&text[copied..]);
        filled
    }

    /// Every site has the student's name in one of the first two columns.
    fn describe(&self, row: &Row) -> String {
        let cells =
            BTreeSet::from([0, 1, self.id_column]).into_iter().map(|column| row.text(column));
        let cells = Vec::from_iter(cells.filter(|cell| !cell.is_empty()).map(escape));
        format!("line {} ({})", row.line, cells.join(" | "))
    }
}
