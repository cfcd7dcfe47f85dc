//! Walks a program's output beside the right one, and finds the first piece that differs.
//! A piece is a line, or a prompt.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::check::{Feature, Note, Step, Trace};
use crate::moonlander::Prompt;
use crate::moonlander::print_board::{BEFORE_FIGURES, RULE};
use crate::moonlander::protocol::*;

pub const PROMPTS: [&str; 6] = [
    Prompt::Lander.text(),
    Prompt::Terrain.text(),
    Prompt::Target.text(),
    Prompt::Tank.text(),
    Prompt::Player.text(),
    BANNER,
];
pub const VERDICTS: [&str; 8] =
    [BAD_CHEESE, BAD_ROCK, BAD_TARGET, BAD_TANK, BAD_PLAYER, UNKNOWN, WON, LOST];

/// A fault that leaves the game intact. Once it has been reported, it is looked through.
#[derive(Clone, Debug, PartialEq)]
pub enum Allowance {
    StrayText,
    NoLastNewline,
    /// Some fixed text, and what the program prints for it.
    Spelling(Vec<u8>, Vec<u8>),
    ExitStatus,
}

#[derive(Clone, Debug)]
pub struct Difference {
    pub step: usize,
    /// The piece of the right output. It is empty if that has ended.
    pub expected: Range<usize>,
    /// Where the program's output has something else, and where its output for the step began.
    pub actual: usize,
    pub step_began: usize,
}

pub struct Comparer<'a> {
    pub trace: &'a Trace,
    pub actual: &'a [u8],
    pub exact: bool,
    pub allowances: &'a [Allowance],
    pub notes: BTreeSet<Note>,
}

