//! The system calls for Windows 10 and later, declared by hand.
//!
//! `process.rs` runs a student's program inside a job from `job.rs`, and `console.rs` reads the
//! keyboard for the full-screen games. Start with either. `signals.rs` catches Ctrl-C.

#[path = "../absent.rs"]
mod absent;
mod console;
mod files;
mod job;
mod kernel;
mod process;
mod signals;

pub use absent::*;
pub use console::{Keyboard, TerminalMode, window_size};
pub use files::{HOW_TO_GET_A_COMPILER, create_private_folder, program_file};
pub use process::{Process, crash_name};
pub use signals::{interruptibly, is_interrupted, reraise};

pub const IS_KNOWN: bool = true;
