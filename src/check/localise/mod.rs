//! Finds the lines of a source that are most likely to hold a fault. The method is spectrum-based
//! fault localisation: code that runs when the program fails, and seldom when it passes, is suspect.
//!
//! Start with `rank_all` below. `tokens.rs` and `outline.rs` find the statements of the source.
//! `coverage.rs` plays games on a copy that notes which of them run in each turn. `score.rs` ranks
//! them, and `excerpts.rs` picks as many of the best as a report has room for.

mod coverage;
pub mod excerpts;
mod outline;
mod score;
mod tokens;

use super::decide::findings::Findings;
use super::decide::search::Options;
use super::run::machine::Machine;
use super::subject::Build;
use coverage::Tracer;
use outline::Outline;

/// A statement or a `#define` that may hold a fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// By its place among the source's files.
    pub file: usize,
    pub first: usize,
    pub last: usize,
    pub function: Option<String>,
}

/// For each fault, the likeliest spans, best first. This is only a hint, so whatever goes wrong
/// here leaves a list empty and does not stop the check.
pub fn rank_all(
    machine: &Machine,
    build: &Build,
    findings: &Findings,
    options: &Options,
) -> Option<Vec<Vec<Span>>> {
    if findings.faults.is_empty() {
        return None;
    }
    let outline = Outline::of(build.source.texts())?;
    let tracer = Tracer::build(machine, build, &outline)?;
    let rank = |index| {
        let games = tracer.play(findings, index, options)?;
        Some(score::rank(&outline, &games, &findings.faults[index], build))
    };
    Some((0..findings.faults.len()).map(|index| rank(index).unwrap_or_default()).collect())
}
