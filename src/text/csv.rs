//! Reading and writing CSV, as spreadsheets do.

use std::collections::BTreeMap;
use std::ops::Range;

use super::to_string;

/// A spreadsheet splits a row at one of these, depending on its country.
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The text as one field, in quotes if it needs them.
pub fn field(text: &str) -> String {
    if text.contains(SEPARATORS) || text.contains('"') {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.to_owned()
    }
}

pub struct Csv {
    pub separator: char,
    /// Those with only empty cells are left out.
    pub rows: Vec<Row>,
    /// The line of a quote that is not closed at the end of a cell. The rows stop before it.
    pub broken_quote: Option<usize>,
}

pub struct Row {
    /// Where it begins, counting from 1.
    pub line: usize,
    pub cells: Vec<Cell>,
}

pub struct Cell {
    /// Without its quotes, or the spaces around it.
    pub text: String,
    /// Its bytes in the file, with those.
    pub span: Range<usize>,
}

impl Row {
    /// A cell past the row's end is empty.
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| &*cell.text).filter(|text| !text.is_empty())
    }
}

/// The separator is the one that makes the most rows equally wide, as a table's rows are.
pub fn read(text: &[u8]) -> Csv {
    let equal_rows = |csv: &Csv| {
        let mut counts = BTreeMap::<usize, usize>::new();
        for row in csv.rows.iter().filter(|row| row.cells.len() > 1) {
            *counts.entry(row.cells.len()).or_default() += 1;
        }
        counts.into_iter().map(|(width, count)| (count, width)).max()
    };
    let [first, others @ ..] = SEPARATORS.map(|separator| read_with(text, separator));
    let better = |best, next| if equal_rows(&next) > equal_rows(&best) { next } else { best };
    others.into_iter().fold(first, better)
}

fn read_with(text: &[u8], separator: char) -> Csv {
    let mut rows = Vec::new();
    let (mut start, mut line) = (0, 1);
    let mut row = Row { line, cells: Vec::new() };
    while start <= text.len() {
        let Some(cell) = read_cell(text, start, separator as u8) else {
            return Csv { separator, rows, broken_quote: Some(line) };
        };
        line += text[cell.span.clone()].iter().filter(|&&byte| byte == b'\n').count();
        start = cell.span.end + 1;
        row.cells.push(cell);
        if text.get(start - 1) != Some(&(separator as u8)) {
            line += 1;
            rows.extend(Some(row).filter(|row| row.filled_cells().next().is_some()));
            row = Row { line, cells: Vec::new() };
        }
    }
    Csv { separator, rows, broken_quote: None }
}

/// `None` if it has a broken quote.
fn read_cell(text: &[u8], start: usize, separator: u8) -> Option<Cell> {
    let is_end = |index| text.get(index).is_none_or(|&byte| byte == separator || byte == b'\n');
    let (mut bytes, mut end) = (Vec::new(), start);
    // Two quotes inside quotes stand for one, so they are read as a close and a reopening.
    while text.get(end) == Some(&b'"') {
        let length = text[end + 1..].iter().position(|&byte| byte == b'"')?;
        bytes.extend(&text[end + usize::from(end == start)..=end + length]);
        end += length + 2;
    }
    if end == start {
        end = (start..).find(|&index| is_end(index))?;
        bytes.extend(&text[start..end]);
    }
    is_end(end).then(|| Cell { text: to_string(bytes).trim().to_owned(), span: start..end })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn any_table_is_read_back_with_its_separator() {
        let texts = ["", "007", "Lee, Ann", "1,5", "a;b", "\"", "say \"hi\"", "two\nlines", "月"];
        for seed in 0..300 {
            let random = &mut Random::new(seed);
            let (separator, width) = (random.pick(SEPARATORS), 2 + random.below(4));
            let mut table = vec![vec!["heading"; width]];
            for _ in 0..random.below(5) {
                table.push((0..width).map(|_| random.pick(texts)).collect());
            }
            // A spreadsheet quotes only what it must.
            let quoted = |text: &&str| match text.contains([separator, '"', '\n']) {
                true => format!("\"{}\"", text.replace('"', "\"\"")),
                false => text.to_string(),
            };
            let line =
                |row: &Vec<_>| Vec::from_iter(row.iter().map(quoted)).join(&separator.to_string());
            let text = Vec::from_iter(table.iter().map(line)).join("\n");
            let csv = read(text.as_bytes());
            table.retain(|row| !row.concat().is_empty());
            let rows =
                csv.rows.iter().map(|row| Vec::from_iter(row.cells.iter().map(|cell| &*cell.text)));
            assert_eq!((csv.separator, csv.broken_quote), (separator, None), "{text}");
            assert_eq!(Vec::from_iter(rows), table, "{text}");
        }
    }

    #[test]
    fn a_broken_quote_is_placed_where_it_opens() {
        for text in ["a,b\n\"x\ny\",1\nc,\"d\ne,f\n", "a,b\n\n\nc,\"d\n\"e\",f\n"] {
            assert_eq!(read(text.as_bytes()).broken_quote, Some(4), "{text}");
        }
    }
}
