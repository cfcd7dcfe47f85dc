//! Checks a whole class, for the `mark` command.
//!
//! Three steps find the work. `listing.rs` lists the files. `owners.rs` gives each an owner, by the
//! names in `sites.rs`. `submission.rs` chooses each owner's program.
//!
//! Then start at `Class::mark` in `class.rs`. `program.rs` checks a program, `score/` gives it
//! marks, and `outcome.rs` keeps the result. `output.rs` writes that to the table and the reports.

pub mod class;
mod confinement;
mod histogram;
mod inventory;
mod listing;
mod missing;
mod outcome;
pub mod output;
mod owners;
mod program;
mod reports;
pub mod score;
mod shared_headers;
mod sites;
pub mod submission;
mod summary;
pub mod table;
pub mod weights;
