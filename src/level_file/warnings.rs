//! Warnings about a level file: what the game skips or refuses, and what was probably meant.

use std::fmt::{self, Display, Formatter};

use super::prose;
use crate::moonlander::Event;
use crate::moonlander::game::Ration;
use crate::moonlander::setup::{self, Misplaced, Obstacle, Placement};
use crate::moonlander::turn::Refusal;
use crate::text::quote;

const MOST_WARNINGS: usize = 10;

pub struct Warning {
    file: String,
    line: usize,
    cause: String,
}

impl Warning {
    /// For where there is little room.
    pub fn without_file(&self) -> String {
        format!("line {}: {}", self.line, self.cause)
    }
}

impl Display for Warning {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}, {}", self.file, self.without_file())
    }
}

/// A line of the set-up, and what the game did with it.
pub struct SetUpLine<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a [u8],
    pub events: Vec<Event>,
}

impl SetUpLine<'_> {
    pub fn skips(&self, byte: u8) -> bool {
        self.events.contains(&Event::Skipped(byte))
    }
}

/// Gathers the first few warnings about one file.
pub struct Warnings<'a> {
    file: &'a str,
    about_lines: Vec<Warning>,
}

impl<'a> Warnings<'a> {
    pub fn new(file: &'a str) -> Warnings<'a> {
        Warnings { file, about_lines: Vec::new() }
    }

    /// `kept` is what is played of the line that was `written`.
    pub fn check_line(&mut self, line: usize, written: &[u8], kept: &[u8], is_in_set_up: bool) {
        if self.about_lines.len() > MOST_WARNINGS {
            return;
        }
        let mut warn =
            |cause| self.about_lines.push(Warning { file: self.file.into(), line, cause });
        let dropped = written[kept.len()..].trim_ascii();
        if !(dropped.is_empty() || is_in_set_up && prose::is_comment(written)) {
            warn(format!("{} is not input, so it is left out", quote(dropped)));
        }
        // `play` and `solve` print no "Command not recognised!", so this is the only sign of one.
        if !is_in_set_up && prose::has_stray_byte(kept) {
            warn(format!("{} holds something that is not a command", quote(kept.trim_ascii())));
        }
    }

    /// Adds the warnings about the set-up, and returns them all in the order of their lines.
    pub fn with_set_up(self, lines: &[SetUpLine]) -> Vec<Warning> {
        let mut warnings = about_set_up(self.file, lines);
        warnings.extend(self.about_lines);
        warnings.sort_by_key(|warning| warning.line);
        warnings.truncate(MOST_WARNINGS + 1);
        if let Some(one_too_many) = warnings.get_mut(MOST_WARNINGS) {
            one_too_many.cause = "more is wrong from here on".to_owned();
        }
        warnings
    }
}

/// Warns of a turn that was refused for lack of a tool. The stdin/stdout game has no such limit,
/// so from this turn on it would play the recording differently.
pub fn over_ration(file: &str, line: usize, event: Event) -> Option<Warning> {
    let (command, tool) = match event {
        Event::Turn(command, Err(Refusal::DigLimit)) => (command, "holes"),
        Event::Turn(command, Err(Refusal::PortalLimit)) => (command, "portals"),
        _ => return None,
    };
    let cause =
        format!("{} is refused: the level allows no more {tool}", quote(command.to_string()));
    Some(Warning { file: file.into(), line, cause })
}

fn about_set_up(file: &str, lines: &[SetUpLine]) -> Vec<Warning> {
    let mut warnings = Vec::new();
    // After a missing q all the answers are skipped, and one warning says it all.
    let mut lacks_q = false;
    for &SetUpLine { number: line, text, ref events } in lines {
        let mut warn = |cause| warnings.push(Warning { file: file.into(), line, cause });
        events.iter().copied().filter_map(refusal).for_each(&mut warn);

        let skipped = Vec::from_iter(events.iter().copied().filter_map(skipped_byte));
        let Some(&first_skipped) = skipped.first() else {
            lacks_q = false;
            continue;
        };
        let before =
            events.iter().copied().take_while(|&event| skipped_byte(event).is_none()).last();
        let looks_like_answer = before.is_none() && first_skipped.is_ascii_digit();
        if !(looks_like_answer && lacks_q) {
            if let Some(cause) = meaning(text, &skipped, before) {
                warn(cause);
            }
        }
        lacks_q = looks_like_answer || first_skipped == b'Q';
    }
    warnings
}

/// The game skips `B PAIRS DIGS` a byte at a time, so it is read again from its line.
pub fn ration_on(line: &[u8]) -> Option<Ration> {
    let line = String::from_utf8_lossy(line);
    let mut numbers = line.split_once('B')?.1.split_whitespace().map(str::parse);
    Some(Ration::of(numbers.next()?.ok()?, numbers.next()?.ok()?))
}

fn skipped_byte(event: Event) -> Option<u8> {
    if let Event::Skipped(byte) = event { Some(byte) } else { None }
}

fn refusal(event: Event) -> Option<String> {
    let cause = match event {
        Event::Lander(tile) if tile.position().is_none() => {
            "is off the board: the lander is at 4 4"
        }
        Event::NotPlaced(_, why) => match why {
            Misplaced::Blocked(Obstacle::Edge(_)) => "is refused: rows and columns go from 0 to 9",
            Misplaced::Backwards => "is refused: the top left corner comes first",
            Misplaced::Blocked(Obstacle::Holds(..)) => "is refused: something is there already",
        },
        Event::Target(target) if setup::target(target).is_none() => {
            "is refused: the target must be 0 or more"
        }
        Event::Capacity(tank) if setup::capacity(tank).is_none() => {
            "is refused: the tank must hold 0 or more"
        }
        Event::Player(..) => "is refused: the player needs an empty tile",
        _ => return None,
    };
    Some(format!("{} {cause}", quote(event.typed()?)))
}

/// What was probably meant by a line with skipped bytes.
/// `before` is what the line did before its first skipped byte.
fn meaning(line: &[u8], skipped: &[u8], before: Option<Event>) -> Option<String> {
    let advice = match (skipped, before) {
        (b"H", _) if line == b"H" => return None,
        ([b'B', rest @ ..], _) if ration_on(line).is_some() => {
            if rest.iter().all(u8::is_ascii_digit) {
                return None;
            }
            "has more after B PAIRS DIGS, which is skipped"
        }
        ([b'B' | b'b', ..], _) => "is skipped: expected B PAIRS DIGS, each 0 or more",
        ([b'C', ..], _) => "is skipped; did you mean c, for cheese?",
        ([b'Q', ..], _) => "is skipped; did you mean q, to end the placements?",
        (
            [b'0'..=b'9', _, ..],
            Some(Event::Placed(Placement::Rock(_)) | Event::NotPlaced(Placement::Rock(_), _)),
        ) => "is only one rock; did you mean R?",
        (_, Some(_)) => return Some(format!("{} is extra in {}", quote(skipped), quote(line))),
        ([b'0'..=b'9', ..], None) => "is skipped; is a c, an r or the q missing before it?",
        _ => "does not begin with c, r, R or q",
    };
    Some(format!("{} {advice}", quote(line)))
}