impl Comparer<'_> {
    /// Compares these steps with the output from `at`. After the last of all, it must end.
    pub fn compare(&mut self, steps: Range<usize>, mut at: usize) -> Result<(), Difference> {
        let mut step_began = at;
        for index in steps.clone() {
            step_began = at;
            at = self.after_step(index, at)?;
        }
        let rest = &self.actual[at..];
        let is_padding = !self.exact && rest.iter().all(|byte| b" \t\r".contains(byte));
        let extra = (at..self.actual.len()).find(|&at| !self.allows_stray() || self.is_known(at));
        match extra {
            Some(actual) if steps.end == self.trace.steps.len() && !is_padding => {
                let end = self.trace.output.len();
                Err(Difference { step: steps.end - 1, expected: end..end, actual, step_began })
            }
            _ => Ok(()),
        }
    }

    /// Where the output is after one step.
    fn after_step(&mut self, index: usize, step_began: usize) -> Result<usize, Difference> {
        let step = &self.trace.steps[index];
        let due = &self.trace.output[step.start..step.end];
        if self.actual[step_began..].starts_with(due) {
            return Ok(step_began + due.len());
        }
        let ends_game = step.features.has(Feature::Win) || step.features.has(Feature::Lose);
        if let (true, Some(message)) =
            (ends_game && !step.features.has(Feature::LostInChain), lines(due).last())
        {
            if let Some(end) = self.find(message, step_began, step) {
                self.notes.insert(Note::NoLastBoard);
                return Ok(end);
            }
        }
        let (mut at, mut start) = (step_began, step.start);
        for piece in lines(due) {
            let expected = start..start + piece.len();
            start = expected.end;
            at = self.find(piece, at, step).ok_or_else(|| Difference {
                step: index,
                expected,
                actual: self.counterpart(piece, at),
                step_began,
            })?;
        }
        Ok(at)
    }

    /// Where the piece ends, if it comes next but for any stray text that is allowed.
    fn find(&mut self, piece: &[u8], from: usize, step: &Step) -> Option<usize> {
        let respelt = self.respelt(piece);
        for at in from..=self.actual.len() {
            let end = self.matches(piece, at).or_else(|| self.matches(respelt.as_ref()?, at));
            let end = end.or_else(|| {
                self.matches_open_figure(respelt.as_deref().unwrap_or(piece), at, step)
            });
            if end.is_some() || !self.allows_stray() || self.is_known(at) {
                return end;
            }
        }
        None
    }

    fn matches(&mut self, piece: &[u8], at: usize) -> Option<usize> {
        let Some(text) = piece.strip_suffix(b"\n") else {
            return self.actual[at..].starts_with(piece).then_some(at + piece.len());
        };
        let rest = self.actual[at..].strip_prefix(text)?;
        let padding = rest.iter().take_while(|byte| !self.exact && b" \t\r".contains(byte)).count();
        match rest[padding..] {
            [b'\n', ..] => {}
            [] if self.allowances.contains(&Allowance::NoLastNewline) => {
                return Some(self.actual.len());
            }
            _ => return None,
        }
        if padding > 0 {
            let is_doubled = rest[..padding].ends_with(b"\r\r");
            self.notes.insert(if is_doubled { Note::DoubledReturn } else { Note::LineEnds });
        }
        Some(at + text.len() + padding + 1)
    }

    /// The last board of a lost game may show other figures, by an open rule.
    fn matches_open_figure(&mut self, piece: &[u8], at: usize, step: &Step) -> Option<usize> {
        let supplies = step.state.filter(|_| step.features.has(Feature::Lose))?.supplies;
        let in_chain = step.features.has(Feature::LostInChain);
        let labels = [BEFORE_FIGURES[0], BEFORE_FIGURES[2].trim_start()].map(str::as_bytes);
        let label = labels.into_iter().find(|label| piece.starts_with(label))?;
        let figure = |line: &[u8]| line.strip_prefix(label)?.iter().position(|&byte| byte == b' ');
        let theirs = &self.actual[at..][..label.len() + figure(&self.actual[at..])?];
        let shown = String::from_utf8_lossy(&theirs[label.len()..]);
        let is_out_of_air =
            shown.parse().is_ok_and(|air: f64| air <= 0.0 && format!("{air:.2}") == shown);
        let note = match label == labels[0] {
            true if in_chain && shown == (supplies.held + 1).to_string() => Note::LostInChain,
            false if shown == "0.00" && !in_chain => Note::NegativeOxygen,
            false if is_out_of_air && in_chain => Note::LostInChain,
            _ => return None,
        };
        let end = self.matches(&[theirs, &piece[label.len() + figure(piece)?..]].concat(), at)?;
        self.notes.insert(note);
        Some(end)
    }

    fn respelt(&self, piece: &[u8]) -> Option<Vec<u8>> {
        let mut respelt = None;
        for allowance in self.allowances {
            if let Allowance::Spelling(right, theirs) = allowance {
                respelt = replaced(respelt.as_deref().unwrap_or(piece), right, theirs).or(respelt);
            }
        }
        respelt
    }

    fn allows_stray(&self) -> bool {
        self.allowances.contains(&Allowance::StrayText)
    }

    /// Whether some text of the game begins here, which is never passed over as stray.
    fn is_known(&self, at: usize) -> bool {
        let is_here =
            |text: &[u8]| text.len() > 8 && self.actual[at..].starts_with(text.trim_ascii());
        begins_with_game_text(&self.actual[at..])
            || self
                .allowances
                .iter()
                .any(|it| matches!(it, Allowance::Spelling(_, theirs) if is_here(theirs)))
    }

    /// What stands for a piece that was not found: amid stray text, whatever is most like it.
    fn counterpart(&self, piece: &[u8], from: usize) -> usize {
        let ends_stray = |&at: &usize| !self.allows_stray() || self.is_known(at);
        let last = (from..self.actual.len()).find(ends_stray).unwrap_or(self.actual.len());
        let likeness = |&at: &usize| shared_bytes(piece, &self.actual[at..]).max(3);
        (from..=last).max_by_key(likeness).unwrap_or(from)
    }
}

pub fn begins_with_game_text(text: &[u8]) -> bool {
    let mut known = PROMPTS.iter().chain(&VERDICTS).chain(&[RULE]);
    known.any(|known| text.starts_with(known.trim_end().as_bytes()))
}

pub fn lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

pub fn shared_bytes(first: &[u8], second: &[u8]) -> usize {
    first.iter().zip(second).take_while(|(a, b)| a == b).count()
}

pub fn position(text: &[u8], part: &[u8]) -> Option<usize> {
    text.windows(part.len()).position(|window| window == part)
}

/// `None` if `old` is not there.
fn replaced(text: &[u8], old: &[u8], new: &[u8]) -> Option<Vec<u8>> {
    let start = position(text, old)?;
    let rest = &text[start + old.len()..];
    Some([&text[..start], new, replaced(rest, old, new).as_deref().unwrap_or(rest)].concat())
}
