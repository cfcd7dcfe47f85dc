//! Arguments, to a command, to an exit status.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod check;
mod cli;
mod console;
mod data_folder;
mod direction;
mod error;
mod guarded_file;
mod level_file;
mod levels;
mod mark;
mod moonlander;
mod names;
mod parallel;
mod play;
mod random;
mod robots;
mod rover;
mod solve;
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
