//! Holds the best answer so far, and the one count of work that decides when to stop.
//!
//! Every loop of the solver that is not bounded by the size of the board calls `Tracker::spend`
//! in each round, and passes `Stopped` up with `?`. So nothing can run on after the deadline.

use super::answer::Answer;
use crate::moonlander::Command;

/// About a millisecond. Work stands in for a clock, and is the same on every machine.
const WORK_BETWEEN_STOP_CHECKS: u64 = 40_000;

/// The caller wants no more searching.
pub struct Stopped;

pub struct Tracker<'a> {
    pub answer: Answer,
    work_since_check: u64,
    should_stop: &'a mut dyn FnMut(&Answer) -> bool,
}

impl<'a> Tracker<'a> {
    pub fn new(should_stop: &'a mut dyn FnMut(&Answer) -> bool) -> Tracker<'a> {
        let answer = Answer { win: None, at_least: Some(1) };
        Tracker { answer, work_since_check: 0, should_stop }
    }

    pub fn spend(&mut self, work: u64) -> Result<(), Stopped> {
        self.work_since_check += work;
        while self.work_since_check >= WORK_BETWEEN_STOP_CHECKS {
            self.work_since_check -= WORK_BETWEEN_STOP_CHECKS;
            if (self.should_stop)(&self.answer) {
                return Err(Stopped);
            }
        }
        Ok(())
    }

    /// Keeps the shorter win. Of two that are equally short, it keeps the newer.
    pub fn offer(&mut self, win: Vec<Command>) {
        if self.answer.win.as_ref().is_none_or(|best| win.len() <= best.len()) {
            self.answer.win = Some(win);
        }
    }

    /// Records a proof that no win takes fewer turns.
    pub fn raise_lower_bound(&mut self, turns: u32) {
        self.answer.at_least = self.answer.at_least.map(|old| old.max(turns));
    }
}
