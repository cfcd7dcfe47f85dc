//! Puts a fault into words. Each sentence is something that was seen, unless it is a hint.

use super::boards::{self, first_wrong_character};
use crate::check::decide::compare::{Allowance, VERDICTS, lines, shared_bytes};
use crate::check::decide::failure::Failure;
use crate::check::decide::findings::Fault;
use crate::check::localise::facts::{Action, Fact};
use crate::check::run::limits::MOST_MEMORY_BYTES;
use crate::check::{Checked, Ending, Feature, Mode};
use crate::moonlander::print_board::RULE;
use crate::moonlander::reading::PortalCost;
use crate::moonlander::{Event, Reading};
use crate::sys::crash_name;
use crate::text::{escape, quote};

const MOST_STDERR_BYTES: usize = 2048;

/// Completes the sentence "It goes wrong ...", by naming the last thing that was typed.
pub fn moment(failure: &Failure) -> String {
    if failure.is_unplaced() {
        return "somewhere in this input".to_owned();
    }
    let mut steps = failure.trial.steps()[..=failure.step()].iter().rev();
    let Some((step, typed)) = steps.find_map(|step| Some((step, step.event.typed()?))) else {
        return "at the very start".to_owned();
    };
    match step.event {
        Event::TerrainDone => "in the set-up, after the placements".to_owned(),
        _ if step.turn > 0 => format!("on turn {}, after the command {}", step.turn, quote(typed)),
        _ if failure.at().event == Event::EndOfInput => "as the input ends".to_owned(),
        _ => format!("in the set-up, after {}", quote(typed)),
    }
}

/// If the expected output is not what our own game prints, this says why.
fn about_reading(reading: Reading) -> Vec<String> {
    let mut sentences = Vec::new();
    if reading.most_portal_pairs != Reading::OURS.most_portal_pairs {
        sentences.push(
            "Your program opens a 9th pair of portals, so it is held to a limit of 16 pairs. \
             moonlander reads the limit as 16 tiles, and refuses the 9th pair. Either is accepted."
                .to_owned(),
        );
    }
    let portals = match reading.portal_cost {
        PortalCost::Every => return sentences,
        PortalCost::None => "each portal",
        PortalCost::First => "each portal but the first",
        PortalCost::Last => "each portal but the last",
    };
    sentences.push(format!(
        "Your program is held to a cost of 1 for {portals}. moonlander charges the rate for each. \
         Either is accepted."
    ));
    sentences
}

/// What must be said before any fault, because it explains them all.
pub fn first_of_all(checked: &Checked) -> Option<&'static str> {
    checked.findings.reads_nothing.then_some("Your program reads none of its input from stdin.")
}

/// Says what is wrong with the output, and with how the program ended.
pub fn sentences(fault: &Fault) -> Vec<String> {
    let failure = &fault.failure;
    let mut sentences = about_reading(failure.trial.trace.reading);
    sentences.extend(about_output(failure, fault.allowance.as_ref()));
    // If the input goes on past the judged steps, a bad ending may be due to a later stage.
    if failure.trial.is_whole() || failure.is_cut_off() || failure.step() == 0 {
        sentences.extend(about_ending(failure.run.ending));
    }
    if failure.is_unplaced() {
        let doubt = if failure.trial.is_whole() { "" } else { ", so its stage may be a later one" };
        sentences.push(format!("Some output may be lost{doubt}. Check the .c file to see where."));
    }
    if fault.unstable {
        let how = if failure.run.is_watched {
            "with other values in unset variables"
        } else {
            "on this input"
        };
        sentences.push(format!("Two runs {how} gave different output."));
    }
    sentences
}

/// The first thing that is wrong with one run, and no more. Nothing here needs a diagnosis.
pub fn first_difference(failure: &Failure) -> String {
    let run = &failure.run;
    let mut sentences = about_output(failure, None);
    sentences.extend(about_ending(run.ending));
    sentences.truncate(1);
    if let Some(error) = &run.memory_error {
        let description = escape(&error.description);
        sentences = vec![format!("A memory checker saw that your program {description}.")];
    } else if run.mode == Mode::Watched {
        sentences.push("In this run, unset variables held a pattern instead of 0.".to_owned());
    }
    sentences.extend(about_reading(failure.trial.trace.reading));
    format!("It goes wrong {}. {}", moment(failure), sentences.join(" "))
}

/// `allowance` is set if the fault is known to be only in the text.
fn about_output(failure: &Failure, allowance: Option<&Allowance>) -> Vec<String> {
    match failure.boards() {
        Some(boards) => boards::sentences(&boards),
        None if shows_lines(failure) => vec![about_text(failure, allowance)],
        None => Vec::new(),
    }
}

/// Whether there is a line to set beside the right one.
pub fn shows_lines(failure: &Failure) -> bool {
    failure.difference.is_some() && !failure.is_cut_off() && failure.boards().is_none()
}

pub fn about_ending(ending: Ending) -> Option<String> {
    Some(match ending {
        Ending::Exited(_) | Ending::StoppedEarly => return None,
        Ending::MemoryError { .. } => {
            "A memory checker reported an error in your program.".to_owned()
        }
        Ending::Crashed(signal) => format!("Your program crashed with {}.", crash_name(signal)),
        Ending::TimedOut(limit) => format!(
            "Your program did not finish in time, on two runs. The limit is {} s; --timeout changes it.",
            limit.as_millis() as f64 / 1000.0
        ),
        Ending::OutOfMemory => format!(
            "Your program used over {} MiB of memory, so it was stopped.",
            MOST_MEMORY_BYTES >> 20
        ),
        Ending::EndlessStdout => "Your program kept printing, so it was stopped.".to_owned(),
        Ending::EndlessStderr => "Your program kept writing to stderr without end.".to_owned(),
    })
}

