//! Turns the findings of a check into a report.
//!
//! Start with `text.rs`, which lays out the report for a person with `fault.rs` and
//! `unwritten.rs`. `json.rs` does so for a script. Both take
//! their sentences from `explain.rs` and `boards.rs`, and the line of source from `locate.rs`.

mod boards;
pub mod explain;
mod fault;
pub mod json;
pub mod layout;
pub mod locate;
mod look_at;
pub mod text;
mod unwritten;
