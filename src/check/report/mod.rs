//! Saying what was found.

mod boards;
pub mod explain;
pub mod json;
pub mod text;
