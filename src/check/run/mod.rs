//! Running someone else's program.

pub mod parallel;
pub mod program;
