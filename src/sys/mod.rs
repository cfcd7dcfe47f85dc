//! The system calls that the standard library lacks: raw terminals, signals, and running a program
//! so that it can be stopped along with its children. All of the program's `unsafe` code is here.
//!
//! The `pub use` list below is the whole interface. It is implemented three times: in `unix/` for
//! Linux and macOS, in `windows/`, and in `fallback.rs` for any other system. Start with
//! `types.rs`, then `unix/mod.rs`.

#![allow(unsafe_code)]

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
#[cfg_attr(
    not(any(
        windows,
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
    )),
    path = "fallback.rs"
)]
mod system;

#[cfg(any(windows, target_os = "macos"))]
mod temporary;

#[allow(dead_code, reason = "a system that we do not know reports nothing")]
mod types;

pub use system::{
    CONSOLE_IS_MODERN, Confinement, HAS_PSEUDO_TERMINALS, HOW_TO_GET_A_COMPILER, IS_KNOWN,
    Keyboard, Process, SHELL_IS_POWERSHELL, TMPDIR, TerminalMode, USUAL_COMPILERS, command,
    crash_name, create_private_folder, data_folder, interruptibly, is_interrupted, on_path,
    program_file, reraise, survive_large_files, suspend_job, window_size, with_large_files,
    with_small_files,
};
pub use types::{Activity, Exit, Interruption, Settings, Signal};
