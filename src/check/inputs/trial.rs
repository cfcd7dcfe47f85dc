//! A trial is an input that is ready to run, with a line drawn under the steps that count.
//!
//! A student at stage 1.3 may already read the whole set-up, so their program is given all of it.
//! But only the steps up to the second board are judged, because the rest belongs to stage 2.1.

use super::step::Step;
use super::trace::Trace;
use crate::check::{Features, Note, Stage};

#[derive(Clone)]
pub struct Trial {
    pub trace: Trace,
    /// How many steps are compared, which is at least 1. Later steps only let the program finish.
    pub judged: usize,
}

impl Trial {
    /// Judges the steps up to the first that needs a later stage, or has features that we
    /// `must_avoid`.
    pub fn new(trace: Trace, stage: Stage, must_avoid: impl Fn(Features) -> bool) -> Trial {
        let steps = &trace.steps[..trace.within(stage)];
        Trial { judged: steps.partition_point(|step| !must_avoid(step.so_far)).max(1), trace }
    }

    pub fn steps(&self) -> &[Step] {
        &self.trace.steps[..self.judged]
    }

    /// Whether every step is judged. If so, the program must also print no more, and end well.
    pub fn is_whole(&self) -> bool {
        self.judged == self.trace.steps.len()
    }

    /// The open choice that ends the judged steps, if one does.
    pub fn stops_at(&self) -> Option<Note> {
        self.trace.steps.get(self.judged)?.open
    }

    /// The features of all the judged steps.
    pub fn so_far(&self) -> Features {
        self.trace.steps[self.judged - 1].so_far
    }
}
