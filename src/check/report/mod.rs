//! Turns the findings of a check into a report.
//!
//! Start with `text.rs`, which lays out the report for a person.
//! `fault.rs` writes one fault for it. `json.rs` is the report for a script. Both take their
//! sentences from `explain.rs` and `boards.rs`, and the line of source from `named_line.rs`.

pub mod boards;
pub mod explain;
mod fault;
pub mod input;
pub mod json;
pub mod layout;
pub mod named_line;
mod notes;
pub mod outside_calls;
mod quote;
mod reproduce;
mod stage_table;
pub mod text;
mod unwritten;
