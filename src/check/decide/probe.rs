//! The first few runs, which find out what kind of program this is.

use std::time::Duration;

use super::judge::Judge;
use super::pace::{SLOW, patience};
use super::reads;
use crate::check::run::place::Place;
use crate::check::run::warm_up::SHORT_GAME;
use crate::check::{Case, Mode, PlacementsEnd, Run, Stage, Trial};
use crate::error::Result;

const MOST_TIMINGS: usize = 3;
pub const WITHOUT_Q: &str = "9 8\n";
const LONGER_GAME: &str = "9 8\nq\n7\n50\n5 4\na\nd\na\nd\na\nd\na\nd\na\nd\na\nd\na\nd\na\nd\nq\n";

pub struct Probe {
    pub placements_end: PlacementsEnd,
    /// The time of a run, or zero if it hung.
    pub cost: Duration,
    /// It is a stage 2.1 program that no longer ends its placements with the input.
    pub needs_q: bool,
    /// On a whole set-up, and `q`.
    pub run: Run,
}

pub fn probe(judge: &Judge, timeout: Duration) -> Result<Probe> {
    let whole = Case::script(Stage::Endings, SHORT_GAME).trial(PlacementsEnd::AtQ, |_| false)?;
    let run = judge.run(&whole, timeout, Mode::Watched)?;
    let mut cost = if run.has_hung() { Duration::ZERO } else { cost_of(judge, &whole, timeout)? };
    // Our builds start at once, so one that takes a while is slow at printing, as dcc's are. Then
    // a game of the usual length costs several times as much.
    if judge.program.watched.is_some() && cost > SLOW / 4 {
        let longer =
            Case::script(Stage::Endings, LONGER_GAME).trial(PlacementsEnd::AtQ, |_| false)?;
        cost = cost.max(cost_of(judge, &longer, timeout)?);
    }

    // A stage 1 program reads placements until the input ends. A later one may wait for `q`.
    let without_q =
        Case::script(Stage::Terrain, WITHOUT_Q).trial(PlacementsEnd::WithInput, |_| false)?;
    let verdict = judge.try_out(&without_q, patience(cost, timeout), Mode::OnTerminal)?;
    let is_endless = verdict.is_err_and(|failure| !failure.run.has_ended());
    let ends_at_q = has_later_prompt(&run) || (is_endless && run.has_ended());
    let placements_end = if ends_at_q { PlacementsEnd::AtQ } else { PlacementsEnd::WithInput };
    Ok(Probe { placements_end, cost, needs_q: ends_at_q && is_endless, run })
}

/// Times the build that runs the games. A slow run is repeated, as the machine may have been busy.
fn cost_of(judge: &Judge, trial: &Trial, timeout: Duration) -> Result<Duration> {
    let mut cost = Duration::MAX;
    for _ in 0..MOST_TIMINGS {
        let run = judge.run(trial, timeout, Mode::Piped)?;
        if run.has_hung() {
            return Ok(Duration::ZERO);
        }
        cost = cost.min(run.time);
        if cost <= SLOW {
            break;
        }
    }
    Ok(cost)
}

/// Whether the program asks for any of what follows the placements.
pub fn has_later_prompt(run: &Run) -> bool {
    let stdout = String::from_utf8_lossy(&run.stdout).to_ascii_lowercase();
    ["target", "tank", "starting"].iter().any(|word| stdout.contains(word))
}

/// The read, if any, that holds back output until a person has typed a further line. It tries only
/// the stages that the program has `reached`.
pub fn stalling_read(
    judge: &Judge,
    placements_end: PlacementsEnd,
    reached: Stage,
    limit: Duration,
) -> Result<Option<Place>> {
    let game = "1 1\nc 0 10\nr 0 10\nR 2 2 1 1\nq\n9\n9\n6 6\nw\nh d\nt a 0 3 3\n";
    let mut trial = Case::script(reached, game).trial(placements_end, |_| false)?;
    trial.trace.input = trial.trace.input.replace('\n', "\n ");
    let run = judge.run(&trial, limit, Mode::Locating)?;
    Ok(reads::first_stall(&trial.trace, &run, &judge.step_starts(&trial, &run)))
}
