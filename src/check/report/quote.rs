//! Quotes the student's source: the line that a fact names, and those that `localise` picked.

use crate::check::Checked;
use crate::check::localise::Span;
use crate::check::run::builds::Build;
use crate::check::run::warnings::Warning;
use crate::text::json::{list, object, string};
use crate::text::{escape, wrap};

const LABEL: &str = "Where to look (this is a guess, and the likeliest lines come first):\n";
/// Wider than a terminal, because the mistake may be at the end of a long line.
const LONGEST_CODE: usize = 120;
const WARNING_WIDTH: usize = 68;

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
            heading = format!("{}, {heading}", escape(file_name(build, span)));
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

/// Numbers the lines, and takes off the indentation that they share. A compiler's warning stands
/// under its line.
pub fn lines(build: &Build, span: &Span) -> String {
    let lines = build.source.lines(span.file, span.first..=span.last);
    let indents = lines.iter().filter_map(|line| line.find(|character| character != ' '));
    let indent = indents.min().unwrap_or(0);
    let mut text = String::new();
    for (number, line) in (span.first..).zip(&lines) {
        let mut code = line.get(indent..).unwrap_or("").to_owned();
        if code.chars().count() > LONGEST_CODE {
            code = code.chars().take(LONGEST_CODE - 3).collect::<String>() + "...";
        }
        text += format!("  {number:>4} | {code}").trim_end();
        text += "\n";
        if let Some(warning) =
            build.warnings.iter().find(|warning| is_at(warning, build, span.file, number))
        {
            for line in wrap(&format!("^ The compiler warns: {}", warning.text), WARNING_WIDTH) {
                text += &format!("         {line}\n");
            }
        }
    }
    text
}

/// Whether the warning is about one of these excerpts.
pub fn is_quoted(warning: &Warning, build: &Build, excerpts: &[Span]) -> bool {
    let holds =
        |span: &Span| (span.first..=span.last).any(|line| is_at(warning, build, span.file, line));
    excerpts.iter().any(holds)
}

fn is_at(warning: &Warning, build: &Build, file: usize, line: usize) -> bool {
    warning.place.line == line && build.source.file_of(&warning.place) == Some(file)
}

pub fn json(excerpts: &[Span], checked: &Checked) -> String {
    let Some(build) = &checked.build else { return list([]) };
    list(excerpts.iter().map(|span| {
        object([
            ("file", string(file_name(build, span))),
            ("first", span.first.to_string()),
            ("last", span.last.to_string()),
        ])
    }))
}

fn file_name<'a>(build: &'a Build, span: &Span) -> &'a [u8] {
    build.source.files[span.file].name.as_os_str().as_encoded_bytes()
}
