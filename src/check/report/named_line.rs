//! The line of source that a report names as a fact. It comes from a memory checker's report, or
//! from what the probes saw (see `localise/facts.rs`).

use super::input::label;
use crate::check::Checked;
use crate::check::localise::facts::{Action, Fact};
use crate::check::localise::reads::Entry;
use crate::check::run::place::Place;
use crate::text::{escape, quote};

pub struct NamedLine {
    pub place: Place,
    /// The last line of its statement.
    pub last: usize,
    pub sentence: String,
}

/// For the fault with this index. `None` if no line of the student's was seen.
pub fn named_line(index: usize, checked: &Checked) -> Option<NamedLine> {
    from_memory_checker(index, checked).or_else(|| {
        let Fact { span, action } = checked.lines.faults.get(index)?.fact.as_ref()?;
        let place = checked.build.as_ref()?.source.place(span.file, span.first);
        let sentence = format!("{} {}.", line_name(&place, checked), describe(action));
        Some(NamedLine { place, last: span.last, sentence })
    })
}

fn from_memory_checker(index: usize, checked: &Checked) -> Option<NamedLine> {
    let failure = &checked.findings.faults[index].failure;
    let error = failure.run.memory_error.as_ref().filter(|_| failure.is_cut_off())?;
    let mut place = error.place.clone()?;
    if let Some(build) = &checked.build {
        place = build.source.place(build.source.file_of(&place)?, place.line);
    }
    let sentence = format!("{} {}.", line_name(&place, checked), escape(&error.description));
    Some(NamedLine { last: place.line, place, sentence })
}

/// Completes the sentence "Line 9 ...".
fn describe(action: &Action) -> String {
    match action {
        Action::Printed => "printed that text".to_owned(),
        Action::LoopsForEver => "begins the loop that does not end".to_owned(),
        Action::Crashed => "was running when it crashed".to_owned(),
        Action::ReadTooMuch(later) => {
            let later: Vec<_> = later.iter().map(entry_name).collect();
            format!("read too far: it also took {}", later.join(" and "))
        }
        Action::ReadTooLittle(entry, left) => {
            format!(
                "read only part of {}. The next read began at {}",
                entry_name(entry),
                quote(left)
            )
        }
        Action::ReadNewline => "read the newline that ends a line as a command".to_owned(),
    }
}

fn entry_name(entry: &Entry) -> String {
    quote(&entry.text) + &label(&entry.step)
}

/// For the start of a sentence. The file is named only if the report's heading does not name it.
pub fn line_name(place: &Place, checked: &Checked) -> String {
    let is_only_file = checked.words.len() == 1
        && checked.build.as_ref().is_some_and(|build| build.source.file_of(place).is_some());
    let file = if is_only_file { "your code".to_owned() } else { escape(&*place.file) };
    format!("Line {} of {file}", place.line)
}
