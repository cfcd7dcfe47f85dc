//! What the game passes over in a set-up, and what its writer probably meant.

use crate::moonlander::event::Event;
use crate::moonlander::game::Ration;
use crate::moonlander::setup::{self, Placement};
use crate::text::quote;

/// A line's number, from 1, and what is wrong on it.
pub type Slip = (usize, String);

/// `events` are those of a set-up, each with the number of its line.
pub fn find(events: &[(usize, Event)], lines: &[&[u8]]) -> Vec<Slip> {
    let mut slips = Vec::new();
    // After a missing q all the answers are skipped, and one warning says it all.
    let mut lacks_q = false;
    let accepted_player = events.iter().position(|it| it.1 == Event::Start).map(|at| at - 1);
    let events = &events[..accepted_player.unwrap_or(events.len())];
    for on_line in events.chunk_by(|one, next| one.0 == next.0) {
        let number = on_line[0].0;
        let line = lines.get(number - 1).map_or(&[][..], |line| line.trim_ascii());
        slips.extend(on_line.iter().filter_map(|it| refusal(it.1)).map(|cause| (number, cause)));
        let Some(first) = on_line.iter().position(|it| matches!(it.1, Event::Skipped(_))) else {
            lacks_q = false;
            continue;
        };
        let skipped: Vec<u8> = on_line.iter().filter_map(|it| skipped_byte(it.1)).collect();
        let before = on_line[..first].last().map(|it| it.1);
        let is_answer = before.is_none() && skipped[0].is_ascii_digit();
        if !(is_answer && lacks_q) {
            slips.extend(meaning(line, &skipped, before).map(|cause| (number, cause)));
        }
        lacks_q = is_answer || skipped[0] == b'Q';
    }
    slips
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
        Event::NotPlaced(placement) => match placement.corners() {
            corners if corners.iter().any(|tile| tile.position().is_none()) => {
                "is refused: rows and columns go from 0 to 9"
            }
            [first, last] if first.row > last.row || first.col > last.col => {
                "is refused: the top left corner comes first"
            }
            _ => "is refused: something is there already",
        },
        Event::Target(target) if setup::target(target).is_none() => {
            "is refused: the target must be 0 or more"
        }
        Event::Capacity(tank) if setup::capacity(tank).is_none() => {
            "is refused: the tank must hold 0 or more"
        }
        Event::Player(_) => "is refused: the player needs an empty tile",
        _ => return None,
    };
    Some(format!("{} {cause}", quote(event.typed()?)))
}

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
            Some(Event::Placed(Placement::Rock(_)) | Event::NotPlaced(Placement::Rock(_))),
        ) => "is only one rock; did you mean R?",
        (_, Some(_)) => return Some(format!("{} is extra in {}", quote(skipped), quote(line))),
        ([b'0'..=b'9', ..], None) => "is skipped; is a c, an r or the q missing before it?",
        _ => "does not begin with c, r, R or q",
    };
    Some(format!("{} {advice}", quote(line)))
}
