//! Sets what each read took from stdin beside the line of input that was due at that moment.
//!
//! A right program may split its reads in any way, so no read is wrong in itself. One is named only
//! if the program was then seen to be out of step, while its output was still right. A read that
//! follows wrong output is only a consequence.

use std::ops::Range;

use super::facts::Action;
use super::probed::Transfer;
use crate::check::decide::failure::Failure;
use crate::check::{Step, Trace};
use crate::moonlander::Event;

/// A line of input that holds one whole answer, placement or command.
#[derive(Clone)]
pub struct Entry {
    pub text: String,
    pub step: Step,
    /// That of its step.
    index: usize,
    /// Where `text` is in the input.
    bytes: Range<usize>,
}

/// A failure, as far as the program's output was right.
struct Replay<'a> {
    failure: &'a Failure,
    entries: Vec<Entry>,
    reads: &'a [&'a Transfer],
    step_starts: &'a [usize],
}

/// Gives the statement that read, and its mistake. `step_starts` says where the program's output
/// for each step began, up to the wrong one.
pub fn misread(
    failure: &Failure,
    reads: &[&Transfer],
    step_starts: &[usize],
) -> Option<(usize, Action)> {
    let right_bytes = failure.difference.as_ref()?.actual;
    let reads = &reads[..reads.partition_point(|read| read.output.end <= right_bytes)];
    let replay = Replay { failure, entries: entries(&failure.trial.trace), reads, step_starts };
    replay.too_much().or_else(|| replay.too_little()).or_else(|| replay.newline())
}

impl Replay<'_> {
    /// One call took later lines too, and the program read again when the first of those was due.
    fn too_much(&self) -> Option<(usize, Action)> {
        self.reads.windows(2).find_map(|pair| {
            let (read, next) = (&pair[0], &pair[1]);
            let mut touched =
                self.entries.iter().filter(|entry| overlap(&read.input, &entry.bytes));
            touched.next()?;
            let later: Vec<_> =
                touched.filter(|entry| entry.bytes.end <= read.input.end).cloned().collect();
            let is_missed =
                next.output.end > read.output.end && self.is_due(later.first()?.index, next);
            is_missed.then_some((read.statement, Action::ReadTooMuch(later)))
        })
    }

    /// The program answered a line without reading all of it. It then met the rest in place of the
    /// next line, and went wrong before it got any further.
    fn too_little(&self) -> Option<(usize, Action)> {
        let last = self.reads.last()?;
        let steps = self.failure.trial.steps();
        let is_before_answer = |read: &&&Transfer| read.output.end < last.output.end;
        let read =
            self.reads.iter().filter(is_before_answer).rfind(|read| !read.input.is_empty())?;
        let stops_in =
            |entry: &&Entry| (entry.bytes.start + 1..entry.bytes.end).contains(&read.input.end);
        let entry = self.entries.iter().find(stops_in)?;
        let next = (entry.index + 1..steps.len()).find(|&step| is_read_for(&steps[step]))?;
        let left = self.input(read.input.end..entry.bytes.end).trim().to_owned();
        let is_stuck = self.input(entry.bytes.end..last.input.end).trim().is_empty();
        (self.is_due(next, last) && is_stuck)
            .then(|| (read.statement, Action::ReadTooLittle(entry.clone().into(), left)))
    }

    /// A command was due, and the program complained when it had read nothing since but a newline.
    fn newline(&self) -> Option<(usize, Action)> {
        let last = self.reads.last()?;
        let step = self.failure.step();
        let answered = self.entries.iter().rfind(|entry| entry.index < step)?;
        let input = &self.failure.trial.trace.input;
        let (expected, actual) = self.failure.pieces();
        // However the program spells the rest of that message.
        let calls_unknown =
            |line| String::from_utf8_lossy(line).to_lowercase().contains("command not");
        let is_taken_for_command = input.get(last.input.clone()) == Some("\n")
            && last.input.start == answered.bytes.end
            && self.is_due(step, last)
            && calls_unknown(actual)
            && !calls_unknown(expected);
        is_taken_for_command.then_some((last.statement, Action::ReadNewline))
    }

    /// Whether the program had printed all that comes before this step, and no more.
    fn is_due(&self, step: usize, read: &Transfer) -> bool {
        self.step_starts.get(step) == Some(&read.output.end)
    }

    fn input(&self, bytes: Range<usize>) -> &str {
        let input = &self.failure.trial.trace.input;
        input.get(bytes.start..bytes.end.min(input.len())).unwrap_or_default()
    }
}

/// The first statement that read on to a new line before the program had answered the lines above it.
/// Each line must begin with a space, which a read that skips white space is then seen to take.
pub fn first_stall(trace: &Trace, reads: &[&Transfer], step_starts: &[usize]) -> Option<usize> {
    let line_ends = trace.input.match_indices('\n').map(|(index, _)| index + 1);
    line_ends.zip(1..).find_map(|(line_end, line)| {
        let answers = trace.steps.partition_point(|step| step.line <= line);
        let owed = *step_starts.get(answers).or(step_starts.last())?;
        let read = reads.iter().find(|read| read.input.end > line_end)?;
        (read.output.end < owed).then_some(read.statement)
    })
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start.max(other.start) < one.end.min(other.end)
}

fn is_read_for(step: &Step) -> bool {
    step.event.typed().is_some() || step.event == Event::EndOfInput
}

/// Lines that hold several things, or part of one, are left out, so no read of them is named.
fn entries(trace: &Trace) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut line_start = 0;
    for (number, line) in (1..).zip(trace.input.split_inclusive('\n')) {
        let text = line.trim();
        let start = line_start + line.len() - line.trim_start().len();
        line_start += line.len();
        let first = trace.steps.partition_point(|step| step.line < number);
        let on_line =
            (first..).zip(&trace.steps[first..]).take_while(|(_, step)| step.line == number);
        let typed: Vec<_> = on_line.filter(|(_, step)| step.event.typed().is_some()).collect();
        let [(index, &step)] = typed[..] else { continue };
        let words = |text: &str| text.split_whitespace().count();
        if words(&step.event.typed().unwrap_or_default()) == words(text) {
            let bytes = start..start + text.len();
            entries.push(Entry { text: text.to_owned(), step, index, bytes });
        }
    }
    entries
}
