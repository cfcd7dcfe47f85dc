//! Arguments, to a command, to an exit status.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

#[cfg(any(target_os = "linux", target_os = "macos"))]
mod check;
mod cli;
mod console;
mod direction;
mod error;
mod levels;
mod moonlander;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod parallel;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod play;
mod random;
mod robots;
mod rover;
mod solve;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod sys;
mod text;

use std::env;
use std::process::ExitCode;

use error::Error;

fn main() -> ExitCode {
    match cli::run(env::args_os().skip(1).collect()) {
        Ok(status) => status,
        Err(Error::ClosedPipe) => ExitCode::SUCCESS,
        Err(error) => {
            console::warn(&error);
            ExitCode::from(2)
        }
    }
}
