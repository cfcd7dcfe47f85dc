//! Checks a whole class, for the `mark` command.
//!
//! Start with `Class::mark` in `class.rs`. `submissions.rs` finds the students, `work.rs` finds each
//! one's program, and `outcome.rs` checks it. `table.rs`, `reports.rs` and `summary.rs` write the results.

pub mod class;
mod listing;
mod outcome;
mod reports;
pub mod submissions;
mod summary;
pub mod table;
mod work;
