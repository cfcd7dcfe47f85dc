//! Turns the findings of a check into a report.
//!
//! Start with `text.rs`, which lays out the report for a person. `json.rs` does so for a script. Both
//! take their sentences from `explain.rs` and `boards.rs`, and the line of source from `locate.rs`.

mod boards;
pub mod explain;
pub mod json;
pub mod locate;
mod look_at;
pub mod text;
