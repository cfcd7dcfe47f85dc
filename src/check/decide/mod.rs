//! Decides what is wrong with a program. Its output says only whether a step passed. The stage and
//! the rules to blame come from the input, which we understand fully.
//!
//! `first_runs.rs` measures the program. Then start with `search.rs`, which picks `stages.rs` for
//! the built-in games or `files.rs` for `--input`. Both have `judge.rs` run each game, and
//! `diagnose.rs` turn a failure into a fault.
//! For that, `shrink.rs` simplifies the game and `suspects.rs` picks the rule to blame.
//! Last, `unwritten.rs` finds the stages that have not been started.

mod allowance;
pub mod boards;
pub mod compare;
mod diagnose;
pub mod failure;
mod files;
pub mod findings;
pub mod first_runs;
pub mod judge;
mod pace;
pub mod search;
mod shrink;
mod stages;
mod suspects;
pub mod symptom;
pub mod unwritten;
