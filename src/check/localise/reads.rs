//! Sets what each read took from stdin beside the line of input that was due at that moment.
//!
//! A right program may split its reads in any way, so no read is wrong in itself. One is named only
//! if the program was then seen to be out of step, while its output was still right. A read that
//! follows wrong output is only a consequence.

use std::ops::Range;

use super::probed::Transfer;
use crate::check::decide::failure::Failure;
use crate::check::{Step, Trace};
use crate::moonlander::Event;

/// How a read put the program out of step with its input.
#[derive(Clone, Debug, PartialEq)]
pub enum Misread {
    /// After its own line, it took these later ones.
    TooMuch(Vec<Entry>),
    /// It stopped inside this line, and `left` was still unread when the next line was due.
    TooLittle { entry: Entry, left: String },
    /// It took only the end of a line, which the program then called an unknown command.
    Newline,
}

/// A line of input that holds one whole answer, placement or command.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub text: String,
    pub event: Event,
    /// As in `Step`.
    pub turn: usize,
    step: usize,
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
) -> Option<(usize, Misread)> {
    let right_bytes = failure.difference.as_ref()?.actual;
    let reads = &reads[..reads.partition_point(|read| read.output.end <= right_bytes)];
    let replay = Replay { failure, entries: entries(&failure.trial.trace), reads, step_starts };
    replay.too_much().or_else(|| replay.too_little()).or_else(|| replay.newline())
}

impl Replay<'_> {
    /// One call took later lines too, and the program read again when the first of those was due.
    fn too_much(&self) -> Option<(usize, Misread)> {
        self.reads.windows(2).find_map(|pair| {
            let (read, next) = (&pair[0], &pair[1]);
            let mut touched =
                self.entries.iter().filter(|entry| overlap(&read.input, &entry.bytes));
            touched.next()?;
            let later: Vec<_> =
                touched.filter(|entry| entry.bytes.end <= read.input.end).cloned().collect();
            let is_missed =
                next.output.end > read.output.end && self.is_due(later.first()?.step, next);
            is_missed.then_some((read.statement, Misread::TooMuch(later)))
        })
    }

    /// The program answered a line without reading all of it. It then met the rest in place of the
    /// next line, and went wrong before it got any further.
    fn too_little(&self) -> Option<(usize, Misread)> {
        let last = self.reads.last()?;
        let steps = self.failure.trial.steps();
        let read = self
            .reads
            .iter()
            .rfind(|read| read.output.end < last.output.end && !read.input.is_empty())?;
        let entry = self
            .entries
            .iter()
            .find(|entry| entry.bytes.start < read.input.end && read.input.end < entry.bytes.end)?;
        let next = (entry.step + 1..steps.len()).find(|&step| is_read_for(&steps[step]))?;
        let left = self.input(read.input.end..entry.bytes.end).trim().to_owned();
        let is_stuck = self.input(entry.bytes.end..last.input.end).trim().is_empty();
        (self.is_due(next, last) && is_stuck)
            .then(|| (read.statement, Misread::TooLittle { entry: entry.clone(), left }))
    }

    /// A command was due, and the program complained when it had read nothing since but a newline.
    fn newline(&self) -> Option<(usize, Misread)> {
        let last = self.reads.last()?;
        let step = self.failure.step();
        let answered = self.entries.iter().rfind(|entry| entry.step < step)?;
        let input = &self.failure.trial.trace.input;
        let is_taken_for_command = input.get(last.input.clone()) == Some("\n")
            && last.input.start == answered.bytes.end
            && self.is_due(step, last)
            && self.failure.has_extra_unknown_message();
        is_taken_for_command.then_some((last.statement, Misread::Newline))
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
    for (index, line) in trace.input.split_inclusive('\n').enumerate() {
        let text = line.trim();
        let start = line_start + line.len() - line.trim_start().len();
        line_start += line.len();
        let first = trace.steps.partition_point(|step| step.line <= index);
        let on_line = (first..).zip(&trace.steps[first..]);
        let on_line = on_line.take_while(|(_, step)| step.line == index + 1);
        let typed: Vec<_> =
            on_line.filter_map(|(step, at)| Some((step, at.event.typed()?))).collect();
        let [(step, typed)] = &typed[..] else { continue };
        if typed.split_whitespace().count() == text.split_whitespace().count() {
            let Step { event, turn, .. } = trace.steps[*step];
            let bytes = start..start + text.len();
            entries.push(Entry { text: text.to_owned(), event, turn, step: *step, bytes });
        }
    }
    entries
}
