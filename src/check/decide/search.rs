//! Sets the limits to suit a program, and tries its games.

use std::time::Duration;

use super::diagnose::Diagnoser;
use super::findings::Findings;
use super::first_runs::{FirstRuns, cost, has_later_prompt};
use super::judge::Judge;
use super::pace;
use super::{files, stages, unwritten};
use crate::check::inputs::cases::{self, Extent};
use crate::check::run::limits::TIME_TO_START;
use crate::check::{Case, Ending, Mode, Note, PlacementsEnd, Stage};
use crate::error::Result;

pub const DEFAULT_GAMES: usize = 1500;
const WITHOUT_Q: &str = "9 8\n";

#[derive(Clone)]
pub struct Options {
    pub stage: Stage,
    /// Unless these are given, they suit the program's speed.
    pub games: Option<usize>,
    pub timeout: Option<Duration>,
    pub seed: u64,
    pub exact: bool,
    pub cores: usize,
    /// Whether the compiler and the program are kept away from all but their own files.
    pub confines: bool,
    /// Whether to find the lines that are likely to hold each fault.
    pub localises: bool,
    /// The command that runs our own game, as the report's reader would type it.
    pub our_name: String,
    /// To try instead of the built-in games.
    pub files: Vec<Case>,
}

/// `progress` is told of each stage as it begins.
pub fn search(
    judge: Judge,
    first_runs: &FirstRuns,
    options: &Options,
    progress: &dyn Fn(Stage),
) -> Result<Findings> {
    let FirstRuns { plain, watched } = first_runs;
    let extent = pace::extent(cost(plain), options.games);
    let is_shortened = extent != Extent::Whole;
    // The watched build may be far slower than the one that runs every game.
    let timeout = pace::timeout(cost(plain).max(cost(watched)), options.timeout);
    let patience = pace::patience(cost(plain), timeout);

    // A stage 1 program reads placements until the input ends. A later one may wait for `q`.
    let without_q =
        Case::script(Stage::Terrain, WITHOUT_Q).trial(PlacementsEnd::WithInput, |_| false)?;
    let verdict = judge.try_out(&without_q, patience, Mode::OnTerminal)?;
    let waits_for_q = verdict.is_err_and(|failure| !failure.run.has_ended());
    let ends_at_q = has_later_prompt(watched) || (waits_for_q && watched.has_ended());
    let placements_end = if ends_at_q { PlacementsEnd::AtQ } else { PlacementsEnd::WithInput };

    // A saved output, as from `cat`, is not meant to read.
    let should_read = options.files.is_empty() || judge.has_watched_build;
    let reads_nothing = should_read && first_runs.reads_nothing(&judge, timeout)?;

    // A slow program's faults share as much time for shrinking as it may take to start.
    let shrinking_runs = is_shortened.then(|| TIME_TO_START.div_duration_f64(cost(plain)) as usize);
    let findings =
        Findings { reads_nothing, placements_end, timeout, patience, ..Findings::default() };
    let mut diagnoser =
        Diagnoser { judge, cores: options.cores, shrinking_runs, passed: [].into(), findings };
    if !options.files.is_empty() {
        for file in &options.files {
            files::try_file(&mut diagnoser, watched, file)?;
        }
        return Ok(diagnoser.findings);
    }

    let games = if is_shortened { 0 } else { options.games.unwrap_or(DEFAULT_GAMES) };
    for stage in options.stage.so_far() {
        progress(stage);
        let mut cases = cases::fixed(stage, extent);
        cases.extend(cases::random(stage, games, options.seed));
        stages::try_stage(&mut diagnoser, stage, &cases)?;
    }

    if !diagnoser.findings.faults.is_empty() {
        let stages = unwritten::stages(&diagnoser, options.stage)?;
        diagnoser.findings.set_unwritten(stages);
    }

    let mut findings = diagnoser.findings;
    if is_shortened {
        findings.notes.insert(Note::Shortened);
    }
    if ends_at_q && waits_for_q && !reads_nothing {
        findings.add_note(Note::PlacementsNeedQ, WITHOUT_Q);
    }
    let has_crashed = matches!(watched.ending, Ending::Crashed(_) | Ending::MemoryError { .. });
    if has_crashed && findings.faults.is_empty() {
        findings.notes.insert(Note::LaterTrouble);
    }
    Ok(findings)
}
