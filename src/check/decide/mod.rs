//! Decides what is wrong with a program. Its output says only whether a step passed. The stage and
//! the rules to blame come from the input, which we understand fully.
//!
//! Start with `search.rs`, which tries the stages in order. `judge.rs` runs one game, `shrink.rs`
//! simplifies a game that failed, and `suspects.rs` picks the rule to blame.

mod allowance;
pub mod compare;
pub mod findings;
pub mod judge;
mod probe;
pub mod search;
mod shrink;
pub mod snapshot;
mod suspects;
