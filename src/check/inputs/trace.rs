//! What a right program does with an input, step by step.

use crate::check::rules::detect::{Detector, State};
use crate::check::{Feature, Features, Note, Stage};
use crate::error::Result;
use crate::moonlander::game::BASE_RATE;
use crate::moonlander::protocol::{self, Progress};
use crate::moonlander::turn::{Action, Refusal, Turn};
use crate::moonlander::{Address, Command, Event, Game, Reading, Supplies};
use crate::text::Reader;

/// How near to 0, or to a tie in rounding, inexact oxygen may come. It is far more than a double's
/// last bit, so that a program's small tolerance is no fault either.
const MARGIN: f64 = 0.0002;
/// What stands for any input that is left when the game has ended.
pub const LEFT_OVER: Event = Event::Unknown(b'x');

/// How a program's placements end. Stage 2.1 changes that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    EndOfInput,
    Q,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub event: Event,
    /// Where its output begins and ends.
    pub start: usize,
    pub end: usize,
    /// Its line of input, from 1.
    pub line: usize,
    /// The commands read so far, this one included. 0 in the set-up.
    pub turn: usize,
    pub features: Features,
    /// Its own, and those of every step before.
    pub so_far: Features,
    /// As the step leaves it. `None` in the set-up.
    pub state: Option<State>,
}

#[derive(Clone)]
pub struct Trace {
    pub input: String,
    pub form: Form,
    pub reading: Reading,
    /// Never empty: there is always the first prompt.
    pub steps: Vec<Step>,
    pub output: Vec<u8>,
    /// The first step from which right programs may differ in any way, and why.
    pub adrift: Option<(usize, Note)>,
}

impl Trace {
    /// Fails on input that is not well-formed; `name` is for that message.
    pub fn of(name: &str, input: String, form: Form, reading: Reading) -> Result<Trace> {
        let reader = Reader::from_bytes(name, input.as_str());
        let mut trace =
            Trace { input, form, reading, steps: Vec::new(), output: Vec::new(), adrift: None };
        let (mut detector, mut output) = (Detector::new(), Vec::new());
        let mut record =
            |event, game: Option<&Game>, at| trace.push(&mut detector, event, game, at);
        protocol::replay(reader, reading, &mut output, &mut record)?;
        trace.output = output;
        trace.mark_left_over();
        Ok(trace)
    }

    fn push(&mut self, detector: &mut Detector, event: Event, game: Option<&Game>, at: Progress) {
        let before = detector.state;
        let mut features = detector.step(event, game);
        let is_command = matches!(event, Event::Turn(..) | Event::Unknown(_) | Event::Quit);
        let (mut start, mut turn, mut so_far) = (0, 0, Features::default());
        if let Some(last) = self.steps.last() {
            (start, turn, so_far) = (last.end, last.turn + usize::from(is_command), last.so_far);
            features.add_if(is_command && last.line == at.line, Feature::SharedLine);
        }
        if let (Event::Prompt(_), Some(last @ Step { event: Event::TerrainDone, .. })) =
            (event, self.steps.last_mut())
        {
            // Only now is it known that it was a q that ended the placements.
            last.features.add_if(self.form == Form::EndOfInput, Feature::EndsAtQ);
            last.so_far = last.so_far | last.features;
            so_far = last.so_far;
        }
        let (end, line, state) = (at.printed_bytes, at.line, detector.state);
        let step =
            Step { event, start, end, line, turn, features, so_far: so_far | features, state };
        self.adrift = self.adrift.or(open_course(&step, before).map(|why| (self.steps.len(), why)));
        self.steps.push(step);
    }

    fn mark_left_over(&mut self) {
        let Some(last) = self.steps.last_mut() else { return };
        let goes_on = self.input.trim_end().lines().count() > last.line;
        last.features.add_if(goes_on && last.features.has(Feature::Win), Feature::InputAfterWin);
        last.features.add_if(goes_on && last.features.has(Feature::Lose), Feature::InputAfterLoss);
        last.so_far = last.so_far | last.features;
    }

    /// The number of steps that a program built up to this stage must get right.
    pub fn within(&self, stage: Stage) -> usize {
        let count = self.steps.partition_point(|step| step.so_far.stage() <= stage);
        self.adrift.map_or(count, |(step, _)| step.min(count))
    }

    /// One for each step, and one more if there is input after the game.
    pub fn events(&self) -> Vec<Event> {
        let mut events: Vec<_> = self.steps.iter().map(|step| step.event).collect();
        let features = self.steps[self.steps.len() - 1].features;
        if features.has(Feature::InputAfterWin) || features.has(Feature::InputAfterLoss) {
            events.push(LEFT_OVER);
        }
        events
    }
}

fn open_course(step: &Step, before: Option<State>) -> Option<Note> {
    let addresses = match step.event {
        Event::CutShort => return Some(Note::CutShort),
        Event::Turn(_, Err(Refusal::NotADirection)) => return Some(Note::BadDirection),
        Event::Turn(_, Ok(turn)) if is_delicate(turn, before?.supplies, step.state?.supplies) => {
            return Some(Note::LastBit);
        }
        Event::Lander(tile) | Event::Player(tile) | Event::Turn(Command::Portal(_, tile), _) => {
            [tile; 2]
        }
        Event::NotPlaced(placement) => placement.corners(),
        Event::Target(target) => [Address::surface(target, 0); 2],
        _ => return None,
    };
    let mut numbers = addresses.into_iter().flat_map(|tile| [tile.layer, tile.row, tile.col]);
    numbers.any(|number| number == i32::MAX || number == i32::MIN).then_some(Note::HugeNumber)
}

/// Whether another way of doing the arithmetic could change what this turn prints.
fn is_delicate(turn: Turn, before: Supplies, after: Supplies) -> bool {
    let leaks = before.rate != BASE_RATE || after.rate != BASE_RATE;
    if !leaks && (after.capacity * 1024.0).fract() == 0.0 {
        return false; // every figure is exact
    }
    let margin = MARGIN.max(after.capacity * 1e-13);
    let portals = if let Action::Move { portals, .. } = turn.action { portals } else { 0 };
    let on_the_way = (1..portals).map(|paid| before.oxygen - f64::from(paid) * before.rate);
    let from_tie = ((after.oxygen.abs() * 100.0).fract() - 0.5).abs() / 100.0;
    on_the_way.chain([after.oxygen, from_tie]).any(|distance| distance.abs() < margin)
}
