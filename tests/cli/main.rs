//! Drives the real binary.

mod command_line;
mod common;
mod levels;
mod moonlander;
mod readme;
#[path = "../support/mod.rs"]
mod support;
