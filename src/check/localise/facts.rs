//! Names the statement that a fault's own game shows to be involved. It never guesses.

use super::Span;
use super::outline::Outline;
use super::probed::{Log, Stop};
use super::reads::{Entry, misread};
use crate::check::Ending;
use crate::check::decide::compare::{Allowance, VERDICTS, lines, shared_bytes};
use crate::check::decide::findings::Fault;

/// A statement, and what it was seen to do.
pub struct Fact {
    pub span: Span,
    pub action: Action,
}

pub enum Action {
    /// After its own line of input, it took these later ones.
    ReadTooMuch(Vec<Entry>),
    /// It stopped inside this line, and this rest was still unread when the next line was due.
    ReadTooLittle(Box<Entry>, String),
    /// It took only the end of a line, which the program then called an unknown command.
    ReadNewline,
    Printed,
    LoopsForEver,
    Crashed,
}

/// `log` is of the fault's own game. `step_starts` says where its output for each step began.
pub fn fact(fault: &Fault, log: &Log, step_starts: &[usize], outline: &Outline) -> Option<Fact> {
    let failure = &fault.failure;
    let fact = |statement: usize, action| {
        Some(Fact { span: outline.statements[statement].span.clone(), action })
    };
    // Some offsets mean nothing if the copy printed something else, or if another process printed.
    let wrong_from = failure.difference.as_ref().map_or(0, |difference| difference.actual);
    let printed = log.transfers.last().map_or(0, |transfer| transfer.output.end);
    let same_bytes = shared_bytes(&log.run.stdout, &failure.run.stdout);
    let is_comparable = same_bytes >= wrong_from && printed == log.run.stdout.len();

    // A fault that is only in the text leaves the program in step with its input.
    if is_comparable && fault.allowance.is_none() {
        if let Some((statement, misread)) = misread(failure, &log.reads(outline), step_starts) {
            return fact(statement, misread);
        }
    }
    let never_ends = match failure.run.ending {
        Ending::EndlessStdout => failure.trial.is_whole(),
        _ => failure.run.has_hung() && failure.is_cut_off(),
    };
    match log.stop {
        Some(Stop::EndlessLoop(head)) if never_ends && outline.statements[head].is_loop() => {
            fact(head, Action::LoopsForEver)
        }
        Some(Stop::Crash(statement)) if failure.is_cut_off() => fact(statement, Action::Crashed),
        _ if failure.is_cut_off() || failure.boards().is_some() => None,
        _ => {
            let byte = wrong_from + wrong_byte(fault)?;
            let print = log.transfers.iter().find(|transfer| transfer.output.contains(&byte))?;
            fact(print.statement, Action::Printed).filter(|_| is_comparable && byte < same_bytes)
        }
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
    if actual.starts_with(expected) || fault.allowance == Some(Allowance::StrayText) {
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
