//! One run that went wrong, and where it did.

use super::boards::Boards;
use super::compare::{Difference, lines};
use crate::check::{Features, Run, Step, Trial};

#[derive(Clone)]
pub struct Failure {
    /// Under the reading of the open rules that the program follows furthest.
    pub trial: Trial,
    pub run: Run,
    /// `None` if only the way that the program ended is wrong.
    pub difference: Option<Difference>,
}

impl Failure {
    /// The index of the step that goes wrong.
    pub fn step(&self) -> usize {
        self.difference.as_ref().map_or(self.trial.judged - 1, |difference| difference.step)
    }

    pub fn at(&self) -> &Step {
        &self.trial.trace.steps[self.step()]
    }

    /// The features of the input, as far as it goes wrong.
    pub fn so_far(&self) -> Features {
        self.at().so_far
    }

    /// The right piece of output, and the program's line from where it parts from that.
    pub fn pieces(&self) -> (&[u8], &[u8]) {
        let Some(Difference { expected, actual, .. }) = &self.difference else { return (b"", b"") };
        (
            &self.trial.trace.output[expected.clone()],
            lines(&self.run.stdout[*actual..]).next().unwrap_or_default(),
        )
    }

    /// The output is right as far as it goes, and the program did not end by itself.
    pub fn is_cut_off(&self) -> bool {
        let (expected, actual) = self.pieces();
        !self.run.has_exited() && expected.starts_with(actual)
    }

    /// Where the output stops says nothing of where the program did.
    pub fn is_unplaced(&self) -> bool {
        self.is_cut_off() && self.run.may_have_lost_output()
    }

    /// The step's board and the program's, if they differ, and the difference lies in them.
    pub fn boards(&self) -> Option<Boards> {
        let difference = self.difference.as_ref()?;
        let step = self.at();
        let expected = &self.trial.trace.output[step.start..step.end];
        let boards = Boards::read(expected, &self.run.stdout[difference.step_began..])?;
        let (piece, line) = self.pieces();
        (has_tiles_or_figures(piece) && has_tiles_or_figures(line)).then_some(boards)
    }
}

fn has_tiles_or_figures(line: &[u8]) -> bool {
    line.starts_with(b"|") || line.starts_with(b"Player") || line.starts_with(b"Oxy")
}

#[cfg(test)]
impl Failure {
    /// The failure of a program that prints `new` wherever it should print `old`.
    pub fn example(input: &str, old: &str, new: &str) -> Failure {
        use super::compare::Comparer;
        use crate::check::{Case, Ending, Mode, PlacementsEnd, Stage};

        let trial =
            Case::script(Stage::Portals, input).trial(PlacementsEnd::AtQ, |_| false).unwrap();
        let trace = &trial.trace;
        let stdout = String::from_utf8_lossy(&trace.output).replace(old, new).into_bytes();
        let mut comparer =
            Comparer { trace, actual: &stdout, exact: false, allowances: &[], notes: [].into() };
        let difference = Some(comparer.compare(0..trial.judged, 0).unwrap_err());
        let run = Run {
            stdout,
            stderr: Vec::new(),
            ending: Ending::Exited(0),
            time: Default::default(),
            mode: Mode::Piped,
            is_watched: false,
            has_read: true,
            memory_error: None,
        };
        Failure { trial, run, difference }
    }
}
