//! Quotes the student's source: the line that a fact names, and those that `localise` picked.

use super::layout::shortened;
use super::named_line::NamedLine;
use crate::check::Checked;
use crate::check::localise::Span;
use crate::check::run::builds::Build;
use crate::text::escape;
use crate::text::json::{list, object, string};

const LABEL: &str = "Where to look (this is a guess, and the likeliest lines come first):\n";
/// Wider than a terminal, because the mistake may be at the end of a long line.
const LONGEST_CODE: usize = 117;
const MOST_NAMED_LINES: usize = 3;

/// `None` unless the line is in a source file that we were given.
pub fn named(line: &NamedLine, checked: &Checked) -> Option<String> {
    let build = checked.build.as_ref()?;
    let file = build.source.file_of(&line.place)?;
    let first = line.place.line;
    let last = line.last.min(first + MOST_NAMED_LINES - 1);
    Some(lines(build, &Span { file, first, last, function: None }))
}

/// The labelled hint. `None` if there is nothing to go on.
pub fn where_to_look(excerpts: &[Span], checked: &Checked) -> Option<String> {
    let build = checked.build.as_ref().filter(|_| !excerpts.is_empty())?;
    let mut text = LABEL.to_owned();
    let mut last_heading = String::new();
    for span in excerpts {
        let mut heading = match &span.function {
            Some(name) => format!("in {}", escape(name)),
            None => "outside any function".to_owned(),
        };
        if checked.words.len() > 1 {
            heading = format!("{}, {heading}", escape(checked.words[span.file].as_encoded_bytes()));
        }
        text += &if heading == last_heading {
            format!("{:>8}\n", ":")
        } else {
            format!("  {heading}:\n")
        };
        last_heading = heading;
        text += &lines(build, span);
    }
    Some(text)
}

/// Numbers the lines, and takes off the indentation that they share.
fn lines(build: &Build, span: &Span) -> String {
    let lines = build.source.lines(span.file, span.first..=span.last);
    let indents = lines.iter().filter_map(|line| line.find(|character| character != ' '));
    let indent = indents.min().unwrap_or(0);
    let mut text = String::new();
    for (number, line) in (span.first..).zip(&lines) {
        let code = shortened(line.get(indent..).unwrap_or(""), LONGEST_CODE);
        text += format!("  {number:>4} | {code}").trim_end();
        text += "\n";
    }
    text
}

pub fn json(excerpts: &[Span], checked: &Checked) -> String {
    list(excerpts.iter().map(|span| {
        object([
            ("file", string(checked.words[span.file].as_encoded_bytes())),
            ("first", span.first.to_string()),
            ("last", span.last.to_string()),
        ])
    }))
}
