//! Writes an edited level back into its file's text. Only the lines that the edit touches change,
//! and they keep their comments.

use std::mem;

use super::file::{SetUp, lines, push_line, set_up_parts};
use super::{Level, prose};
use crate::moonlander::game::Ration;
use crate::moonlander::setup::Placement;
use crate::moonlander::{Event, Game};

/// `written` is the file of a whole level. `tiles` are the cheese and small rocks of `start`.
pub fn edited(written: &[u8], start: &Game, tiles: &[Placement]) -> Vec<u8> {
    let edit = |rewrites_all| {
        let edit = Edit { start, tiles: tiles.to_vec(), has_ration_line: false };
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

struct Edit<'a> {
    start: &'a Game,
    /// Those that no line has placed yet.
    tiles: Vec<Placement>,
    has_ration_line: bool,
}

impl Edit<'_> {
    fn apply(mut self, written: &[u8], rewrites_all: bool) -> Vec<u8> {
        let set_up = SetUp::find(written);
        let last_line = set_up.last_line.unwrap_or(usize::MAX);
        let mut text = Vec::new();
        for ((number, line), part) in
            (1..).zip(lines(written)).zip(set_up_parts(written, set_up.part))
        {
            let events = set_up.events.get(&number).map_or(&[][..], Vec::as_slice);
            let counts = |event: &&Event| {
                !matches!(
                    event,
                    Event::Skipped(_) | Event::NotPlaced(..) | Event::Player(_, Some(_))
                )
            };
            let old =
                Vec::from_iter(events.iter().filter(counts).filter_map(|event| event.typed()));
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
        let Game { board, target, supplies, player, ration, .. } = self.start;
        let mut entries = Vec::new();
        let may_give_ration = matches!(event, Event::Skipped(b'B') | Event::TerrainDone);
        if may_give_ration
            && !mem::replace(&mut self.has_ration_line, true)
            && *ration != Ration::NONE
        {
            entries.push(format!("B {} {}", ration.pairs, ration.digs));
        }
        let placed = |tiles: Vec<Placement>| tiles.into_iter().map(Event::Placed);
        let events = match event {
            Event::Lander(_) => vec![Event::Lander(board.lander().address())],
            Event::Placed(old) => placed(self.what_is_left_of(old)).collect(),
            Event::TerrainDone => placed(mem::take(&mut self.tiles)).chain([event]).collect(),
            Event::Target(_) => vec![Event::Target(*target as i32)],
            Event::Capacity(_) => vec![Event::Capacity(supplies.capacity)],
            Event::Player(_, None) => vec![Event::Player(player.address(), None)],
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
