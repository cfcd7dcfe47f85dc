//! Puts a fault into words. Each sentence is something that was seen, unless it is a hint.

use std::path::Path;

use super::boards::{self, first_wrong_character};
use crate::check::decide::compare::{Allowance, VERDICTS, lines, shared_bytes};
use crate::check::decide::findings::Fault;
use crate::check::decide::judge::Failure;
use crate::check::run::compiler::FILL_WITH_PATTERN;
use crate::check::{Checked, Ending, Feature};
use crate::moonlander::Event;
use crate::moonlander::print_board::RULE;
use crate::sys::crash_name;
use crate::text::{escape, quote, shell, shell_word};

/// When it goes wrong.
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

/// What is wrong.
pub fn sentences(fault: &Fault) -> Vec<String> {
    let failure = &fault.failure;
    let mut sentences = match failure.boards() {
        Some(boards) => boards::sentences(&boards),
        None if shows_lines(failure) => vec![about_text(fault)],
        None => Vec::new(),
    };
    // Filler follows what is judged, and the program may do anything with that.
    if failure.trial.is_whole() || failure.is_cut_off() || failure.step() == 0 {
        sentences.extend(about_ending(failure.run.ending));
    }
    if failure.is_unplaced() {
        let doubt = if failure.trial.is_whole() { "" } else { ", so its stage may be a later one" };
        sentences.push(format!("Some output may be lost{doubt}. Check the .c file to see where."));
    }
    if fault.unstable {
        let runs = if failure.run.marks.0.is_empty() {
            "Two runs"
        } else {
            "Two builds that fill unset variables differently"
        };
        sentences.push(format!("{runs} gave different output for this input."));
    }
    sentences
}

/// Whether there is a line to set beside the right one.
pub fn shows_lines(failure: &Failure) -> bool {
    failure.difference.is_some() && !failure.is_cut_off() && failure.boards().is_none()
}

pub fn about_ending(ending: Ending) -> Option<String> {
    Some(match ending {
        Ending::Exited(0) | Ending::Dismissed => return None,
        Ending::MemoryError { .. } => {
            "A memory checker reported an error in your program.".to_owned()
        }
        Ending::Exited(status) => format!(
            "Your program ended with exit status {status}, not 0. The autotest ignores the status."
        ),
        Ending::Crashed(signal) => format!("Your program crashed with {}.", crash_name(signal)),
        Ending::TimedOut(limit) => format!(
            "Your program did not finish in time, on two runs. The limit is {} s; --timeout changes it.",
            limit.as_millis() as f64 / 1000.0
        ),
        Ending::EndlessStdout => "Your program kept printing, so it was stopped.".to_owned(),
        Ending::EndlessStderr => "Your program kept writing to stderr without end.".to_owned(),
    })
}

/// A guess at the cause.
pub fn hint(fault: &Fault) -> Option<&'static str> {
    let is_at_the_end = matches!(fault.failure.at().event, Event::EndOfInput | Event::TerrainDone);
    Some(match fault.failure.run.ending {
        _ if fault.unstable => "Look for an uninitialised variable, or a read outside an array.",
        _ if fault.culprit == Feature::ManyDigits => "Keep oxygen in a double, not a float.",
        _ if !fault.failure.trial.is_whole() && !fault.failure.is_cut_off() => return None,
        Ending::MemoryError { .. }
            if fault
                .failure
                .run
                .memory_error
                .as_ref()
                .is_some_and(|it| it.deed.contains("load of value")) =>
        {
            "Look for an uninitialised variable."
        }
        Ending::Crashed(_) => "Look for an index outside an array, or a scanf without its &.",
        Ending::TimedOut(_) | Ending::EndlessStdout | Ending::EndlessStderr if is_at_the_end => {
            "At the end of input, scanf returns EOF, which is not 0."
        }
        _ => return None,
    })
}

