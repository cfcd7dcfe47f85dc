//! Compiles a student's program, and runs it within limits on time, memory and output.
//!
//! Start with `Program::run` in `program.rs`. `builds.rs` makes two builds of a source: a plain
//! one, and a "watched" one with sanitizers. If they go wrong, `machine.rs` finds out what works on
//! this computer. `memory.rs` reads the sanitizers' reports, and `warnings.rs` the compiler's.

pub mod builds;
mod clock;
pub mod compiler;
pub mod copy;
pub mod limits;
pub mod machine;
pub mod memory;
pub mod obstacle;
pub mod place;
pub mod program;
pub mod scratch;
pub mod source;
pub mod warnings;
