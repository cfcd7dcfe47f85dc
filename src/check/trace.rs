//! What a right program does with an input, step by step.

use super::rules::{self, Note};
use super::stage::Stage;
use crate::error::Result;
use crate::moonlander::board::Entity;
use crate::moonlander::command::Command;
use crate::moonlander::event::Event;
use crate::moonlander::game::{BASE_RATE, Game, MOST_PORTAL_PAIRS, Supplies};
use crate::moonlander::position::{Address, Position};
use crate::moonlander::protocol;
use crate::moonlander::turn::{Action, Refusal, Turn};
use crate::text::Reader;

/// The little of a game that explanations need.
#[derive(Clone, Copy)]
pub struct State {
    pub player: Position,
    pub standing_on: Entity,
    pub lander: Position,
    pub supplies: Supplies,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub event: Event,
    /// Where its output begins and ends.
    pub start: usize,
    pub end: usize,
    /// The commands read so far, this one included. 0 in the set-up.
    pub turn: usize,
    /// The latest stage whose rules were needed to get here.
    pub stage: Stage,
    /// As the step leaves it. `None` in the set-up.
    pub state: Option<State>,
    /// A leaking suit has been through a portal, at a cost that is open, and not refilled since.
    pub oxygen_in_doubt: bool,
    /// An open rule has been met, after which a right program may do anything.
    pub adrift: Option<Note>,
}

#[derive(Clone)]
pub struct Trace {
    pub input: String,
    /// Never empty: there is always the first prompt.
    pub steps: Vec<Step>,
    pub output: Vec<u8>,
}

impl Trace {
    /// Fails on input that is not well-formed; `name` is for that message.
    pub fn of(name: &str, input: String) -> Result<Trace> {
        Trace::with_portal_limit(name, input, MOST_PORTAL_PAIRS)
    }

    pub fn with_portal_limit(name: &str, input: String, pairs: u8) -> Result<Trace> {
        let mut steps = Vec::new();
        let mut output = Vec::new();
        let mut record = |event: Event, game: Option<&Game>, end: usize| {
            steps.push(next_step(steps.last(), event, game, end));
        };
        protocol::replay(
            Reader::from_bytes(name, input.as_str()),
            pairs,
            &mut output,
            &mut record,
        )?;
        Ok(Trace { input, steps, output })
    }

    /// The steps that a program built up to this stage must get right.
    pub fn judged(&self, stage: Stage) -> &[Step] {
        &self.steps[..self.steps.partition_point(|step| step.stage <= stage)]
    }

    /// The step that prints this byte of the output, or else the last.
    pub fn step_at(&self, offset: usize) -> usize {
        self.steps.partition_point(|step| step.end <= offset).min(self.steps.len() - 1)
    }

    pub fn events(&self) -> Vec<Event> {
        self.steps.iter().map(|step| step.event).collect()
    }

    /// The set-up is whole, and the input does not end at a prompt or inside a command.
    pub fn is_complete(&self) -> bool {
        let events = self.events();
        events.contains(&Event::Start) && !events.contains(&Event::CutShort)
    }
}

pub fn has_quake(steps: &[Step]) -> bool {
    steps.iter().any(|step| matches!(step.event, Event::Turn(Command::Quake, _)))
}

fn next_step(last: Option<&Step>, event: Event, game: Option<&Game>, end: usize) -> Step {
    let first = Step {
        event,
        start: 0,
        end: 0,
        turn: 0,
        stage: Stage::Lander,
        state: None,
        oxygen_in_doubt: false,
        adrift: None,
    };
    let last = last.copied().unwrap_or(first);
    let is_command = matches!(event, Event::Turn(..) | Event::Unknown(_) | Event::Quit);
    // A program from before moving has no turns for the input to end between.
    let least_stage = if last.state.is_some() { Stage::Moving } else { Stage::Lander };
    Step {
        event,
        start: last.end,
        end,
        turn: last.turn + usize::from(is_command),
        stage: last.stage.max(least_stage).max(rules::latest(event).stage()),
        state: game.map(state).or(last.state),
        oxygen_in_doubt: oxygen_in_doubt(&last, event),
        adrift: last.adrift.or(sets_adrift(event)),
    }
}

fn state(game: &Game) -> State {
    let Game { board, player, supplies, .. } = game;
    State {
        player: *player,
        standing_on: board.at(*player),
        lander: board.lander(),
        supplies: *supplies,
    }
}

fn oxygen_in_doubt(last: &Step, event: Event) -> bool {
    match (event, last.state) {
        (Event::Turn(_, Ok(Turn { visit: Some(_), .. })), _) => false,
        (
            Event::Turn(_, Ok(Turn { action: Action::Move { portals: 1.., .. }, .. })),
            Some(before),
        ) => before.supplies.rate != BASE_RATE,
        _ => last.oxygen_in_doubt,
    }
}

pub fn sets_adrift(event: Event) -> Option<Note> {
    let addresses = match event {
        Event::CutShort => return Some(Note::CutShort),
        Event::Turn(_, Err(Refusal::NotADirection)) => return Some(Note::BadDirection),
        Event::Lander(tile) | Event::Player(tile) | Event::Turn(Command::Portal(_, tile), _) => {
            vec![tile]
        }
        Event::NotPlaced(placement) => placement.corners().into(),
        Event::Target(target) => vec![Address::surface(target, 0)],
        _ => return None,
    };
    let is_huge = |tile: &Address| {
        let numbers = [tile.layer, tile.row, tile.col];
        numbers.contains(&i32::MAX) || numbers.contains(&i32::MIN)
    };
    addresses.iter().any(is_huge).then_some(Note::HugeNumber)
}
