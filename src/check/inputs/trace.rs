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

use super::open_steps::why_open;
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
        label_in_context(&mut steps, &input, placements_end);
        Ok(Trace { input, placements_end, reading, steps, output })
    }

    /// The number of steps that a program built up to this stage must get right.
    pub fn within(&self, stage: Stage) -> usize {
        let count = self.steps.partition_point(|step| step.so_far.stage() <= stage);
        self.steps[..count].iter().take_while(|step| step.open.is_none()).count()
    }

    pub fn has_open_step(&self) -> bool {
        self.steps.iter().any(|step| step.open.is_some())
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

/// Makes a step of each event that the engine reports. `turn`, `so_far` and `open` are filled in later.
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
            open: None,
        });
    })?;
    Ok(steps)
}

/// Adds what a step's own event does not show.
fn label_in_context(steps: &mut [Step], input: &str, placements_end: PlacementsEnd) {
    let last_line = input.trim_end().lines().count();
    steps[0].so_far = steps[0].features;
    for index in 1..steps.len() {
        let previous = steps[index - 1];
        // A prompt after the placements shows that a `q` ended them. To a program that expects
        // them to end with the input, that `q` is a rule of a later stage.
        let prompt_follows =
            matches!(steps.get(index + 1), Some(Step { event: Event::Prompt(_), .. }));
        let step = &mut steps[index];
        let is_q = step.event == Event::TerrainDone && prompt_follows;
        step.features.add_if(is_q && placements_end == PlacementsEnd::WithInput, Feature::EndsAtQ);
        step.features.add_if(step.is_command() && step.line == previous.line, Feature::SharedLine);
        let goes_on = step.line < last_line;
        step.features.add_if(goes_on && step.features.has(Feature::Win), Feature::InputAfterWin);
        step.features.add_if(goes_on && step.features.has(Feature::Lose), Feature::InputAfterLoss);
        step.turn = previous.turn + usize::from(step.is_command());
        step.open = why_open(&previous, step);
        step.so_far = previous.so_far | step.features;
    }
}
