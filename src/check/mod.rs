//! Finds, shrinks and explains the faults in someone else's Moonlander.

mod blame;
pub mod cases;
mod compare;
mod edits;
mod explain;
pub mod export;
pub mod findings;
mod generate;
pub mod json;
mod judge;
mod named;
mod parallel;
pub mod report;
mod rules;
pub mod runner;
pub mod search;
mod shrink;
mod snapshot;
pub mod stage;
mod tactics;
mod trace;