fn about_text(fault: &Fault) -> String {
    let failure = &fault.failure;
    let (expected, actual) = failure.pieces();
    let before = &failure.run.stdout[..failure.difference.as_ref().map_or(0, |it| it.actual)];
    let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
    let column = lines(before).next_back().filter(|it| !it.ends_with(b"\n")).map_or(0, <[u8]>::len);
    let shared = shared_bytes(expected, actual);
    let is_one_of = |texts: &[&str], piece: &[u8]| {
        texts.iter().any(|text| text.as_bytes().trim_ascii() == piece.trim_ascii())
    };
    let begins_step =
        failure.difference.as_ref().is_some_and(|it| it.expected.start == failure.at().start);
    let due = match is_one_of(&[RULE], expected) && begins_step {
        true => "a board".to_owned(),
        false => format!("\"{}\"", escape(expected.trim_ascii())),
    };
    let is_board = is_one_of(&[RULE], actual);
    let found = if is_board { "a board".to_owned() } else { quote(actual.trim_ascii()) };
    let has_ended = matches!(failure.at().event, Event::Turn(..));
    let is_stray = fault.is_stray_text();
    let is_left_out = matches!(&fault.allowance, Some(Allowance::Spelling(_, it)) if it.is_empty());
    let shares_line = column > 0 || (actual.ends_with(expected) && !expected.is_empty());
    let what = match (expected, actual) {
        _ if failure.run.stdout.is_empty() => return "Your program printed nothing.".to_owned(),
        _ if expected.strip_suffix(b"\n") == Some(actual) => "is missing its newline".into(),
        _ if is_stray && shares_line => "has extra text".into(),
        (_, b"\n") if is_stray => "is an extra line, an empty one".into(),
        (b"", _) if is_board && has_ended => "begins a board, after the last message".into(),
        (b"", _) if is_board => "begins an extra board".into(),
        _ if is_stray || expected.is_empty() => "is an extra line".into(),
        _ if is_left_out || actual.is_empty() => format!("should have {due}, which is missing"),
        _ if shared > 3 && !is_one_of(&VERDICTS, actual)
            || expected.eq_ignore_ascii_case(actual) =>
        {
            let sign = first_wrong_character(expected, actual);
            format!("differs at column {}: {sign}", column + shared + 1)
        }
        _ => format!("should have {due}, but has {found}"),
    };
    format!("Line {line} of your output {what}.")
}

/// A shell command that shows the fault.
pub fn reproduction(fault: &Fault, checked: &Checked) -> String {
    let Some(build) = &checked.build else {
        return run_on_input(&shell::command(&checked.words), fault);
    };
    let flags = match (fault.failure.run.memory_error.is_some(), fault.unstable) {
        (true, _) => " -g -fsanitize=address,undefined".to_owned(),
        (_, true) => format!(" {FILL_WITH_PATTERN}"),
        _ => String::new(),
    };
    let program = Path::new(".").join(Path::new(&checked.words[0]).file_stem().unwrap_or_default());
    let files = checked.words.iter().map(shell_word).collect::<Vec<_>>().join(" ");
    let compiler = shell::command(&build.compiler);
    let compile = format!("{compiler}{flags} {files} -o {}", shell_word(&program));
    shell::and_then(&compile, &run_on_input(&shell::command(&[program]), fault))
}

fn run_on_input(program: &str, fault: &Fault) -> String {
    let trace = &fault.failure.trial.trace;
    let run = match &fault.file {
        Some(file) => shell::fed_file(program, file),
        None => shell::fed_text(program, &trace.input),
    };
    let count = lines(&trace.output).count() + 30;
    match fault.failure.run.ending {
        Ending::EndlessStdout => shell::first_lines(&run, count),
        Ending::EndlessStderr => shell::first_lines(&format!("{run} 2>&1"), count),
        _ => run,
    }
}

/// Every note, in words.
pub fn notes(checked: &Checked) -> Vec<String> {
    let mut notes: Vec<_> = checked.findings.notes.iter().map(|it| it.text().to_owned()).collect();
    let stall = checked.findings.stalling_read.as_ref().zip(checked.build.as_ref());
    if let Some((place, text)) = stall.and_then(|(place, build)| build.source.line(place)) {
        notes.push(format!(
            "In {}, line {} waits for a further line before your program answers, so it works on \
             a pipe but stalls for a person. It is `{text}`. Hint: end a scanf format with no space or \\n.",
            escape(&*place.file), place.line
        ));
    }
    notes
}

/// The start of what the program wrote to stderr. A checker's report stands alone, or is left out
/// if the checker was ours.
pub fn stderr(fault: &Fault, checked: &Checked) -> Vec<u8> {
    let run = &fault.failure.run;
    let report = run.memory_error.as_ref().map(|error| error.first_line);
    let (skipped, kept) = match (report, &checked.build) {
        (Some(first), Some(_)) => (0, first),
        _ => (report.unwrap_or(0), usize::MAX),
    };
    let is_ours = |line: &&[u8]| {
        checked.build.is_some() && (line.starts_with(b"=====") || line.starts_with(b"AddressSan"))
    };
    lines(&run.stderr)
        .skip(skipped)
        .take(kept)
        .filter(|line| !is_ours(line))
        .flatten()
        .take(2048)
        .copied()
        .collect()
}
