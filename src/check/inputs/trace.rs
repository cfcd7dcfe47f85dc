//! Plays an input on our own engine, and keeps a record of it, which is called a trace.
//!
//! For the input `4 4`, `c 1 2`, the trace has these steps:
//!
//! ```text
//! step  event            line  what it prints
//! 0     Prompt(Lander)   1     Please enter the [row] [col] of the lander:
//! 1     Lander(4 4)      1     a board
//! 2     Prompt(Terrain)  1     Please enter cheese and rock locations:
//! 3     Placed(c 1 2)    2     nothing
//! 4     TerrainDone      3     a board
//! 5     EndOfInput       3     nothing
//! ```
//!
//! So when a student's output differs at some byte, we know which step that belongs to.

use super::open_steps::{OpenStep, first_open_step};
use super::step::Step;
use crate::check::rules::detect::Detector;
use crate::check::{Feature, Features, Stage};
use crate::error::Result;
use crate::moonlander::{Event, Game, Reading, protocol};
use crate::text::Reader;

/// An unknown command, which stands for any input that is left when the game has ended.
pub const LEFT_OVER: Event = Event::Unknown(b'x');

/// Where a student's program expects the cheese and rocks to end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PlacementsEnd {
    /// As the assignment asks in stage 1.
    WithInput,
    /// As it asks from stage 2.1.
    #[default]
    AtQ,
}

/// An input, the right output for it, and the steps that link the two.
#[derive(Clone)]
pub struct Trace {
    pub input: String,
    pub placements_end: PlacementsEnd,
    /// The choices that the engine made where the assignment leaves a rule open.
    pub reading: Reading,
    /// Never empty: there is always the first prompt.
    pub steps: Vec<Step>,
    pub output: Vec<u8>,
    /// From this step on, right programs may differ in any way.
    pub first_open_step: Option<OpenStep>,
}

impl Trace {
    /// Fails on input that is not well-formed; `name` is for that message.
    pub fn of(
        name: &str,
        input: String,
        placements_end: PlacementsEnd,
        reading: Reading,
    ) -> Result<Trace> {
        let mut output = Vec::new();
        let mut steps = replay(Reader::from_bytes(name, input.as_str()), reading, &mut output)?;
        label_neighbours(&mut steps, placements_end);
        label_left_over(&mut steps, &input);
        add_running_totals(&mut steps);
        let first_open_step = first_open_step(&steps);
        Ok(Trace { input, placements_end, reading, steps, output, first_open_step })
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

/// Makes a step of each event that the engine reports. `turn` and `so_far` are filled in later.
fn replay(input: Reader, reading: Reading, output: &mut Vec<u8>) -> Result<Vec<Step>> {
    let mut steps: Vec<Step> = Vec::new();
    let mut detector = Detector::default();
    protocol::replay(input, reading, output, &mut |event, game: Option<&Game>, at| {
        let features = detector.step(event, game);
        steps.push(Step {
            event,
            start: steps.last().map_or(0, |previous| previous.end),
            end: at.printed_bytes,
            line: at.line,
            turn: 0,
            features,
            so_far: Features::default(),
            state: detector.state,
        });
    })?;
    Ok(steps)
}

/// Adds the features that take two steps to see.
fn label_neighbours(steps: &mut [Step], placements_end: PlacementsEnd) {
    for index in 1..steps.len() {
        let previous = steps[index - 1];
        let step = steps[index];
        if step.is_command() && step.line == previous.line {
            steps[index].features.add(Feature::SharedLine);
        }
        // A prompt after the placements shows that a `q` ended them. To a program that expects
        // them to end with the input, that `q` is a rule of a later stage.
        let had_q = previous.event == Event::TerrainDone && matches!(step.event, Event::Prompt(_));
        if had_q && placements_end == PlacementsEnd::WithInput {
            steps[index - 1].features.add(Feature::EndsAtQ);
        }
    }
}

/// Labels the last step if there is more input after the game has been won or lost.
fn label_left_over(steps: &mut [Step], input: &str) {
    let Some(last) = steps.last_mut() else { return };
    let goes_on = input.trim_end().lines().count() > last.line;
    last.features.add_if(goes_on && last.features.has(Feature::Win), Feature::InputAfterWin);
    last.features.add_if(goes_on && last.features.has(Feature::Lose), Feature::InputAfterLoss);
}

fn add_running_totals(steps: &mut [Step]) {
    let mut turn = 0;
    let mut so_far = Features::default();
    for step in steps {
        if step.is_command() {
            turn += 1;
        }
        so_far = so_far | step.features;
        step.turn = turn;
        step.so_far = so_far;
    }
}
