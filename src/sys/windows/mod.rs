//! The system calls for Windows 10 and later, declared by hand.
//!
//! `process.rs` runs a student's program inside a job from `job.rs`, and `console.rs` reads the
//! keyboard for the full-screen games. Start with either. `signals.rs` catches Ctrl-C.

mod console;
mod files;
mod job;
mod kernel;
mod process;
mod signals;

pub use console::{Keyboard, TerminalMode, suspend_job, window_size};
pub use files::{
    Confinement, HOW_TO_GET_A_COMPILER, command, create_private_folder, data_folder, on_path,
    program_file, survive_large_files, with_large_files, with_small_files,
};
pub use process::{Process, crash_name};
pub use signals::{interruptibly, is_interrupted, reraise};

pub const IS_KNOWN: bool = true;
/// Whether every terminal has true colour and UTF-8, whatever the environment says.
pub const CONSOLE_IS_MODERN: bool = true;
pub const HAS_PSEUDO_TERMINALS: bool = false;
pub const SHELL_IS_POWERSHELL: bool = true;
/// The environment variable that names the folder for temporary files.
pub const TMPDIR: &str = "TMP";
/// The C compilers to look for, best first. Clang is usually set up for Microsoft's linker, which
/// has no `-lm`.
pub const USUAL_COMPILERS: [&str; 3] = ["cc", "gcc", "clang"];
