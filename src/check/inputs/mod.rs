//! The inputs that a program is tried on, and what a right one prints for them.

pub mod cases;
pub mod edits;
pub mod export;
mod generate;
mod named;
mod tactics;
pub mod trace;
