//! The inputs that a program is tried on, and what a right program prints for them.
//!
//! Start with `trace.rs`, which replays one input on our engine. `cases.rs` gives each stage its
//! games, which are the fixed ones of `fixed.rs` (from `table.rs` and `named.rs`) and the random
//! ones of `generate.rs`. `prune.rs` and
//! `trial.rs` fit a game to what a program can do so far. `edits.rs` suggests simpler versions of
//! an input that fails, and `export.rs` is the `cases` command.

pub mod cases;
pub mod edits;
pub mod export;
pub mod fixed;
mod generate;
mod named;
mod open_steps;
pub mod prune;
pub mod step;
pub mod table;
pub mod trace;
pub mod trial;
