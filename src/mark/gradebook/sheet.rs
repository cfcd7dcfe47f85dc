//! Reads a gradebook, and finds its column of marks and what they are out of.

use std::path::Path;

use crate::error::{Error, Result};
use crate::mark::listing::{has_extension, shown};
use crate::text::csv::{self, Csv, Row};
use crate::text::{escape, quote, read_file};

const MOST_BYTES: usize = 16 << 20;
const SPREADSHEETS: [&str; 4] = ["xlsx", "xls", "ods", "numbers"];
const MOODLE_MARK: &str = "Grade";
const MOODLE_MAXIMUM: &str = "Maximum grade";
const CANVAS_MAXIMUM: &str = "Points Possible";

pub struct Sheet {
    name: String,
    /// The whole file. It need not be UTF-8.
    pub text: Vec<u8>,
    pub separator: char,
    pub header: Row,
    /// Those below the header, apart from Canvas's row of maximums.
    pub rows: Vec<Row>,
    pub mark_column: usize,
    maximum_column: Option<usize>,
    maximum_row: Option<Row>,
}

impl Sheet {
    /// `column` is the heading of the marks, if the tutor gave it.
    pub fn read(path: &Path, column: Option<&str>) -> Result<Sheet> {
        let name = shown(path);
        if let Some(kind) = SPREADSHEETS.iter().find(|kind| has_extension(path, kind)) {
            return Err(Error::at(name, format!("a .{kind} file cannot be read; save it as CSV")));
        }
        let text = read_file(path, MOST_BYTES)?;
        let Csv { separator, mut rows, broken_quote } = csv::read(&text);
        if let Some(line) = broken_quote {
            let cause = "a quote opens a cell, and is not closed at the end of that cell";
            return Err(Error::at(format!("{name}, line {line}"), cause));
        }
        let (header, mark_column) =
            find_marks(&rows, column).map_err(|cause| Error::at(&name, cause))?;
        rows.drain(..header);
        let header = rows.remove(0);
        let is_moodle = header.text(mark_column).eq_ignore_ascii_case(MOODLE_MARK);
        let is_maximum =
            |cell: &csv::Cell| is_moodle && cell.text.eq_ignore_ascii_case(MOODLE_MAXIMUM);
        let maximum_column = header.cells.iter().position(is_maximum);
        let maximum_row = rows.iter().position(|row| row.text(0) == CANVAS_MAXIMUM);
        let maximum_row = maximum_row.map(|index| rows.remove(index));
        Ok(Sheet { name, text, separator, header, rows, mark_column, maximum_column, maximum_row })
    }

    pub fn error(&self, cause: &str) -> Error {
        Error::at(&self.name, cause)
    }

    /// A mark may look like an id, so a column of marks is never searched for ids.
    pub fn may_hold_ids(&self, column: usize) -> bool {
        column != self.mark_column
            && Some(column) != self.maximum_column
            && assignment_title(self.header.text(column)).is_none()
    }

    /// What this row's mark is out of. `out_of` is what the tutor said.
    pub fn maximum(&self, row: &Row, out_of: Option<f64>) -> Result<f64> {
        match (number(self.maximum_cell(row)).filter(|&maximum| maximum > 0.0), out_of) {
            (Some(own), Some(given)) if own != given => {
                Err(self.error(&format!("its maximum is {own}, so leave out --out-of {given}")))
            }
            (Some(maximum), _) | (None, Some(maximum)) => Ok(maximum),
            (None, None) => Err(self.error(&format!(
                "it gives no maximum for line {}; say what the marks are out of with --out-of N",
                row.line
            ))),
        }
    }

    fn maximum_cell<'a>(&'a self, row: &'a Row) -> &'a str {
        match (self.maximum_column, &self.maximum_row) {
            (Some(column), _) => row.text(column),
            (None, maximums) => maximums.as_ref().map_or("", |row| row.text(self.mark_column)),
        }
    }

    /// As in the file's own marks. A spreadsheet separates with `;` where the point is a comma.
    pub fn decimal_point(&self) -> &str {
        let cells =
            self.rows.iter().flat_map(|row| [self.maximum_cell(row), row.text(self.mark_column)]);
        let mut points =
            cells.filter(|cell| number(cell).is_some()).flat_map(|cell| cell.matches(['.', ',']));
        points.next().unwrap_or(if self.separator == ';' { "," } else { "." })
    }
}

/// The index of the header, and the column of marks. A title may stand above the header.
fn find_marks(rows: &[Row], wanted: Option<&str>) -> std::result::Result<(usize, usize), String> {
    let is_marks = |heading: &str| match wanted {
        Some(wanted) => heading == wanted || assignment_title(heading) == Some(wanted),
        None => heading.eq_ignore_ascii_case(MOODLE_MARK) || assignment_title(heading).is_some(),
    };
    let columns = |row: &Row| {
        Vec::from_iter((0..row.cells.len()).filter(|&column| is_marks(row.text(column))))
    };
    let width = |row: &&Row| row.filled_cells().count();
    let header = rows.iter().position(|row| width(&row) > 1 && !columns(row).is_empty());
    let cause = match (header, wanted) {
        (Some(header), _) => match columns(&rows[header])[..] {
            [column] => return Ok((header, column)),
            _ => "several columns could be the one for the marks".to_owned(),
        },
        (None, Some(wanted)) => format!("it has no column {}", quote(wanted)),
        (None, None) => "it has no column that Moodle or Canvas keeps marks in".to_owned(),
    };
    // A header is the first of the fullest rows.
    let header = header.map(|index| &rows[index]).or(rows.iter().rev().max_by_key(width));
    let headings = header
        .ok_or("it is empty")?
        .filled_cells()
        .map(|heading| format!("\"{}\"", escape(heading)));
    Err(format!(
        "{cause}; choose one of these with --column: {}",
        Vec::from_iter(headings).join(", ")
    ))
}

/// Canvas heads an assignment's column with `Title (NUMBER)`.
fn assignment_title(heading: &str) -> Option<&str> {
    let (title, number) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    number.parse::<u64>().is_ok().then_some(title)
}

fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
