//! Writes an edited level back into its file's text. Only the lines that the edit touches change,
//! and they keep their comments.

use std::mem;

use super::file::{SetUp, push_line};
use super::prose::{self, lines, set_up_parts};
use super::{Level, warnings};
use crate::moonlander::game::Ration;
use crate::moonlander::setup::Placement;
use crate::moonlander::{Event, Game};

/// `written` is the file of a whole level. `tiles` are the cheese and small rocks of `start`.
pub fn edited(written: &[u8], start: &Game, tiles: &[Placement]) -> Vec<u8> {
    let edit = |rewrites_all| {
        let ration = (start.ration != Ration::NONE).then_some(start.ration);
        let edit = Edit { start, tiles: tiles.to_vec(), ration };
        edit.apply(written, rewrites_all)
    };
    // A line may mean something else after the edit, as a placement that used to be refused does.
    let least = edit(false);
    if Level::read("", &least).is_ok_and(|level| level.start == *start) {
        least
    } else {
        edit(true)
    }
}

/// A recording's file with no turns in it. Its title and the comments of its set-up stay.
pub fn without_turns(written: &[u8], level: &Level) -> Vec<u8> {
    let last_line = SetUp::find(written).last_line.unwrap_or(0);
    let lines = written.split_inclusive(|&byte| byte == b'\n').take(last_line);
    let text = Vec::from_iter(lines.flatten().copied());
    // Turns that begin on the line of the last answer cannot be cut off by lines.
    let is_cut = Level::read("", &text).is_ok_and(|cut| cut.commands.is_empty());
    if is_cut { text } else { level.set_up.clone().into_bytes() }
}

/// A refused answer is followed by another, except that the lander goes to its default tile.
fn is_asked_again(event: Event) -> bool {
    warnings::refusal(event).is_some() && !matches!(event, Event::Lander(_))
}

struct Edit<'a> {
    start: &'a Game,
    /// Those that no line has placed yet.
    tiles: Vec<Placement>,
    /// `None` once it has its line, or if it needs none.
    ration: Option<Ration>,
}

impl Edit<'_> {
    fn apply(mut self, written: &[u8], rewrites_all: bool) -> Vec<u8> {
        let set_up = SetUp::find(written);
        let last_line = set_up.last_line.unwrap_or(usize::MAX);
        let mut text = Vec::new();
        for ((number, line), part) in
            (1..).zip(lines(written)).zip(set_up_parts(written, set_up.part))
        {
            let events = set_up.events.get(&number).into_iter().flatten().copied();
            let events = Vec::from_iter(events.filter(|&event| !is_asked_again(event)));
            let answers = events.iter().filter(|event| !matches!(event, Event::Skipped(_)));
            let old = Vec::from_iter(answers.filter_map(|event| event.typed()));
            let new = Vec::from_iter(events.iter().flat_map(|&event| self.entries(event)));
            let is_same = new == old && !events.contains(&Event::Skipped(b'B'));
            if number > last_line || (is_same && !rewrites_all) {
                push_line(&mut text, line);
                continue;
            }
            let input = if number == last_line { prose::last_answer_part(part) } else { part };
            let rewritten =
                [new.join("\n").as_bytes(), &line[input.trim_ascii_end().len()..]].concat();
            if !rewritten.is_empty() || line.is_empty() {
                push_line(&mut text, &rewritten);
            }
        }
        text.pop(); // the last line had no end
        text
    }

    /// What is now typed in the place of this event.
    fn entries(&mut self, event: Event) -> Vec<String> {
        let Game { board, target, supplies, player, .. } = self.start;
        let mut entries = Vec::new();
        let may_give_ration = matches!(event, Event::Skipped(b'B') | Event::TerrainDone);
        if let Some(ration) = self.ration.take_if(|_| may_give_ration) {
            entries.push(format!("B {} {}", ration.pairs, ration.digs));
        }
        let placed = |tiles: Vec<Placement>| tiles.into_iter().map(Event::Placed);
        let events = match event {
            Event::Lander(_) => vec![Event::Lander(board.lander().address())],
            Event::Placed(old) => placed(self.what_is_left_of(old)).collect(),
            Event::TerrainDone => placed(mem::take(&mut self.tiles)).chain([event]).collect(),
            Event::Target(_) => vec![Event::Target(*target as i32)],
            Event::Capacity(_) => vec![Event::Capacity(supplies.capacity)],
            Event::Player(..) => vec![Event::Player(player.address(), None)],
            _ => Vec::new(),
        };
        entries.extend(events.into_iter().filter_map(Event::typed));
        entries
    }

    /// A large rock becomes small ones only if a part of it was erased.
    fn what_is_left_of(&mut self, old: Placement) -> Vec<Placement> {
        let is_cheese = |placement: Placement| matches!(placement, Placement::Cheese(_));
        let is_part = |&tile: &Placement| {
            is_cheese(tile) == is_cheese(old)
                && tile.corners()[0].position().is_some_and(|at| old.covers(at))
        };
        let left: Vec<_>;
        (left, self.tiles) = self.tiles.iter().copied().partition(is_part);
        let [first, last] = old.corners();
        let size = (last.row - first.row + 1) * (last.col - first.col + 1);
        if left.len() == size as usize { vec![old] } else { left }
    }
}
