//! Compiles a student's program, and runs it within limits on time and output.
//!
//! Start with `Program::run` in `program.rs`. `compiler.rs` makes two builds: a plain one, and a
//! "watched" one with sanitizers and `watch.h`. That header makes the program say which of its lines
//! is running, which `marks.rs` reads. `memory.rs` reads the sanitizers' reports.

pub mod compiler;
pub mod marks;
pub mod memory;
pub mod program;
pub mod scratch;
