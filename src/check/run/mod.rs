//! Compiles a student's program, and runs it within limits on time, memory and output.
//!
//! Start with `Program::run` in `program.rs`. `machine.rs` finds out what works on this computer.
//! `builds.rs` then makes two builds: a plain one, and a "watched" one with sanitizers and
//! `watch.h`. That header makes the program say which of its lines is running, which `tags.rs`
//! reads. `memory.rs` reads the sanitizers' reports, and `warnings.rs` the compiler's.

pub mod access;
pub mod builds;
mod clock;
pub mod compiler;
pub mod flags;
pub mod machine;
pub mod memory;
pub mod place;
pub mod program;
pub mod scratch;
pub mod source;
pub mod tags;
pub mod warm_up;
pub mod warnings;
