//! Sets what each read took from stdin beside the line of input that was due at that moment.
//!
//! A right program may split its reads in any way, so no read is wrong in itself. One is named only
//! if the program was then seen to be out of step, while its output was still right. A read that
//! follows wrong output is only a consequence.

use std::ops::Range;

use super::failure::Failure;
use crate::check::run::place::Place;
use crate::check::run::tags::Read;
use crate::check::{Run, Step, Trace};
use crate::moonlander::Event;

/// A read that put the program out of step with its input.
#[derive(Clone, Debug, PartialEq)]
pub struct Misread {
    pub place: Place,
    pub kind: MisreadKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MisreadKind {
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
    reads: &'a [Read],
    step_starts: &'a [usize],
}

/// `step_starts` says where the program's output for each step began, up to the wrong one.
pub fn misread(failure: &Failure, step_starts: &[usize]) -> Option<Misread> {
    let reads = &failure.run.tags.reads;
    let right_bytes = failure.difference.as_ref()?.actual;
    let reads = &reads[..reads.partition_point(|read| read.at <= right_bytes)];
    let replay = Replay { failure, entries: entries(&failure.trial.trace), reads, step_starts };
    replay.too_much().or_else(|| replay.too_little()).or_else(|| replay.newline())
}

impl Replay<'_> {
    /// One call took later lines too, and the program read again when the first of those was due.
    fn too_much(&self) -> Option<Misread> {
        self.reads.windows(2).find_map(|pair| {
            let (read, next) = (&pair[0], &pair[1]);
            let mut touched = self.entries.iter().filter(|entry| read.took_some(&entry.bytes));
            touched.next()?;
            let later: Vec<_> =
                touched.filter(|entry| entry.bytes.end <= read.bytes.end).cloned().collect();
            let is_missed = next.at > read.at && self.is_due(later.first()?.step, next);
            is_missed.then(|| Misread::by(read, MisreadKind::TooMuch(later)))
        })
    }

    /// The program answered a line without reading all of it. It then met the rest in place of the
    /// next line, and went wrong before it got any further.
    fn too_little(&self) -> Option<Misread> {
        let last = self.reads.last()?;
        let steps = self.failure.trial.steps();
        let read = self.reads.iter().rfind(|read| read.at < last.at && !read.bytes.is_empty())?;
        let entry = self
            .entries
            .iter()
            .find(|entry| entry.bytes.start < read.bytes.end && read.bytes.end < entry.bytes.end)?;
        let next = (entry.step + 1..steps.len()).find(|&step| is_read_for(&steps[step]))?;
        let left = self.input(read.bytes.end..entry.bytes.end).trim().to_owned();
        let is_stuck = self.input(entry.bytes.end..last.bytes.end).trim().is_empty();
        (self.is_due(next, last) && is_stuck)
            .then(|| Misread::by(read, MisreadKind::TooLittle { entry: entry.clone(), left }))
    }

    /// A command was due, and the program complained when it had read nothing since but a newline.
    fn newline(&self) -> Option<Misread> {
        let last = self.reads.last()?;
        let step = self.failure.step();
        let answered = self.entries.iter().rfind(|entry| entry.step < step)?;
        let input = &self.failure.trial.trace.input;
        let is_taken_for_command = input.get(last.bytes.clone()) == Some("\n")
            && last.bytes.start == answered.bytes.end
            && self.is_due(step, last)
            && self.failure.has_extra_unknown_message();
        is_taken_for_command.then(|| Misread::by(last, MisreadKind::Newline))
    }

    /// Whether the program had printed all that comes before this step, and no more.
    fn is_due(&self, step: usize, read: &Read) -> bool {
        self.step_starts.get(step) == Some(&read.at)
    }

    fn input(&self, bytes: Range<usize>) -> &str {
        let input = &self.failure.trial.trace.input;
        input.get(bytes.start..bytes.end.min(input.len())).unwrap_or_default()
    }
}

impl Misread {
    fn by(read: &Read, kind: MisreadKind) -> Misread {
        Misread { place: (*read.place).clone(), kind }
    }
}

/// The first read that went on to a new line before the program had answered the lines above it.
/// Each line must begin with a space, which a read that skips white space is then seen to take.
pub fn first_stall(trace: &Trace, run: &Run, step_starts: &[usize]) -> Option<Place> {
    let line_ends = trace.input.match_indices('\n').map(|(index, _)| index + 1);
    line_ends.zip(1..).find_map(|(line_end, line)| {
        let answers = trace.steps.partition_point(|step| step.line <= line);
        let owed = *step_starts.get(answers).or(step_starts.last())?;
        let read = run.tags.reads.iter().find(|read| read.bytes.end > line_end)?;
        (read.at < owed).then(|| (*read.place).clone())
    })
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
