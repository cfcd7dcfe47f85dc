//! Finds the lines of a source that are involved in its faults, by playing games on a copy with a
//! probe before each statement.
//!
//! Start with `localise` below. `outline.rs` finds the statements, and `probed.rs` runs the copy.
//! From a fault's own game, `facts.rs` and `reads.rs` name a line that was seen to go wrong.
//!
//! The rest makes a guess, by spectrum-based fault localisation: code that runs when the program
//! fails, and seldom when it passes, is suspect. `coverage.rs` says what ran in each turn.
//! `spectrum.rs` scores that, `clues.rs` scores the text, `rank.rs` adds the two, and
//! `excerpts.rs` picks the lines to quote.

mod clues;
mod coverage;
mod excerpts;
pub mod facts;
mod outline;
mod probed;
mod rank;
pub mod reads;
mod spectrum;

use super::decide::findings::Findings;
use super::decide::judge::Judge;
use super::decide::search::Options;
use super::inputs::cases::{self, Extent};
use super::run::builds::Build;
use super::run::limits::TIME_TO_START;
use super::{Case, Trial};
use clues::Clues;
use coverage::GameCoverage;
use facts::{Action, Fact};
use probed::Probed;

const MOST_OTHER_GAMES: usize = 40;
/// It has a read of every kind.
const TYPED_GAME: &str = "1 1\nc 0 10\nr 0 10\nR 2 2 1 1\nq\n9\n9\n6 6\nw\nh d\nt a 0 3 3\n";

/// Some lines in a row, of one file.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// By its place among the source's files.
    pub file: usize,
    pub first: usize,
    pub last: usize,
    pub function: Option<String>,
}

impl Span {
    pub fn is_in_same_function(&self, other: &Span) -> bool {
        self.file == other.file && self.function == other.function
    }
}

#[derive(Default)]
pub struct Lines {
    /// In the order of the faults.
    pub faults: Vec<FaultLines>,
    /// A read that holds back output which a person at a terminal is waiting for.
    pub stalling_read: Option<Span>,
}

#[derive(Default)]
pub struct FaultLines {
    pub fact: Option<Fact>,
    /// The excerpts that may hold the fault, best first.
    pub hint: Vec<Span>,
}

/// Whatever goes wrong here only leaves lines out. It does not stop the check.
pub fn localise(build: &Build, findings: &Findings, options: &Options) -> Option<Lines> {
    let probed = Probed::build(build)?;
    let of_fault =
        |index| fault_lines(&probed, build, findings, index, options).unwrap_or_default();
    Some(Lines {
        stalling_read: stalling_read(&probed, findings, options),
        faults: (0..findings.faults.len()).map(of_fault).collect(),
    })
}

/// It tries only the stages that the program has got right.
fn stalling_read(probed: &Probed, findings: &Findings, options: &Options) -> Option<Span> {
    let case = Case::script(findings.reached()?, TYPED_GAME);
    let mut trial = case.trial(findings.placements_end, |_| false).ok()?;
    trial.trace.input = trial.trace.input.replace('\n', "\n ");
    let judge = Judge::of(&probed.program, options);
    let log = probed.play(&judge, &trial, findings.timeout)?;
    let step_starts = judge.step_starts(&trial, &log.run);
    let read = reads::first_stall(&trial.trace, &log.reads(&probed.outline), &step_starts)?;
    Some(probed.outline.statements[read].span.clone())
}

/// `None` if the code is not written yet, or if the copy does not show the fault.
fn fault_lines(
    probed: &Probed,
    build: &Build,
    findings: &Findings,
    index: usize,
    options: &Options,
) -> Option<FaultLines> {
    let fault = Some(&findings.faults[index]).filter(|fault| !fault.unwritten)?;
    let failure = &fault.failure;
    let outline = &probed.outline;
    let mut judge = Judge::of(&probed.program, options);
    let others = findings.faults.iter().enumerate().filter(|&(other, _)| other != index);
    judge.allowances = others.filter_map(|(_, other)| other.allowance.clone()).collect();

    // This may be the copy's first launch, which can be slow.
    let log = probed.play(&judge, &failure.trial, findings.patience + TIME_TO_START)?;
    if judge.verdict(&failure.trial, log.run.clone()).is_ok() && !fault.needs_watched_build() {
        return None;
    }
    let fact = facts::fact(fault, &log, &judge.step_starts(&failure.trial, &log.run), outline);
    let is_settled = fact.as_ref().is_some_and(|fact| match fact.action {
        Action::ReadTooMuch(_) | Action::ReadTooLittle(..) | Action::ReadNewline => true,
        Action::Printed => fault.allowance.is_some(),
        Action::LoopsForEver | Action::Crashed => false,
    });
    if is_settled {
        return Some(FaultLines { fact, hint: Vec::new() });
    }

    let mut games = vec![GameCoverage::of(&log, &failure.trial, Some(failure.step()))];
    for trial in other_games(findings, index, options.seed) {
        // To wait for one hang after another would take too long.
        let Some(log) = probed.play(&judge, &trial, findings.timeout) else { break };
        let failure = judge.verdict(&trial, log.run.clone()).err();
        games.push(GameCoverage::of(&log, &trial, failure.map(|failure| failure.step())));
    }
    let probe_scores = spectrum::probe_scores(outline.probes.len(), &games, fault);
    let scores = rank::scores(outline, &probe_scores, &Clues::of(fault, build, outline));
    Some(FaultLines { fact, hint: excerpts::hint(outline, &scores) })
}

/// Games of the fault's stage, which avoid the other faults.
fn other_games(findings: &Findings, index: usize, seed: u64) -> impl Iterator<Item = Trial> {
    let stage = findings.faults[index].stage;
    let cases =
        [cases::fixed(stage, Extent::Short), cases::random(stage, 50 * MOST_OTHER_GAMES, seed)];
    let must_avoid =
        move |features| findings.faults_brought_on_by(features).iter().any(|&other| other != index);
    let cases = cases.into_iter().flatten().take(MOST_OTHER_GAMES);
    cases.filter_map(move |case| case.trial(findings.placements_end, must_avoid).ok())
}
