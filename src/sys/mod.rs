//! The system calls that the standard library lacks: raw terminals, signals, and running a program
//! so that it can be stopped along with its children. All of the program's `unsafe` code is here.
//!
//! The list of `pub use system::` below is implemented three times: in `unix/` for Linux and macOS,
//! in `windows/`, and in `system.rs`, which is the fallback for any other system. Start with
//! `types.rs`, then `unix/mod.rs`.

#![allow(unsafe_code)]

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

// Where neither `path` applies, Rust reads `system.rs`.
// On some other processors, such as PowerPC, Linux numbers its signals and requests differently.
#[cfg_attr(windows, path = "windows/mod.rs")]
#[cfg_attr(
    any(
        target_os = "macos",
        all(
            target_os = "linux",
            any(
                target_arch = "x86",
                all(target_arch = "x86_64", target_pointer_width = "64"),
                target_arch = "arm",
                target_arch = "aarch64",
                target_arch = "riscv64",
            )
        )
    ),
    path = "unix/mod.rs"
)]
mod system;

#[allow(dead_code, reason = "Linux makes its files in memory")]
mod temporary;

#[allow(dead_code, reason = "a system that we do not know reports nothing")]
mod types;

pub use system::{
    Confinement, HOW_TO_GET_A_COMPILER, IS_KNOWN, Keyboard, Process, TerminalMode, crash_name,
    create_private_folder, interruptibly, is_interrupted, program_file, reraise,
    survive_large_files, suspend_job, unnamed_file, window_size, with_large_files,
    with_small_files,
};
pub use types::{Activity, Exit, Interruption, Settings, Signal};

/// Whether every terminal has true colour and UTF-8, whatever the environment says.
pub const CONSOLE_IS_MODERN: bool = cfg!(windows);
pub const HAS_PSEUDO_TERMINALS: bool = cfg!(unix);
pub const SHELL_IS_POWERSHELL: bool = cfg!(windows);
/// The environment variable that names the folder for temporary files.
pub const TMPDIR: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };
/// The C compilers to look for, best first. On Windows, clang is usually set up for Microsoft's
/// linker, which has no `-lm`.
pub const USUAL_COMPILERS: [&str; 3] =
    if cfg!(windows) { ["cc", "gcc", "clang"] } else { ["cc", "clang", "gcc"] };

/// The file that a shell would run for this name.
pub fn on_path(name: &OsStr) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).find_map(|folder| program_file(&folder.join(name)))
}

/// Finds the program as a shell would. On Windows, `Command::new` alone would look only for an `.exe`.
pub fn command(program: &OsStr) -> Command {
    let path = Path::new(program);
    let file = if path.components().count() == 1 { on_path(program) } else { program_file(path) };
    Command::new(file.as_deref().unwrap_or(path))
}

/// Where programs keep a user's data, by the system's convention.
pub fn data_folder() -> Option<PathBuf> {
    let folder = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    match env::consts::OS {
        "windows" => folder("APPDATA"),
        "macos" => Some(folder("HOME")?.join("Library/Application Support")),
        _ => folder("XDG_DATA_HOME").or_else(|| Some(folder("HOME")?.join(".local/share"))),
    }
}
