//! Finds the first difference between two outputs that is not an open rule.

use std::collections::BTreeSet;

use super::rules::Note;
use super::snapshot::{self, Boards, Figure, Snapshot};
use super::stage::Stage;
use super::trace::{Step, Trace};
use crate::moonlander::event::Event;
use crate::moonlander::print_board::TITLE;
use crate::moonlander::protocol::{BAD_CHEESE, BAD_TARGET, LOST, WON};
use crate::moonlander::turn::{Effect, Turn};

/// A line as it should be, and as the program words it.
pub type Wording = (Vec<u8>, Vec<u8>);

#[derive(Clone)]
pub struct Difference {
    pub step: usize,
    /// Counted from 0.
    pub line: usize,
    /// The two lines, each empty if its output has ended.
    pub wording: Wording,
    /// The bytes of them that earlier steps printed, as prompts share a line.
    pub earlier_bytes: usize,
    /// All that the step should print, and what stands there instead.
    pub passages: Wording,
    /// The step's boards, if both can be read. They agree if the difference is in other text.
    pub boards: Option<Boards>,
    /// The next lines agree, so this one may be merely misspelt.
    pub back_in_step: bool,
}

impl Difference {
    pub fn differing_boards(&self) -> Option<&Boards> {
        self.boards.as_ref().filter(|boards| boards.differ())
    }

    /// The program's output only stops early.
    pub fn is_truncation(&self) -> bool {
        self.wording.0.starts_with(&self.wording.1)
    }

    pub fn expected_text(&self) -> &[u8] {
        &self.wording.0[self.earlier_bytes..]
    }

    pub fn actual_text(&self) -> &[u8] {
        &self.wording.1[self.earlier_bytes..]
    }
}

#[derive(Default)]
pub struct Comparison {
    pub difference: Option<Difference>,
    pub notes: BTreeSet<Note>,
    /// A misspelling that is already known was passed over.
    pub misspelt: bool,
}

struct Outputs<'a> {
    trace: &'a Trace,
    expected: Vec<&'a [u8]>,
    actual: Vec<&'a [u8]>,
}

/// Compares as far as `stage` goes, and passes over the `known` misspellings.
pub fn compare(trace: &Trace, actual: &[u8], stage: Stage, known: &[Wording]) -> Comparison {
    let outputs = Outputs { trace, expected: lines(&trace.output), actual: lines(actual) };
    let mut comparison = Comparison::default();
    let mut offset = 0;
    for line in 0..=outputs.expected.len() {
        let (expected, actual) = outputs.line(line);
        let line_start = offset;
        offset += expected.len();
        if expected == actual {
            continue;
        }
        let mut difference = outputs.difference(line, line_start);
        let step = &trace.steps[difference.step];
        if step.stage > stage {
            break;
        } else if known.contains(&difference.wording) {
            comparison.misspelt = true;
            continue;
        } else if let Some(note) = open_course(step, &difference) {
            comparison.notes.insert(note);
            break;
        } else if let Some(boards) = &mut difference.boards {
            let differed = boards.differ();
            excuse_open_figures(step, boards, &mut comparison.notes);
            if differed && !boards.differ() {
                continue;
            }
        }
        comparison.difference = Some(difference);
        break;
    }
    comparison
}

fn lines(output: &[u8]) -> Vec<&[u8]> {
    output.split_inclusive(|&byte| byte == b'\n').collect()
}

pub fn shared_bytes(first: &[u8], second: &[u8]) -> usize {
    first.iter().zip(second).take_while(|(a, b)| a == b).count()
}

/// Goes by the first word, so that a misspelt message still counts.
pub fn sounds_like(text: &[u8], message: &str) -> bool {
    shared_bytes(text, message.as_bytes()) >= "That".len()
}

