//! The first few runs, which find out what kind of program this is.

use std::time::Duration;

use super::compare::position;
use super::judge::Judge;
use crate::check::run::marks::{Kind, Place};
use crate::check::{Case, Form, Mode, Run, Stage};
use crate::check::{Step, Trial};
use crate::error::Result;
use crate::moonlander::Event;

/// At this cost for a run, the whole check takes most of a minute on two cores.
pub const SLOW: Duration = Duration::from_millis(60);
const LEAST_PATIENCE: Duration = Duration::from_millis(250);

pub struct Probe {
    pub form: Form,
    /// The time of a short run.
    pub cost: Duration,
    /// It is a stage 2.1 program that no longer ends its placements with the input.
    pub needs_q: bool,
    /// On a whole set-up, and `q`.
    pub run: Run,
}

/// Far longer than the program needs, and mostly far shorter than the timeout.
pub fn patience(cost: Duration, timeout: Duration) -> Duration {
    (10 * cost).max(LEAST_PATIENCE).min(timeout)
}

pub fn probe(judge: &Judge, timeout: Duration) -> Result<Probe> {
    let trial = |stage, input, form| Case::script(stage, input).trial(form, |_| false);
    let whole = trial(Stage::Endings, "9 8\nq\n7\n6\n5 4\nq\n", Form::Q)?;
    let run = judge.run(&whole, timeout, Mode::Watched)?;
    let mut cost = if run.has_hung() { Duration::ZERO } else { run.time };
    // A first run may be slow only for being the first.
    for _ in 0..2 {
        if cost > SLOW {
            cost = cost.min(judge.run(&whole, timeout, Mode::Piped)?.time);
        }
    }
    let bare = trial(Stage::Terrain, "9 8\n", Form::EndOfInput)?;
    let verdict = judge.try_out(&bare, patience(cost, timeout), Mode::OnTerminal)?;
    let is_endless = matches!(&verdict, Err(failure) if !failure.run.has_ended());
    let said = run.stdout.to_ascii_lowercase();
    let goes_on = ["target", "tank", "starting"]
        .iter()
        .any(|word| position(&said, word.as_bytes()).is_some());
    let form = if goes_on || (is_endless && run.has_ended()) { Form::Q } else { Form::EndOfInput };
    Ok(Probe { form, cost, needs_q: form == Form::Q && is_endless, run })
}

/// The read, if any, that holds back output until a person has typed a further line. It tries only
/// the stages that the program has `reached`.
pub fn stalling_read(
    judge: &Judge,
    form: Form,
    reached: Stage,
    limit: Duration,
) -> Result<Option<Place>> {
    let game = "1 1\nc 0 10\nr 0 10\nR 2 2 1 1\nq\n9\n9\n6 6\nw\nh d\nt a 0 3 3\n";
    let whole = Case::script(reached, game).trial(form, |_| false)?;
    let last_line =
        whole.steps().iter().filter(|it| it.event.typed().is_some()).map(|it| it.line).max();
    for typed in 1..=last_line.unwrap_or(0) {
        let mut trace = whole.trace.clone();
        trace.input = trace.input.split_inclusive('\n').take(typed).collect();
        let has_been_read = |it: &Step| it.line <= typed && it.event != Event::EndOfInput;
        let judged = whole.steps().partition_point(has_been_read);
        if let Err(failure) = judge.try_out(&Trial { trace, judged }, limit, Mode::Waiting)? {
            let is_waiting =
                failure.pieces().1.is_empty() && failure.trial.trace.form == Form::Q || typed == 1;
            let stall =
                failure.run.marks.list.last().filter(|mark| mark.kind == Kind::Read && is_waiting);
            return Ok(stall.map(|mark| mark.place.clone()));
        }
    }
    Ok(None)
}
