//! Warnings about a level file: what the game skips or refuses, and why.

use super::prose;
use crate::moonlander::Event;
use crate::moonlander::game::Ration;
use crate::moonlander::setup::{self, Misplaced, Obstacle};
use crate::moonlander::turn::Refusal;
use crate::text::quote;

const MOST_WARNINGS: usize = 10;
const NEGATIVE: &str = "is refused: the target and the tank must be 0 or more";
const PLACEMENTS: &str = "c, r, R, q or B PAIRS DIGS (capitals matter)";

/// Gathers the first few warnings about one file, a line at a time.
#[derive(Default)]
pub struct Warnings {
    /// Each begins with its line's number.
    pub list: Vec<String>,
    /// After a missing q all the answers are skipped, and one warning says it all.
    lacks_q: bool,
}

impl Warnings {
    fn add(&mut self, line: usize, cause: String) {
        if self.list.len() < MOST_WARNINGS {
            self.list.push(format!("line {line}: {cause}"));
        } else if self.list.len() == MOST_WARNINGS {
            self.list.push(format!("line {line}: more is wrong from here on"));
        }
    }

    /// `kept` is what is played of the line that was `written`.
    pub fn check_text(&mut self, line: usize, written: &[u8], kept: &[u8], is_in_set_up: bool) {
        if self.list.len() > MOST_WARNINGS {
            return;
        }
        let dropped = written[kept.len()..].trim_ascii();
        if !(dropped.is_empty() || is_in_set_up && prose::is_comment(written)) {
            self.add(line, format!("{} is not input, so it is left out", quote(dropped)));
        }
        // `play` and `solve` print no "Command not recognised!", so this is the only sign of one.
        if !is_in_set_up && prose::has_stray_byte(kept) {
            let kept = quote(kept.trim_ascii());
            self.add(line, format!("{kept} holds something that is not a command"));
        }
    }

    /// Warns of what the game refused or skipped on a line of the set-up.
    pub fn check_set_up(&mut self, line: usize, text: &[u8], events: &[Event]) {
        for cause in events.iter().copied().filter_map(refusal) {
            self.add(line, cause);
        }
        let skipped = Vec::from_iter(events.iter().copied().filter_map(skipped_byte));
        let first = events.first().copied().and_then(skipped_byte);
        let looks_like_answer = first.is_some_and(|byte| byte.is_ascii_digit());
        let is_ration = skipped.starts_with(b"B") && ration_on(text).is_some();
        let cause = match skipped.as_slice() {
            [] => None,
            b"H" if text == b"H" => None,
            [_, numbers @ ..] if is_ration && numbers.iter().all(u8::is_ascii_digit) => None,
            _ if is_ration => Some("has more after B PAIRS DIGS, which is skipped".to_owned()),
            _ if looks_like_answer && self.lacks_q => None,
            _ if first.is_some() => Some(format!("is skipped: expected {PLACEMENTS}")),
            [b'0'..=b'9', _, ..] if text.starts_with(b"r") => Some("needs R, not r".to_owned()),
            _ => Some(format!("has an extra {}, which is skipped", quote(&skipped))),
        };
        if let Some(cause) = cause {
            self.add(line, format!("{} {cause}", quote(text)));
        }
        self.lacks_q = looks_like_answer || skipped.starts_with(b"Q");
    }
}

/// Warns of a turn that was refused for lack of a tool. The stdin/stdout game has no such limit,
/// so from this turn on it would play the recording differently.
pub fn over_ration(line: usize, event: Event) -> Option<String> {
    let (command, tool) = match event {
        Event::Turn(command, Err(Refusal::DigLimit)) => (command, "holes"),
        Event::Turn(command, Err(Refusal::PortalLimit)) => (command, "portals"),
        _ => return None,
    };
    let command = quote(command.to_string());
    Some(format!("line {line}: {command} is refused: the level allows no more {tool}"))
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

pub fn refusal(event: Event) -> Option<String> {
    let cause = match event {
        Event::Lander(tile) if tile.position().is_none() => {
            "is off the board: the lander is at 4 4"
        }
        Event::NotPlaced(_, why) => match why {
            Misplaced::Blocked(Obstacle::Edge(_)) => "is refused: rows and columns go from 0 to 9",
            Misplaced::Backwards => "is refused: the top left corner comes first",
            Misplaced::Blocked(Obstacle::Holds(..)) => "is refused: something is there already",
        },
        Event::Target(target) if setup::target(target).is_none() => NEGATIVE,
        Event::Capacity(tank) if setup::capacity(tank).is_none() => NEGATIVE,
        Event::Player(_, Some(_)) => "is refused: the player needs an empty tile",
        _ => return None,
    };
    Some(format!("{} {cause}", quote(event.typed()?)))
}
