//! Finds, shrinks and explains the faults in someone else's Moonlander.
//!
//! `inputs` makes games, and replays them on our engine to learn the right output. `rules` says
//! which rules each step of a game uses. `run` compiles the program and runs it. `decide` compares
//! the outputs and narrows each failure down to a fault, which `report` puts into words.
//! Start reading at `Checker::check`, in `subject.rs`.

pub mod decide;
pub mod inputs;
pub mod localise;
pub mod printed_board;
pub mod report;
pub mod rules;
pub mod run;
mod subject;
#[cfg(test)]
mod tests;
pub mod tokens;
pub mod why;

pub use inputs::trace::{PlacementsEnd, Trace};
pub use inputs::{cases::Case, step::Step, trial::Trial};
pub use rules::feature::{Feature, Features};
pub use rules::{note::Note, stage::Stage};
pub use run::program::{Ending, Mode, Program, Run};
pub use subject::{Checked, Checker, Subject};
