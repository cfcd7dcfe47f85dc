//! Checks a whole class, for the `mark` command.
//!
//! Start with `Class::mark` in `class.rs`. `submissions.rs` finds the students, `work.rs` finds each
//! one's program, `program.rs` checks it, and `outcome.rs` keeps the result. `table.rs`, `reports.rs`
//! and `summary.rs` write that out. `score/` gives marks, and `weights.rs` says what each stage is worth.

mod canvas;
pub mod class;
mod histogram;
mod listing;
mod missing;
mod moodle;
mod outcome;
mod program;
mod reports;
pub mod score;
pub mod submissions;
mod summary;
pub mod table;
pub mod weights;
mod work;
