//! The first few runs, which are measured and not judged. They show what kind of program this is.

use std::time::Duration;

use super::judge::Judge;
use super::pace::is_stuck;
use crate::check::printed_board::boards_in;
use crate::check::run::limits::{AUTOTEST_TIME, SLOW_RUN};
use crate::check::run::program::RunOptions;
use crate::check::{Ending, Mode, Run};
use crate::error::Result;

/// A whole set-up of Moonlander, and `q`.
const SHORT_GAME: &str = "9 8\nq\n7\n6\n5 4\nq\n";
const OTHER_GAME: &str = "1 2\nq\n3\n4\n5 6\nq\n";
const MOST_TIMINGS: usize = 3;

/// What a short game did on each build.
pub struct FirstRuns {
    pub plain: Run,
    /// The same as `plain` if there is no watched build, or if the plain one did not end.
    pub watched: Run,
}

impl FirstRuns {
    /// `timeout` is the user's own limit on a run.
    pub fn of(judge: &Judge, timeout: Option<Duration>) -> Result<FirstRuns> {
        let options = match timeout {
            Some(timeout) => RunOptions::within(timeout),
            None => RunOptions { has_hung: is_stuck, ..RunOptions::within(AUTOTEST_TIME) },
        };
        let plain = quickest(judge, RunOptions { mode: Mode::OnTerminal, ..options })?;
        let watched = if judge.has_watched_build && plain.has_ended() {
            quickest(judge, RunOptions { mode: Mode::Watched, ..options })?
        } else {
            plain.clone()
        };
        Ok(FirstRuns { plain, watched })
    }

    /// Whether it leaves stdin where it began. It might still have opened that file again, so
    /// another input must change nothing. A program that fails before its first board is excused.
    pub fn reads_nothing(&self, judge: &Judge, limit: Duration) -> Result<bool> {
        let plain = &self.plain;
        if plain.has_read || (!plain.has_exited() && boards_in(&plain.stdout).is_empty()) {
            return Ok(false);
        }
        let options = RunOptions { mode: plain.mode, ..RunOptions::within(limit) };
        Ok(judge.run_input(OTHER_GAME, options)?.stdout == plain.stdout)
    }

    /// Whether nothing happened for which the machine could be to blame.
    pub fn went_well(&self) -> bool {
        [&self.plain, &self.watched].iter().all(|run| {
            run.ending == Ending::Exited(0) && !run.stdout.is_empty() && run.stderr.is_empty()
        })
    }
}

/// A slow run is repeated, as the machine may have been busy, and macOS scans a new program.
fn quickest(judge: &Judge, options: RunOptions) -> Result<Run> {
    let mut quickest = judge.run_input(SHORT_GAME, options)?;
    for _ in 1..MOST_TIMINGS {
        if cost(&quickest) > SLOW_RUN {
            let again = judge.run_input(SHORT_GAME, options)?;
            quickest.time = quickest.time.min(again.time);
        }
    }
    Ok(quickest)
}

/// The time of a run. It is zero if we had to stop the run, which says nothing of its speed.
pub fn cost(run: &Run) -> Duration {
    if run.has_ended() { run.time } else { Duration::ZERO }
}

/// Whether the program asks for any of what follows the placements.
pub fn has_later_prompt(run: &Run) -> bool {
    let stdout = String::from_utf8_lossy(&run.stdout).to_ascii_lowercase();
    ["target", "tank", "starting"].iter().any(|word| stdout.contains(word))
}
