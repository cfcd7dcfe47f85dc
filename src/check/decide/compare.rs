//! Walks a program's output beside the right one, and finds the first piece that differs.
//! A piece is a line, or a prompt.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::check::printed_board::{HELD, OXYGEN};
use crate::check::{Feature, Note, Step, Trace};
use crate::moonlander::Prompt;
use crate::moonlander::print_board::{BEFORE_FIGURES, RULE};
use crate::moonlander::protocol::*;

const PROMPTS: [&str; 6] = [
    Prompt::Lander.text(),
    Prompt::Terrain.text(),
    Prompt::Target.text(),
    Prompt::Tank.text(),
    Prompt::Player.text(),
    BANNER,
];
pub const VERDICTS: [&str; 8] =
    [BAD_CHEESE, BAD_ROCK, BAD_TARGET, BAD_TANK, BAD_PLAYER, UNKNOWN, WON, LOST];

/// A spelling this short could be a part of anything, so it is not taken for the game's text.
const LONGEST_AMBIGUOUS_SPELLING: usize = 8;
/// Texts that share only this many first bytes are alike by chance.
const CHANCE_LIKENESS: usize = 3;

/// A fault that leaves the game intact. Once it has been reported, it is tolerated.
#[derive(Clone, Debug, PartialEq)]
pub enum Allowance {
    StrayText,
    NoLastNewline,
    /// Some fixed text, and what the program prints for it.
    Spelling(Vec<u8>, Vec<u8>),
}

#[derive(Clone, Debug)]
pub struct Difference {
    pub step: usize,
    /// The piece of the right output. It is empty if that has ended.
    pub expected: Range<usize>,
    /// Where the program's output has something else.
    pub actual: usize,
    /// Where the program's output for this step began.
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
        let extra = self.after_stray_text(at);
        if steps.end < self.trace.steps.len() || extra == self.actual.len() {
            return Ok(());
        }
        let end = self.trace.output.len();
        Err(Difference { step: steps.end - 1, expected: end..end, actual: extra, step_began })
    }

    /// Where the output of each step begins, as long as the steps before it are right.
    pub fn step_starts(&mut self, judged: usize) -> Vec<usize> {
        let mut starts = vec![0];
        for index in 0..judged {
            let Ok(end) = self.after_step(index, starts[index]) else { break };
            starts.push(end);
        }
        starts
    }

    /// Where the output is after one step.
    fn after_step(&mut self, index: usize, step_began: usize) -> Result<usize, Difference> {
        let step = &self.trace.steps[index];
        let due = &self.trace.output[step.start..step.end];
        if self.actual[step_began..].starts_with(due) {
            return Ok(step_began + due.len());
        }
        // By an open rule, the message of a win or a loss may come with no board before it.
        let ends_game = step.features.has(Feature::Win) || step.features.has(Feature::Lose);
        if ends_game && !step.features.has(Feature::LostInChain) {
            let message = lines(due).next_back().unwrap_or_default();
            if let Some(end) = self.find(message, step_began, step) {
                self.notes.insert(Note::NoLastBoard);
                return Ok(end);
            }
        }
        let mut at = step_began;
        let mut start = step.start;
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
            if end.is_some()
                || !self.allowances.contains(&Allowance::StrayText)
                || self.is_known(at)
            {
                return end;
            }
        }
        None
    }

    fn matches(&self, piece: &[u8], at: usize) -> Option<usize> {
        let Some(text) = piece.strip_suffix(b"\n") else {
            return self.actual[at..].starts_with(piece).then_some(at + piece.len());
        };
        let rest = self.actual[at..].strip_prefix(text)?;
        let ending = match rest {
            [] if self.allowances.contains(&Allowance::NoLastNewline) => 0,
            [b'\n', ..] => 1,
            _ if self.exact => return None,
            _ => line_ending(rest)?,
        };
        Some(at + text.len() + ending)
    }

    /// The last board of a lost game may show other figures, by an open rule.
    fn matches_open_figure(&mut self, piece: &[u8], at: usize, step: &Step) -> Option<usize> {
        let labels = BEFORE_FIGURES.map(|label| label.trim_start_matches('\n').as_bytes());
        let figure = labels.iter().position(|label| piece.starts_with(label))?;
        let label = labels[figure];
        let ours = figure_after(label, piece)?;
        let theirs = figure_after(label, &self.actual[at..])?;
        let note = open_choice(figure, &String::from_utf8_lossy(theirs), step)?;
        let end =
            self.matches(&[label, theirs, &piece[label.len() + ours.len()..]].concat(), at)?;
        self.notes.insert(note);
        Some(end)
    }

    /// The piece as the program spells it. `None` if no tolerated spelling is in it.
    fn respelt(&self, piece: &[u8]) -> Option<Vec<u8>> {
        let mut respelt = None;
        for allowance in self.allowances {
            if let Allowance::Spelling(right, theirs) = allowance {
                respelt = replaced(respelt.as_deref().unwrap_or(piece), right, theirs).or(respelt);
            }
        }
        respelt
    }

    /// Whether some text of the game begins here, which is never passed over as stray.
    fn is_known(&self, at: usize) -> bool {
        let rest = &self.actual[at..];
        let is_spelt_here = |allowance: &Allowance| match allowance {
            Allowance::Spelling(_, theirs) => {
                theirs.len() > LONGEST_AMBIGUOUS_SPELLING && rest.starts_with(theirs.trim_ascii())
            }
            _ => false,
        };
        begins_with_game_text(rest) || self.allowances.iter().any(is_spelt_here)
    }

    /// Skips any stray text that is tolerated.
    fn after_stray_text(&self, from: usize) -> usize {
        if !self.allowances.contains(&Allowance::StrayText) {
            return from;
        }
        (from..self.actual.len()).find(|&at| self.is_known(at)).unwrap_or(self.actual.len())
    }

    /// What stands for a piece that was not found: amid stray text, whatever is most like it.
    fn counterpart(&self, piece: &[u8], from: usize) -> usize {
        let likeness = |&at: &usize| shared_bytes(piece, &self.actual[at..]).max(CHANCE_LIKENESS);
        (from..=self.after_stray_text(from)).max_by_key(likeness).unwrap_or(from)
    }
}