impl Outputs<'_> {
    fn line(&self, line: usize) -> (&[u8], &[u8]) {
        (self.expected.get(line).unwrap_or(&&[][..]), self.actual.get(line).unwrap_or(&&[][..]))
    }

    fn difference(&self, line: usize, line_start: usize) -> Difference {
        let (expected, actual) = self.line(line);
        let printing = self.trace.step_at(line_start + shared_bytes(expected, actual));
        let earlier_bytes = self.trace.steps[printing].start.saturating_sub(line_start);
        let is_late =
            self.is_verdict_on_step_before(printing, line_start, &actual[earlier_bytes..]);
        let step = printing - usize::from(is_late);

        let Step { start, end, .. } = self.trace.steps[step];
        let first = line - lines(&self.trace.output[start.min(line_start)..line_start]).len();
        let count = lines(&self.trace.output[start..end]).len().max(line + 1 - first);
        let passage =
            |all: &[&[u8]]| all[first.min(all.len())..all.len().min(first + count)].concat();
        let mut expected_passage = passage(&self.expected);
        if is_late {
            expected_passage.truncate(expected_passage.len() - expected[earlier_bytes..].len());
        }
        let (next_expected, next_actual) = self.line(line + 1);
        Difference {
            step,
            line,
            wording: (expected.to_vec(), actual.to_vec()),
            earlier_bytes,
            passages: (expected_passage, passage(&self.actual)),
            boards: self.boards(first, line),
            back_in_step: next_expected == next_actual && !next_expected.is_empty(),
        }
    }

    /// A complaint or an ending that stands where a step begins is about the step before.
    fn is_verdict_on_step_before(&self, step: usize, line_start: usize, actual: &[u8]) -> bool {
        let Step { start, end, .. } = self.trace.steps[step];
        let own_lines = lines(&self.trace.output[start..end]);
        let is_stray = |message: &&str| {
            sounds_like(actual, message)
                && !sounds_like(own_lines.last().unwrap_or(&&[][..]), message)
        };
        step > 0 && start >= line_start && [BAD_CHEESE, BAD_TARGET, WON, LOST].iter().any(is_stray)
    }

    /// The boards that hold `line`, or that stand before it and after `first`.
    fn boards(&self, first: usize, line: usize) -> Option<Boards> {
        let title = (first..line).rfind(|&line| self.expected[line] == TITLE.as_bytes())?;
        let expected = Snapshot::parse(&self.expected[title..])?;
        let boards = Boards::new(expected, Snapshot::parse(self.actual.get(title..)?)?);
        if line - title >= snapshot::LINES {
            // The comparison got past this board, so an open rule has excused whatever differs.
            return Some(Boards { figures: Vec::new(), ..boards });
        }
        (Snapshot::covers(line - title) || !boards.differ()).then_some(boards)
    }
}

/// An open rule that may have sent the program's game another way, for good.
fn open_course(step: &Step, difference: &Difference) -> Option<Note> {
    let about_losing = match step.event {
        Event::Turn(_, Ok(Turn { effect: Effect::RanOutBetweenPortals, .. })) => true,
        _ => {
            (difference.expected_text() == LOST.as_bytes())
                != sounds_like(difference.actual_text(), LOST)
        }
    };
    step.adrift.or((step.oxygen_in_doubt && about_losing).then_some(Note::LeakyTrip))
}

/// Takes out the figures that an open rule allows to differ. The rest of the board still counts.
fn excuse_open_figures(step: &Step, boards: &mut Boards, notes: &mut BTreeSet<Note>) {
    let lost_in_chain =
        matches!(step.event, Event::Turn(_, Ok(Turn { effect: Effect::RanOutBetweenPortals, .. })));
    let clamped = boards.expected.figure(Figure::Oxygen).starts_with('-')
        && boards.actual.figure(Figure::Oxygen) == "0.00";
    // However a trip is charged, it costs something, and no more than we charge.
    let oxygen = boards.actual.number(Figure::Oxygen);
    let paid_less = boards.expected.number(Figure::Oxygen) < oxygen
        && oxygen < boards.expected.number(Figure::Capacity);
    boards.figures.retain(|figure| {
        let reasons: &[(bool, Note)] = match figure {
            Figure::Oxygen => &[
                (clamped, Note::NegativeOxygen),
                (step.oxygen_in_doubt && paid_less, Note::LeakyTrip),
                (lost_in_chain && oxygen <= Some(0.0), Note::LostInChain),
            ],
            Figure::Held => &[(lost_in_chain, Note::LostInChain)],
            _ => &[],
        };
        let excuses: Vec<&(bool, Note)> = reasons.iter().filter(|reason| reason.0).collect();
        // Where several would do, this board cannot tell which is true.
        if let [(_, note)] = excuses[..] {
            notes.insert(*note);
        }
        excuses.is_empty()
    });
}
