//! Reads input as C's `scanf` does.
//!
//! Start with `parse.rs`, which says what follows each prompt and each command letter. It asks
//! `scanner.rs` for single bytes and numbers. `decimal.rs` lets a number be of any length.

mod decimal;
pub mod parse;
pub mod scanner;