/// The autotest's rule. A line ends in `\n`, `\r\n` or `\r`, and any spaces and tabs before that are
/// ignored. Gives the length of the ending that the text begins with.
fn line_ending(text: &[u8]) -> Option<usize> {
    let blanks = text.iter().take_while(|byte| b" \t".contains(byte)).count();
    match text[blanks..] {
        [b'\r', b'\n', ..] => Some(blanks + 2),
        [b'\r' | b'\n', ..] => Some(blanks + 1),
        _ => None,
    }
}

/// If the line begins with the label, what follows that as far as the next space.
fn figure_after<'a>(label: &[u8], line: &'a [u8]) -> Option<&'a [u8]> {
    let rest = line.strip_prefix(label)?;
    Some(&rest[..position(rest, b" ")?])
}

/// The open choice, if any, that lets a lost game's last board show this for one of its figures.
pub fn open_choice(figure: usize, shown: &str, step: &Step) -> Option<Note> {
    let held = step.state.filter(|_| step.features.has(Feature::Lose))?.supplies.held;
    let value: f64 = shown.parse().ok()?;
    let is_spent = value <= 0.0 && format!("{value:.2}") == shown;
    match (figure, step.features.has(Feature::LostInChain)) {
        // The player may pick up the cheese at the chain's end, and stop paying at any portal.
        (HELD, true) if shown == (held + 1).to_string() => Some(Note::LostInChain),
        (OXYGEN, true) if is_spent => Some(Note::LostInChain),
        (OXYGEN, false) if shown == "0.00" => Some(Note::NegativeOxygen),
        _ => None,
    }
}

/// Every prompt and message of the game.
pub fn messages() -> impl Iterator<Item = &'static str> {
    PROMPTS.into_iter().chain(VERDICTS)
}

/// The prompt or message that the text begins with.
pub fn message_at(text: &[u8]) -> Option<&'static str> {
    messages().find(|message| text.starts_with(message.trim_end().as_bytes()))
}

pub fn begins_with_game_text(text: &[u8]) -> bool {
    message_at(text).is_some() || text.starts_with(RULE.trim_end().as_bytes())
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::PlacementsEnd;
    use crate::moonlander::Reading;
    use crate::random::Random;

    /// The autotest rewrites both outputs in this way, and then they must be equal.
    fn canonical(text: &str) -> String {
        let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
        while text.contains(" \n") || text.contains("\t\n") {
            text = text.replace(" \n", "\n").replace("\t\n", "\n");
        }
        text
    }

    /// Puts other white space in one or two places, which are mostly the ends of lines.
    fn with_other_white_space(right: &str, random: &mut Random) -> String {
        let mut text = right.to_owned();
        for _ in 0..=random.below(2) {
            let anywhere = random.below(text.len());
            let line_end = text[anywhere..].find('\n').map_or(anywhere, |end| anywhere + end);
            let start = random.pick([anywhere, line_end, line_end, text.len() - 1, text.len()]);
            let end = text.len().min(start + random.below(2));
            let new: String =
                (0..random.below(4)).map(|_| random.pick([' ', '\t', '\r', '\n'])).collect();
            text.replace_range(start..end, &new);
        }
        text
    }

    #[test]
    fn an_output_passes_if_and_only_if_the_autotest_accepts_it() {
        let mut random = Random::new(1);
        let mut forgiven = 0;
        // A win after a refusal of each kind, and a game that ends at a prompt.
        for input in ["4 4\nc 4 4\nr 4 4\nc 4 6\nq\n-1\n1\n-1\n9\n4 4\n4 7\nx\na\na\n", "4 4\nq\n"]
        {
            let trace = &Trace::of("", input.into(), PlacementsEnd::AtQ, Reading::OURS).unwrap();
            let right = String::from_utf8_lossy(&trace.output);
            for _ in 0..1000 {
                let theirs = with_other_white_space(&right, &mut random);
                let passes = |exact| {
                    let actual = theirs.as_bytes();
                    let mut comparer =
                        Comparer { trace, actual, exact, allowances: &[], notes: [].into() };
                    comparer.compare(0..trace.steps.len(), 0).is_ok()
                };
                assert_eq!(passes(false), canonical(&theirs) == canonical(&right), "{theirs:?}");
                assert_eq!(passes(true), theirs == right, "{theirs:?}");
                forgiven += usize::from(passes(false) && !passes(true));
            }
        }
        assert!(forgiven > 100, "only {forgiven} outputs needed the rule");
    }
}
