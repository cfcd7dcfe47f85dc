//! Checks a whole class, for the `mark` command.
//!
//! Three steps find the work. `listing.rs` lists the files. `owners.rs` gives each an owner, by the
//! names in `sites.rs`. `submission.rs` chooses each owner's program.
//!
//! Then start at `Class::mark` in `class.rs`. For each submission, `assessment.rs` has `program.rs`
//! check it and `score/` give it marks. `table.rs`, `reports.rs` and `summary.rs` turn that into
//! text at once, which `cache.rs` keeps for the next run. `writer.rs` puts the rows in order, or
//! `gradebook/` puts the totals into a site's file. `output.rs` writes every file.

mod assessment;
mod cache;
pub mod class;
pub mod confinement;
pub mod gradebook;
mod listing;
pub mod output;
mod owners;
mod problem;
mod program;
mod record;
pub mod reports;
pub mod score;
mod shared_headers;
mod sites;
pub mod submission;
mod summary;
pub mod table;
#[cfg(test)]
mod tests;
pub mod weights;
pub mod writer;
