//! Finds the lines of a source that are most likely to hold a fault. The method is spectrum-based
//! fault localisation: code that runs when the program fails, and seldom when it passes, is suspect.
//!
//! Start with `rank_all` below. `outline.rs` finds the statements in what `preprocess.rs` gives.
//! `coverage.rs` plays games on a copy that notes which of them run in each turn. `spectrum.rs`
//! scores that, `clues.rs` scores their text, and `rank.rs` ranks them by both. `excerpts.rs` picks
//! as many of the best as a report has room for.

mod clues;
mod coverage;
pub mod excerpts;
mod outline;
mod preprocess;
mod rank;
mod spectrum;

use super::decide::findings::{Fault, Findings};
use super::decide::search::Options;
use super::report::locate::wrong_print;
use super::run::builds::Build;
use super::run::machine::Machine;
use clues::Clues;
use coverage::Tracer;
use outline::Outline;
use preprocess::preprocess;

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
/// here gives an empty list, or `None` for all, and does not stop the check.
pub fn rank_all(
    machine: &Machine,
    build: &Build,
    findings: &Findings,
    options: &Options,
) -> Option<Vec<Vec<Span>>> {
    if !findings.faults.iter().any(|fault| needs_hint(fault, build)) {
        return None;
    }
    let mut outline = Outline::default();
    for (written, preprocessed) in build.source.texts().zip(preprocess(&machine.compiler, build)?) {
        outline.add(written, &preprocessed);
    }
    let tracer = Tracer::build(machine, build, &outline)?;
    let rank = |index: usize| {
        let fault = Some(&findings.faults[index]).filter(|fault| needs_hint(fault, build))?;
        let games = tracer.play(findings, index, options)?;
        let scores = spectrum::probe_scores(outline.probes.len(), &games, fault);
        Some(rank::rank(&outline, &scores, &Clues::of(fault, build, &outline)))
    };
    Some((0..findings.faults.len()).map(|index| rank(index).unwrap_or_default()).collect())
}

/// There is nothing to guess if the code is not written yet, or if its line is known for a fact.
fn needs_hint(fault: &Fault, build: &Build) -> bool {
    let is_only_text = fault.allowance.is_some() && !fault.failure.is_about_a_board();
    let misread = fault.misread.as_ref().map(|misread| &misread.place);
    let known_line = misread.or(wrong_print(fault).filter(|_| is_only_text));
    !fault.unwritten && known_line.and_then(|place| build.source.file_of(place)).is_none()
}