/// A guess at the cause.
pub fn hint(index: usize, checked: &Checked) -> Option<&'static str> {
    let fault = &checked.findings.faults[index];
    let failure = &fault.failure;
    if checked.findings.reads_nothing {
        return None;
    }
    let fact = checked.lines.faults.get(index).and_then(|lines| lines.fact.as_ref());
    if let Some(Fact { action: Action::ReadNewline, .. }) = fact {
        return Some("scanf(\"%c\") and getchar() read a newline too. scanf(\" %c\") skips it.");
    }
    if fault.unstable {
        return Some("Look for an uninitialised variable, or a read outside an array.");
    }
    if fault.culprit == Feature::ManyDigits {
        return Some("Keep oxygen in a double, not a float.");
    }
    if !failure.trial.is_whole() && !failure.is_cut_off() {
        return None; // the program ended after the part that is judged
    }
    let is_at_the_end = matches!(failure.at().event, Event::EndOfInput | Event::TerrainDone);
    match failure.run.ending {
        Ending::MemoryError { .. } if loads_impossible_value(failure) => {
            Some("Look for an uninitialised variable.")
        }
        Ending::OutOfMemory => Some("Look for a malloc in a loop that does not end."),
        Ending::Crashed(_) => Some("Look for an index outside an array, or a scanf without its &."),
        Ending::TimedOut(_) | Ending::EndlessStdout | Ending::EndlessStderr if is_at_the_end => {
            Some("At the end of input, scanf returns EOF, which is not 0.")
        }
        _ => None,
    }
}

pub fn loads_impossible_value(failure: &Failure) -> bool {
    failure.run.memory_error.as_ref().is_some_and(|error| error.is_impossible_value)
}

/// Describes a difference that is not in a board's tiles or figures.
fn about_text(failure: &Failure, allowance: Option<&Allowance>) -> String {
    if failure.run.stdout.is_empty() {
        return "Your program printed nothing.".to_owned();
    }
    let offset = failure.difference.as_ref().map_or(0, |difference| difference.actual);
    let before = &failure.run.stdout[..offset];
    let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
    let column = before.iter().rev().take_while(|&&byte| byte != b'\n').count();
    let (expected, actual) = failure.pieces();
    let is_stray = allowance == Some(&Allowance::StrayText);
    let is_left_out =
        matches!(allowance, Some(Allowance::Spelling(_, theirs)) if theirs.is_empty());
    let due = what_is_due(failure);
    let found =
        if begins_board(actual) { "a board".to_owned() } else { quote(actual.trim_ascii()) };
    let problem = if expected.strip_suffix(b"\n") == Some(actual) {
        "is missing its newline".to_owned()
    } else if is_stray && (column > 0 || (actual.ends_with(expected) && !expected.is_empty())) {
        "has extra text".to_owned()
    } else if expected.is_empty() && begins_board(actual) {
        "begins an extra board".to_owned()
    } else if is_stray || expected.is_empty() {
        format!("is an extra line, {}", quote(actual.trim_ascii()))
    } else if is_left_out || actual.is_empty() {
        format!("should have {due}, which is missing")
    } else if look_alike(expected, actual) {
        let column = column + shared_bytes(expected, actual) + 1;
        let character = first_wrong_character(expected, actual);
        format!("should have {due}. At column {column}, {character}")
    } else {
        format!("should have {due}, but has {found}")
    };
    format!("Line {line} of your output {problem}.")
}

fn what_is_due(failure: &Failure) -> String {
    let (expected, _) = failure.pieces();
    let start = failure.difference.as_ref().map(|difference| difference.expected.start);
    if begins_board(expected) && start == Some(failure.at().start) {
        return "a board".to_owned();
    }
    format!("\"{}\"", escape(expected.strip_suffix(b"\n").unwrap_or(expected)))
}

/// Whether a reader could overlook the difference: a slip, white space, or an unusual character.
fn look_alike(expected: &[u8], actual: &[u8]) -> bool {
    let is_another_message =
        VERDICTS.iter().any(|message| message.trim().as_bytes() == actual.trim_ascii());
    (shared_bytes(expected, actual) > 3 && !is_another_message)
        || expected.trim_ascii().eq_ignore_ascii_case(actual.trim_ascii())
        || !actual.is_ascii()
}

fn begins_board(line: &[u8]) -> bool {
    line.trim_ascii() == RULE.trim().as_bytes()
}

/// The start of what the program wrote to stderr, as far as it is worth showing.
pub fn stderr(fault: &Fault, checked: &Checked) -> Vec<u8> {
    let run = &fault.failure.run;
    let mut shown: Vec<_> = lines(&run.stderr).collect();
    let report_start = run.memory_error.as_ref().map_or(usize::MAX, |error| error.first_line);
    if checked.build.is_some() {
        // We added the sanitizers, and have put their report into our own words.
        shown.truncate(report_start);
        shown.retain(|line| !line.starts_with(b"=====") && !line.starts_with(b"AddressSan"));
    } else if report_start < shown.len() {
        // The student chose this memory checker, so its report is what they expect to see.
        shown.drain(..report_start);
    }
    let mut text = shown.concat();
    text.truncate(MOST_STDERR_BYTES);
    text
}
