//! Plays games on a copy of the program that has probes, and notes which are reached in each turn.
//! A *turn* here is all that happens from one line of input to the next, in the set-up too.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use super::outline::Outline;
use crate::check::decide::findings::{Fault, Findings};
use crate::check::decide::judge::{Judge, Verdict};
use crate::check::decide::search::Options;
use crate::check::inputs::cases;
use crate::check::run::builds::Build;
use crate::check::run::compiler::Header;
use crate::check::run::machine::Machine;
use crate::check::run::source::Source;
use crate::check::run::warm_up::warm_up;
use crate::check::{Case, Features, Mode, Program, Trace, Trial};
use crate::moonlander::Event;

/// The probes stop an endless loop at once. This is for one that they cannot see.
const TIME_A_GAME: Duration = Duration::from_millis(400);
/// macOS scans a new program before its first launch, for up to about 4 s.
const TIME_FOR_FIRST_LAUNCH: Duration = Duration::from_secs(5);
const MOST_OTHER_GAMES: usize = 40;
/// The turn that begins when the program finds that the input has ended.
const END_OF_INPUT: usize = usize::MAX;

#[derive(Default)]
pub struct TurnCoverage {
    pub probes: BTreeSet<usize>,
    pub features: Features,
}

pub struct GameCoverage {
    /// If the game failed, the last of these is the turn that went wrong.
    pub turns: Vec<TurnCoverage>,
    pub has_failed: bool,
}

impl GameCoverage {
    pub fn probes(&self) -> BTreeSet<usize> {
        self.turns.iter().flat_map(|turn| &turn.probes).copied().collect()
    }
}

pub struct Tracer {
    program: Program,
    folder: PathBuf,
    /// Owns the scratch folder that the program is in.
    _copy: Source,
}

impl Tracer {
    pub fn build(machine: &Machine, build: &Build, outline: &Outline) -> Option<Tracer> {
        let mut copy = build.source.with_no_files().ok()?;
        for (file, text) in outline.copies.iter().enumerate() {
            copy.add(build.source.name(file), text.clone()).ok()?;
        }
        copy.add("probes.c".as_ref(), include_bytes!("probes.c").into()).ok()?;
        let flags =
            format!("{} {} -O0 -w", build.dialect_flags.join(" "), machine.plain.flags.dynamic());
        let path = machine.compiler.build(&copy, "traced", &flags, Header::Omitted).ok()?.ok()?;
        let folder = copy.scratch.working_folder().ok()?;
        let mut program = Program {
            is_our_build: true,
            folder: Some(folder.clone()),
            ..Program::in_scratch(vec![path.into()], &copy.scratch)
        };
        warm_up(&mut program, Some(TIME_FOR_FIRST_LAUNCH)).ok()?;
        Some(Tracer { program, folder, _copy: copy })
    }

    /// The fault's own game comes first. `None` if the copy does not show the fault.
    pub fn play(
        &self,
        findings: &Findings,
        index: usize,
        options: &Options,
    ) -> Option<Vec<GameCoverage>> {
        let fault = &findings.faults[index];
        let mut others: Vec<_> = findings.faults.iter().collect();
        others.remove(index);
        let mut judge = Judge::new(&self.program, options.exact);
        judge.allowances = others.iter().filter_map(|other| other.allowance.clone()).collect();

        let failure = &fault.failure;
        let mut verdict = self.run(&judge, &failure.trial)?;
        if verdict.is_ok() && !fault.needs_watched_build() {
            return None;
        }
        let mut games = vec![self.last_game(&failure.trial, Some(failure.step()))?];

        let must_avoid =
            |features| findings.faults_brought_on_by(features).iter().any(|&other| other != index);
        for case in games_for(fault, options.seed) {
            // To wait for one hang after another would take too long.
            if verdict.as_ref().is_err_and(|failure| failure.run.has_hung()) {
                break;
            }
            let Ok(trial) = case.trial(failure.trial.trace.placements_end, must_avoid) else {
                continue;
            };
            verdict = self.run(&judge, &trial)?;
            let failing_step = verdict.as_ref().err().map(|failure| failure.step());
            games.extend(self.last_game(&trial, failing_step));
        }
        Some(games)
    }

    /// One run is enough even for a crash, because `probes.c` then flushes the output.
    fn run(&self, judge: &Judge, trial: &Trial) -> Option<Verdict> {
        fs::write(self.folder.join("input.txt"), &trial.trace.input).ok()?;
        let run = judge.run(trial, TIME_A_GAME, Mode::Piped).ok()?;
        Some(judge.verdict(trial, run))
    }

    /// Reads what the last run covered, as far as it was judged or until it went wrong.
    fn last_game(&self, trial: &Trial, failing_step: Option<usize>) -> Option<GameCoverage> {
        let coverage = fs::read_to_string(self.folder.join("coverage.txt")).ok()?;
        let trace = &trial.trace;
        let mut turns = turns_by_line(&coverage, &trace.input);
        let mut line = 0;
        let last_step = failing_step.unwrap_or(trial.judged - 1);
        for (index, step) in trace.steps.iter().enumerate().take(last_step + 1) {
            line = line_read_at(trace, index).unwrap_or(line);
            if let Some(turn) = turns.get_mut(&line) {
                turn.features = turn.features | step.features;
            }
        }
        turns.retain(|&start, _| start <= line);
        Some(GameCoverage {
            turns: turns.into_values().collect(),
            has_failed: failing_step.is_some(),
        })
    }
}

/// Other games of the fault's stage.
fn games_for(fault: &Fault, seed: u64) -> impl Iterator<Item = Case> {
    let named = cases::named(fault.stage, false);
    let random = cases::random(fault.stage, 50 * MOST_OTHER_GAMES, seed);
    named.into_iter().chain(random).take(MOST_OTHER_GAMES)
}

/// The line of input that a step reads, if it reads any.
fn line_read_at(trace: &Trace, index: usize) -> Option<usize> {
    match trace.steps[index..] {
        [step, next, ..] if (step.event, next.event) == (Event::TerrainDone, Event::EndOfInput) => {
            Some(END_OF_INPUT)
        }
        [step, ..] if step.event == Event::EndOfInput => Some(END_OF_INPUT),
        [step, ..] if step.event.typed().is_some() => Some(step.line),
        _ => None,
    }
}

/// Reads what `probes.c` wrote. Line 0 is all that comes before the first read.
fn turns_by_line(coverage: &str, input: &str) -> BTreeMap<usize, TurnCoverage> {
    let mut turns = BTreeMap::<usize, TurnCoverage>::new();
    let mut line = 0;
    for entry in coverage.lines() {
        if let Some(bytes) = entry.strip_prefix('@') {
            let read = bytes.parse().ok().and_then(|bytes| input.get(..bytes));
            line = read.map_or(END_OF_INPUT, |read| read.trim_end().lines().count());
        } else if let Ok(probe) = entry.parse() {
            turns.entry(line).or_default().probes.insert(probe);
        }
    }
    turns
}
