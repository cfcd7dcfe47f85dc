//! The system calls for Linux and macOS, declared by hand from the C library.
//!
//! `process.rs` runs a student's program, and `terminal.rs` reads the keyboard for the full-screen
//! games. Start with either. Both rely on `signals.rs`, and on `wait.rs` to wait for several files.

mod c;
#[cfg_attr(target_os = "linux", path = "landlock.rs")]
#[cfg_attr(target_os = "macos", path = "sandbox_exec.rs")]
mod confinement;
mod files;
mod limits;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod platform;
mod process;
#[cfg(target_os = "linux")]
mod refused_calls;
#[cfg(target_os = "linux")]
mod seccomp;
mod signals;
mod terminal;
mod wait;

pub use confinement::Confinement;
pub use files::{HOW_TO_GET_A_COMPILER, create_private_folder, program_file};
pub use limits::{with_large_files, with_small_files};
pub use platform::unnamed_file;
pub use process::{Process, crash_name};
pub use signals::{interruptibly, is_interrupted, reraise, survive_large_files};
pub use terminal::{Keyboard, TerminalMode, suspend_job, window_size};

pub const IS_KNOWN: bool = true;
