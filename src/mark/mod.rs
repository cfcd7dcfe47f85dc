//! Checks a whole class, for the `mark` command.
//!
//! Three steps find the work. `listing.rs` lists the files. `owners.rs` gives each an owner, by the
//! names in `sites.rs`. `submission.rs` chooses each owner's program.
//!
//! Then start at `Class::mark` in `class.rs`. For each submission, `assessment.rs` has `program.rs`
//! check it and `score/` give it marks. `table.rs` and `reports.rs` turn that into text at once,
//! `summary.rs` counts it, and `writer.rs` writes the texts in order.

mod assessment;
pub mod class;
pub mod confinement;
mod listing;
mod owners;
mod problem;
mod program;
mod reports;
pub mod score;
mod shared_headers;
mod sites;
pub mod submission;
mod summary;
pub mod table;
#[cfg(test)]
mod tests;
pub mod weights;
mod writer;
