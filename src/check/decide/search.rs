//! Finds out what kind of program this is, sets the limits to suit it, and tries its games.

use std::time::Duration;

use super::diagnose::Diagnoser;
use super::findings::Findings;
use super::judge::Judge;
use super::pace::{self, Games};
use super::probe;
use super::{files, stages, unwritten};
use crate::check::inputs::cases;
use crate::check::{Case, Ending, Note, Program, Stage};
use crate::error::Result;

pub const DEFAULT_GAMES: usize = 1500;
/// For all of a slow program's faults together.
const SHRINKING_TIME: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Options {
    pub stage: Stage,
    /// Unless these are given, they suit the program's speed.
    pub games: Option<usize>,
    pub timeout: Option<Duration>,
    pub seed: u64,
    pub exact: bool,
    pub cores: usize,
    /// Whether to find the lines that are likely to hold each fault.
    pub localises: bool,
    /// To try instead of the built-in games.
    pub files: Vec<Case>,
}

/// `progress` is told of each stage as it begins.
pub fn search(program: &Program, options: &Options, progress: &dyn Fn(Stage)) -> Result<Findings> {
    let has_files = !options.files.is_empty();
    let mut judge = Judge::new(program, options.exact);
    judge.decodes = has_files;
    let probe = probe::probe(&judge, pace::timeout(program.first_launch, options.timeout))?;
    let extent = pace::games(probe.cost, options.games);
    let is_shortened = extent != Games::All;
    // The watched build may be far slower than the one that runs every game.
    let watched_cost = if probe.run.has_ended() { probe.run.time } else { Duration::ZERO };
    let timeout = pace::timeout(probe.cost.max(watched_cost), options.timeout);
    let mut diagnoser = Diagnoser {
        judge,
        cores: options.cores,
        timeout,
        patience: pace::patience(probe.cost, timeout),
        shrinking_runs: is_shortened.then(|| SHRINKING_TIME.div_duration_f64(probe.cost) as usize),
        evidence: Default::default(),
        findings: Findings::default(),
    };
    if has_files {
        for file in &options.files {
            files::try_file(&mut diagnoser, &probe, file)?;
        }
        return Ok(diagnoser.findings);
    }

    let games = if is_shortened { 0 } else { options.games.unwrap_or(DEFAULT_GAMES) };
    for stage in options.stage.so_far() {
        progress(stage);
        let mut cases = cases::named(stage, extent == Games::FewNamed);
        cases.extend(cases::random(stage, games, options.seed));
        stages::try_stage(&mut diagnoser, probe.placements_end, stage, &cases)?;
    }

    if !diagnoser.findings.faults.is_empty() {
        let stages = unwritten::stages(&diagnoser, probe.placements_end, options.stage)?;
        diagnoser.findings.set_unwritten(stages);
    }

    let Diagnoser { judge, mut findings, patience, .. } = diagnoser;
    findings.placements_end = probe.placements_end;
    findings.timeout = timeout;
    findings.patience = patience;
    if let (Some(_), Some(reached)) = (&program.watched, findings.reached()) {
        findings.stalling_read =
            probe::stalling_read(&judge, probe.placements_end, reached, timeout)?;
    }
    if is_shortened {
        findings.notes.insert(Note::Shortened);
    }
    if probe.needs_q {
        findings.notes.insert(Note::PlacementsNeedQ);
        findings.examples.insert(Note::PlacementsNeedQ, probe::WITHOUT_Q.to_owned());
    }
    let probe_crashed = matches!(probe.run.ending, Ending::Crashed(_) | Ending::MemoryError { .. });
    if probe_crashed && findings.faults.is_empty() {
        findings.notes.insert(Note::LaterTrouble);
    }
    Ok(findings)
}
