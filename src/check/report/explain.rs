//! Puts a fault into words. Each sentence is something that was seen, unless it is a hint.

use super::boards::{self, first_wrong_character};
use crate::check::decide::compare::{Allowance, VERDICTS, lines, shared_bytes};
use crate::check::decide::failure::Failure;
use crate::check::decide::findings::Fault;
use crate::check::decide::reads::MisreadKind;
use crate::check::run::memory::ErrorKind;
use crate::check::run::program::MOST_MEMORY_BYTES;
use crate::check::{Checked, Ending, Feature, Mode};
use crate::moonlander::Event;
use crate::moonlander::print_board::RULE;
use crate::sys::crash_name;
use crate::text::{escape, quote};

const MOST_STDERR_BYTES: usize = 2048;
const QUOTED_BEFORE_DIFFERENCE: usize = 25;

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

/// Says what is wrong with the output, and with how the program ended.
pub fn sentences(fault: &Fault) -> Vec<String> {
    let failure = &fault.failure;
    let mut sentences = match failure.boards() {
        Some(boards) => boards::sentences(&boards),
        None if shows_lines(failure) => vec![about_text(fault)],
        None => Vec::new(),
    };
    if let Some(state) = failure.at().state.filter(|_| failure.boards().is_some()) {
        if failure.so_far().has(Feature::Layers) {
            let due = match state.player.layer() {
                0 => "the surface".to_owned(),
                layer => format!("layer {layer}"),
            };
            sentences.insert(0, format!("The player should now be on {due}."));
        }
    }
    // If the input goes on past the judged steps, a bad ending may be due to a later stage.
    if failure.trial.is_whole() || failure.is_cut_off() || failure.step() == 0 {
        sentences.extend(about_ending(failure.run.ending));
    }
    if failure.is_unplaced() {
        let doubt = if failure.trial.is_whole() { "" } else { ", so its stage may be a later one" };
        sentences.push(format!("Some output may be lost{doubt}. Check the .c file to see where."));
    }
    if fault.unstable {
        let runs = if failure.run.tags.list.is_empty() {
            "Two runs on this input"
        } else {
            "Two runs with other values in unset variables"
        };
        sentences.push(format!("{runs} gave different output."));
    }
    sentences
}

/// The first thing that is wrong with one run, and no more. Nothing here needs a diagnosis.
pub fn first_difference(failure: &Failure) -> String {
    let run = &failure.run;
    let mut what = if let Some(error) = &run.memory_error {
        format!("A memory checker saw that your program {}.", escape(&error.description))
    } else if let Some(boards) = failure.boards() {
        boards::sentences(&boards).swap_remove(0)
    } else if shows_lines(failure) && !failure.pieces().1.is_ascii() {
        let (expected, actual) = failure.pieces();
        format!("In {}, {}.", quote(actual), first_wrong_character(expected, actual))
    } else if shows_lines(failure) {
        let (expected, actual) = failure.pieces();
        // A quotation is cut short, so it must begin near the difference.
        let from = shared_bytes(expected, actual).saturating_sub(QUOTED_BEFORE_DIFFERENCE);
        let shown = |line: &[u8]| match line {
            [] => "nothing more".to_owned(),
            _ if from > 0 => format!("...{}", quote(&line[from..])),
            _ => quote(line),
        };
        format!("There should be {}, but yours has {}.", shown(expected), shown(actual))
    } else {
        about_ending(run.ending).unwrap_or_default()
    };
    if run.mode == Mode::Watched && run.memory_error.is_none() {
        what += " In this run, unset variables held a pattern instead of 0.";
    }
    format!("It goes wrong {}. {what}", moment(failure))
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
pub fn hint(fault: &Fault) -> Option<&'static str> {
    let failure = &fault.failure;
    if fault.misread.as_ref().is_some_and(|misread| misread.kind == MisreadKind::Newline) {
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
    let error = failure.run.memory_error.as_ref();
    error.is_some_and(|error| error.kind == ErrorKind::ImpossibleValue)
}

/// Describes a difference that is not in a board's tiles or figures.
fn about_text(fault: &Fault) -> String {
    let failure = &fault.failure;
    if failure.run.stdout.is_empty() {
        return "Your program printed nothing.".to_owned();
    }
    let offset = failure.difference.as_ref().map_or(0, |difference| difference.actual);
    let before = &failure.run.stdout[..offset];
    let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
    let column = before.iter().rev().take_while(|&&byte| byte != b'\n').count();
    let (expected, actual) = failure.pieces();
    let problem = if expected.strip_suffix(b"\n") == Some(actual) {
        "is missing its newline".to_owned()
    } else if fault.is_stray_text() || expected.is_empty() {
        about_extra_text(fault, column).to_owned()
    } else {
        about_wrong_text(fault, column)
    };
    format!("Line {line} of your output {problem}.")
}

/// `column` is the number of bytes that were right on this line.
fn about_extra_text(fault: &Fault, column: usize) -> &'static str {
    let (expected, actual) = fault.failure.pieces();
    let shares_line = column > 0 || (actual.ends_with(expected) && !expected.is_empty());
    let is_extra_board = expected.is_empty() && begins_board(actual);
    let follows_last_turn = matches!(fault.failure.at().event, Event::Turn(..));
    if fault.is_stray_text() && shares_line {
        "has extra text"
    } else if fault.is_stray_text() && actual == b"\n" {
        "is an extra line, an empty one"
    } else if is_extra_board && follows_last_turn {
        "begins a board, after the last message"
    } else if is_extra_board {
        "begins an extra board"
    } else {
        "is an extra line"
    }
}

fn about_wrong_text(fault: &Fault, column: usize) -> String {
    let failure = &fault.failure;
    let (expected, actual) = failure.pieces();
    let begins_step = failure
        .difference
        .as_ref()
        .is_some_and(|difference| difference.expected.start == failure.at().start);
    let due = if begins_board(expected) && begins_step {
        "a board".to_owned()
    } else {
        format!("\"{}\"", escape(expected.trim_ascii()))
    };
    let is_left_out =
        matches!(&fault.allowance, Some(Allowance::Spelling(_, theirs)) if theirs.is_empty());
    if is_left_out || actual.is_empty() {
        return format!("should have {due}, which is missing");
    }
    let shared = shared_bytes(expected, actual);
    let is_another_message = VERDICTS.iter().any(|message| is_same_text(message, actual));
    let is_typo = (shared > 3 && !is_another_message) || expected.eq_ignore_ascii_case(actual);
    // Two quotations would look the same if only white space or a look-alike tells them apart.
    if is_typo || expected.trim_ascii() == actual.trim_ascii() || !actual.is_ascii() {
        let character = first_wrong_character(expected, actual);
        return format!("differs at column {}: {character}", column + shared + 1);
    }
    let found =
        if begins_board(actual) { "a board".to_owned() } else { quote(actual.trim_ascii()) };
    format!("should have {due}, but has {found}")
}

fn begins_board(line: &[u8]) -> bool {
    is_same_text(RULE, line)
}

fn is_same_text(text: &str, line: &[u8]) -> bool {
    text.as_bytes().trim_ascii() == line.trim_ascii()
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
