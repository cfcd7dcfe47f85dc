//! Quotes the lines that `localise` picked for a fault.

use crate::check::Checked;
use crate::check::localise::excerpts::excerpts;
use crate::text::escape;
use crate::text::json::{list, object, string};

const LABEL: &str = "Where to look (a guess from the lines that ran, likeliest first):\n";
/// Wider than a terminal, because the mistake may be at the end of a long line.
const LONGEST_CODE: usize = 120;

/// The labelled hint, in at most `most_lines` lines. `None` if there is nothing to go on.
pub fn text(fault: usize, checked: &Checked, most_lines: usize) -> Option<String> {
    let build = checked.build.as_ref()?;
    let mut text = String::new();
    for span in excerpts(checked.likely_spans.get(fault)?, most_lines.saturating_sub(1)) {
        let file = escape(build.source.name(span.file).as_os_str().as_encoded_bytes());
        text += &match &span.function {
            Some(function) => format!("  {file}, in {}:\n", escape(function)),
            None => format!("  {file}:\n"),
        };
        text += &quoted(span.first, &build.source.lines(span.file, span.first..=span.last));
    }
    (!text.is_empty()).then(|| format!("{LABEL}{text}"))
}

/// Numbers the lines, and takes off the indentation that they share.
fn quoted(first: usize, lines: &[String]) -> String {
    let indents = lines.iter().filter_map(|line| line.find(|character| character != ' '));
    let indent = indents.min().unwrap_or(0);
    let mut text = String::new();
    for (number, line) in (first..).zip(lines) {
        let mut code = line.get(indent..).unwrap_or("").to_owned();
        if code.chars().count() > LONGEST_CODE {
            code = code.chars().take(LONGEST_CODE - 3).collect::<String>() + "...";
        }
        text += format!("  {number:>4} | {code}").trim_end();
        text += "\n";
    }
    text
}

pub fn json(fault: usize, checked: &Checked) -> String {
    let mut objects = Vec::new();
    if let Some(build) = &checked.build {
        let ranked = checked.likely_spans.get(fault).map_or(&[][..], Vec::as_slice);
        for span in excerpts(ranked, usize::MAX) {
            objects.push(object([
                ("file", string(build.source.name(span.file).as_os_str().as_encoded_bytes())),
                ("first", span.first.to_string()),
                ("last", span.last.to_string()),
            ]));
        }
    }
    list(objects)
}
