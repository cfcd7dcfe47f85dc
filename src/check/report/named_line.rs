//! The line of source that a report names as a fact. It comes from a memory checker's report, or
//! from what the probes saw (see `localise/facts.rs`).

use crate::check::Checked;
use crate::check::localise::facts::{Action, Fact};
use crate::check::localise::reads::{Entry, Misread};
use crate::check::run::place::Place;
use crate::moonlander::Event;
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
        Action::Misread(Misread::TooMuch(later)) => {
            let list = |item: fn(&Entry) -> String| {
                later.iter().map(item).collect::<Vec<_>>().join(" and ")
            };
            let verb = if later.len() == 1 { "is" } else { "are" };
            let texts = list(|entry| quote(&entry.text));
            format!("read too far: it also took {texts}, which {verb} {}", list(purpose))
        }
        Action::Misread(Misread::TooLittle { entry, left }) => format!(
            "read only part of {}, which is {}. The next read began at {}",
            quote(&entry.text),
            purpose(entry),
            quote(left)
        ),
        Action::Misread(Misread::Newline) => {
            "read the newline that ends a line as a command".to_owned()
        }
    }
}

fn purpose(entry: &Entry) -> String {
    match entry.event {
        Event::Lander(_) => "the lander's position".to_owned(),
        Event::TerrainDone => "the end of the placements".to_owned(),
        Event::Target(_) => "the target".to_owned(),
        Event::Capacity(_) => "the tank's capacity".to_owned(),
        Event::Player(..) => "the player's position".to_owned(),
        _ if entry.turn == 0 => "a placement".to_owned(),
        _ => format!("command {}", entry.turn),
    }
}

/// For the start of a sentence. The file is named only if the report's heading does not name it.
pub fn line_name(place: &Place, checked: &Checked) -> String {
    let is_only_file = checked.words.len() == 1
        && checked.build.as_ref().is_some_and(|build| build.source.file_of(place).is_some());
    let file = if is_only_file { "your code".to_owned() } else { escape(&*place.file) };
    format!("Line {} of {file}", place.line)
}
