//! Names the line of source behind a fault. It never guesses: the line comes from a memory
//! checker's report, or from the tags that the program left in its output (see `run/tags.rs`).

use crate::check::decide::compare::{Allowance, VERDICTS, lines, shared_bytes};
use crate::check::decide::findings::Fault;
use crate::check::decide::reads::{Entry, MisreadKind};
use crate::check::run::place::Place;
use crate::check::run::tags::TagKind;
use crate::check::{Checked, Ending};
use crate::moonlander::Event;
use crate::text::{escape, quote};

const IN_LOOP: &str = "is inside the loop that does not end";

pub struct Location {
    pub place: Place,
    pub sentence: String,
}

/// `None` if no line of the student's was seen.
pub fn locate(fault: &Fault, checked: &Checked) -> Option<Location> {
    let failure = &fault.failure;
    let run = &failure.run;
    let tags = &run.tags;
    let at = |place: Option<&Place>, description: &str| location(place?, description, checked);
    if let Some(misread) = &fault.misread {
        return at(Some(&misread.place), &describe_misread(&misread.kind));
    }
    let unfinished_call =
        tags.list.last().filter(|tag| tag.kind != TagKind::End).map(|tag| &*tag.place);
    match run.ending {
        Ending::MemoryError { .. } if failure.is_cut_off() => {
            let error = run.memory_error.as_ref()?;
            let line = checked.build.as_ref().zip(error.place.as_ref());
            let line = line.and_then(|(build, place)| build.source.line(place));
            let text = line.map(|(_, text)| text).unwrap_or_default();
            at(error.place.as_ref(), &error.description_of(&text))
                .or_else(|| at(unfinished_call, "was running when it stopped"))
        }
        Ending::TimedOut(_) | Ending::OutOfMemory | Ending::EndlessStderr
            if failure.is_cut_off() =>
        {
            at(tags.endless_loop(run.stdout.len()), IN_LOOP)
        }
        Ending::EndlessStdout if failure.trial.is_whole() => {
            // Endless output is over twice the right length, so its second half is all from the loop.
            at(tags.endless_loop(run.stdout.len() / 2), IN_LOOP)
        }
        Ending::Crashed(_) if failure.is_cut_off() => {
            at(unfinished_call, "was running when it crashed")
        }
        _ if failure.is_about_a_board() => {
            at(failure.board_call(), "printed that board. The mistake is often earlier")
        }
        _ => at(wrong_print(fault), "printed that text"),
    }
}

/// The call that printed the wrong text, if it was seen.
pub fn wrong_print(fault: &Fault) -> Option<&Place> {
    let byte = fault.failure.difference.as_ref()?.actual + wrong_byte(fault)?;
    fault.failure.run.tags.printer_of(byte)
}

/// Completes the sentence "Line 9 ...".
fn describe_misread(kind: &MisreadKind) -> String {
    match kind {
        MisreadKind::TooMuch(later) => {
            let list = |item: fn(&Entry) -> String| {
                later.iter().map(item).collect::<Vec<_>>().join(" and ")
            };
            let verb = if later.len() == 1 { "is" } else { "are" };
            let texts = list(|entry| quote(&entry.text));
            format!("read too far: it also took {texts}, which {verb} {}", list(purpose))
        }
        MisreadKind::TooLittle { entry, left } => format!(
            "read only part of {}, which is {}. The next read began at {}",
            quote(&entry.text),
            purpose(entry),
            quote(left)
        ),
        MisreadKind::Newline => "read the newline that ends a line as a command".to_owned(),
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

/// A byte of the wrong text, as an offset into the program's line. `None` if the right text may
/// just be missing, as the line is then whatever was printed next.
fn wrong_byte(fault: &Fault) -> Option<usize> {
    let failure = &fault.failure;
    let (expected, actual) = failure.pieces();
    if actual.is_empty() {
        return None;
    }
    if actual.starts_with(expected) || fault.is_stray_text() {
        return Some(0);
    }
    let shared = shared_bytes(expected, actual);
    if let Some(Allowance::Spelling(right, theirs)) = &fault.allowance {
        // Text that stops short runs straight into the next print.
        let stops_short = right.starts_with(theirs);
        let byte = if stops_short { shared.checked_sub(1)? } else { shared.min(actual.len() - 1) };
        return (!theirs.is_empty()).then_some(byte);
    }
    let later = &failure.trial.trace.output[failure.difference.as_ref()?.expected.end..];
    let is_message = VERDICTS.iter().any(|message| message.as_bytes() == actual);
    let is_due_later = lines(later).any(|line| line.ends_with(actual));
    let has_wrong_end = actual.trim_ascii_end() == expected.trim_ascii_end();
    (has_wrong_end || (is_message && !is_due_later)).then_some(0)
}

/// `None` if we have the source, and the place is not in it.
fn location(place: &Place, description: &str, checked: &Checked) -> Option<Location> {
    let place = match &checked.build {
        Some(build) => build.source.line(place)?.0,
        None => place.clone(),
    };
    let sentence = format!("{} {}.", line_name(&place, checked), escape(description));
    Some(Location { place, sentence })
}

/// For the start of a sentence. The file is named only if the report's heading does not name it.
pub fn line_name(place: &Place, checked: &Checked) -> String {
    let is_only_file = checked.words.len() == 1
        && checked.build.as_ref().is_some_and(|build| build.source.file_of(place).is_some());
    let file = if is_only_file { "your code".to_owned() } else { escape(&*place.file) };
    format!("Line {} of {file}", place.line)
}
