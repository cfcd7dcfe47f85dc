//! Shows a fault's input, with a label under each line that says what it is for.

use crate::check::decide::failure::Failure;
use crate::check::{Step, Trace};
use crate::moonlander::Event;
use crate::text::{counted, escape, width};

const WIDTH: usize = 76;
const LONGEST_LINE: usize = 24;
/// Of a long input, only the lines up to where it goes wrong are shown, in this many rows.
const MOST_ROWS: usize = 2;

/// The lines stand side by side, as a column of them would take much of the report's room.
pub fn labelled(failure: &Failure) -> String {
    let trace = &failure.trial.trace;
    let lines: Vec<_> = trace.input.lines().collect();
    let wrong_line = failure.at().line.min(lines.len());
    let column = |index: usize| Column::new(lines[index], label(trace, index + 1));
    let whole = rows((0..lines.len()).map(column), MOST_ROWS + 1);
    let (first, rows) = if whole.len() <= MOST_ROWS {
        (0, whole)
    } else {
        let mut rows = rows((0..wrong_line).rev().map(column), MOST_ROWS);
        rows.reverse();
        for row in &mut rows {
            row.reverse();
        }
        (wrong_line - rows.iter().map(Vec::len).sum::<usize>(), rows)
    };
    let later = lines.len() - first - rows.iter().map(Vec::len).sum::<usize>();
    let mut text = "Input, with one line in each column".to_owned();
    if first > 0 {
        text += &format!(", after {}", counted(first, "earlier line"));
    }
    text += if later > 0 { " (more follow):\n" } else { ":\n" };
    for row in rows {
        let typed: String = row.iter().map(|column| column.padded(&column.typed)).collect();
        let labels: String = row.iter().map(|column| column.padded(&column.label)).collect();
        text += &format!("  {}\n  {}\n", typed.trim_end(), labels.trim_end());
    }
    text
}

struct Column {
    typed: String,
    label: String,
}

impl Column {
    fn new(line: &str, label: String) -> Column {
        let mut typed = escape(line.trim());
        if let Some((end, _)) = typed.char_indices().nth(LONGEST_LINE) {
            typed.replace_range(end.., "...");
        }
        Column { typed, label }
    }

    fn width(&self) -> usize {
        width(&self.typed).max(self.label.len()) + 2
    }

    fn padded(&self, text: &str) -> String {
        text.to_owned() + &" ".repeat(self.width() - width(text))
    }
}

/// Fills up to `most` rows, in order.
fn rows(columns: impl Iterator<Item = Column>, most: usize) -> Vec<Vec<Column>> {
    let mut rows: Vec<Vec<Column>> = Vec::new();
    for column in columns {
        let has_room = |row: &&mut Vec<Column>| {
            row.iter().map(Column::width).sum::<usize>() + column.width() <= WIDTH
        };
        if let Some(row) = rows.last_mut().filter(has_room) {
            row.push(column);
        } else if rows.len() < most {
            rows.push(vec![column]);
        } else {
            break;
        }
    }
    rows
}

fn label(trace: &Trace, line: usize) -> String {
    let is_typed_here = |step: &&Step| step.line == line && step.event.typed().is_some();
    let Some(step) = trace.steps.iter().find(is_typed_here) else {
        let is_left_over = trace.steps.iter().all(|step| step.line < line);
        return if is_left_over { "(after the end)" } else { "" }.to_owned();
    };
    let name = match step.event {
        Event::Lander(_) => "lander",
        Event::Placed(_) => "placed",
        Event::NotPlaced(..) => "refused",
        Event::Skipped(_) => "skipped",
        Event::TerrainDone => "done",
        Event::Target(_) => "target",
        Event::Capacity(_) => "tank",
        Event::Player(..) => "player",
        _ => &format!("turn {}", step.turn),
    };
    format!("({name})")
}
