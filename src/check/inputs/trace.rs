//! Replays an input on our engine, to learn what a right program prints at each step.

use crate::check::rules::detect::{Detector, State};
use crate::check::{Feature, Features, Note, Stage};
use crate::error::Result;
use crate::moonlander::game::BASE_RATE;
use crate::moonlander::protocol::{self, Progress};
use crate::moonlander::turn::{Action, Refusal, Turn};
use crate::moonlander::{Address, Command, Event, Game, Reading, Supplies};
use crate::text::Reader;

/// Right programs may round oxygen differently, so a turn is not judged if inexact oxygen comes
/// this near to 0 or to a tie in rounding. It is far more than a double's last bit, so that a
/// program that compares with a small tolerance passes too.
const MARGIN: f64 = 0.0002;
/// What stands for any input that is left when the game has ended.
pub const LEFT_OVER: Event = Event::Unknown(b'x');

/// How a program expects the placements to end: with the input in stage 1, and at `q` from stage
/// 2.1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    EndOfInput,
    Q,
}

/// One event of a game, with its place in the input and in the output.
#[derive(Clone, Copy)]
pub struct Step {
    pub event: Event,
    /// Its output is `Trace::output[start..end]`.
    pub start: usize,
    pub end: usize,
    /// Its line of input, from 1.
    pub line: usize,
    /// The commands read so far, this one included. 0 in the set-up.
    pub turn: usize,
    pub features: Features,
    /// The features of this step and of every step before it.
    pub so_far: Features,
    /// The game after this step. `None` during the set-up.
    pub state: Option<State>,
}

/// An input, the right output for it, and the steps that link the two.
#[derive(Clone)]
pub struct Trace {
    pub input: String,
    pub form: Form,
    /// The choices that the engine made where the assignment leaves a rule open.
    pub reading: Reading,
    /// Never empty: there is always the first prompt.
    pub steps: Vec<Step>,
    pub output: Vec<u8>,
    pub first_open_step: Option<OpenStep>,
}

/// A step from which right programs may differ in any way, so that nothing more can be judged.
#[derive(Clone, Copy, PartialEq)]
pub struct OpenStep {
    pub index: usize,
    pub reason: Note,
}

impl Trace {
    /// Fails on input that is not well-formed; `name` is for that message.
    pub fn of(name: &str, input: String, form: Form, reading: Reading) -> Result<Trace> {
        let reader = Reader::from_bytes(name, input.as_str());
        let mut trace = Trace {
            input,
            form,
            reading,
            steps: Vec::new(),
            output: Vec::new(),
            first_open_step: None,
        };
        let mut detector = Detector::new();
        let mut output = Vec::new();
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
        let mut start = 0;
        let mut turn = 0;
        let mut so_far = Features::default();
        if let Some(last) = self.steps.last() {
            start = last.end;
            turn = if is_command { last.turn + 1 } else { last.turn };
            so_far = last.so_far;
            features.add_if(is_command && last.line == at.line, Feature::SharedLine);
        }
        if let (Event::Prompt(_), Some(last @ Step { event: Event::TerrainDone, .. })) =
            (event, self.steps.last_mut())
        {
            // A further prompt shows that a `q` ended the placements, and not the end of input.
            last.features.add_if(self.form == Form::EndOfInput, Feature::EndsAtQ);
            last.so_far = last.so_far | last.features;
            so_far = last.so_far;
        }
        let step = Step {
            event,
            start,
            end: at.printed_bytes,
            line: at.line,
            turn,
            features,
            so_far: so_far | features,
            state: detector.state,
        };
        if self.first_open_step.is_none() {
            let index = self.steps.len();
            self.first_open_step = why_open(&step, before).map(|reason| OpenStep { index, reason });
        }
        self.steps.push(step);
    }

    /// Labels the last step if there is more input after the game has been won or lost.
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
        self.first_open_step.map_or(count, |open| open.index.min(count))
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

/// Why right programs may differ from this step on, if they may.
fn why_open(step: &Step, before: Option<State>) -> Option<Note> {
    let addresses = match step.event {
        Event::CutShort => return Some(Note::CutShort),
        Event::Turn(_, Err(Refusal::NotADirection)) => return Some(Note::BadDirection),
        Event::Turn(_, Ok(turn))
            if depends_on_rounding(turn, before?.supplies, step.state?.supplies) =>
        {
            return Some(Note::LastBit);
        }
        Event::Lander(tile) | Event::Player(tile) | Event::Turn(Command::Portal(_, tile), _) => {
            [tile; 2]
        }
        Event::NotPlaced(placement) => placement.corners(),
        Event::Target(target) => [Address::surface(target, 0); 2],
        _ => return None,
    };
    // The scanner clamps a number that is too large for an int to one of these two.
    let mut numbers = addresses.into_iter().flat_map(|tile| [tile.layer, tile.row, tile.col]);
    numbers.any(|number| number == i32::MAX || number == i32::MIN).then_some(Note::HugeNumber)
}

/// Whether another way of doing the arithmetic could change what this turn prints.
fn depends_on_rounding(turn: Turn, before: Supplies, after: Supplies) -> bool {
    let leaks = before.rate != BASE_RATE || after.rate != BASE_RATE;
    if !leaks && (after.capacity * 1024.0).fract() == 0.0 {
        return false; // a double holds every multiple of 1/1024 exactly
    }
    let margin = MARGIN.max(after.capacity * 1e-13);
    let portals = if let Action::Move { portals, .. } = turn.action { portals } else { 0 };
    let oxygen_between_portals =
        (1..portals).map(|paid| before.oxygen - f64::from(paid) * before.rate);
    let from_tie = ((after.oxygen.abs() * 100.0).fract() - 0.5).abs() / 100.0;
    oxygen_between_portals.chain([after.oxygen, from_tie]).any(|distance| distance.abs() < margin)
}
