//! Turns the findings of a check into a report.
//!
//! Start with `text.rs`, which lays out the report for a person and fits it in 50 lines.
//! `fault.rs` writes one fault for it. `json.rs` is the report for a script. Both take their
//! sentences from `explain.rs` and `boards.rs`, and the line of source from `locate.rs`.

mod boards;
pub mod explain;
mod fault;
mod input;
pub mod json;
pub mod layout;
pub mod locate;
mod look_at;
mod notes;
mod reproduce;
mod stage_table;
pub mod text;
mod unwritten;
