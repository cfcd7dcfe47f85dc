//! Stands in for the commands that need the system calls of Linux or macOS.

use std::process::ExitCode;

use super::{ANY_NUMBER, Args, Subcommand};
use crate::error::{Error, Result};

pub const CHECK: Subcommand = Subcommand {
    words: &["check"],
    operands: "",
    most_operands: usize::MAX,
    about: "Needs Linux or macOS",
    flags: &[],
    example: "wsl moonlander --help",
    run,
};
pub const CASES: Subcommand = Subcommand { words: &["cases"], ..CHECK };
pub const MARK: Subcommand = Subcommand { words: &["mark"], most_operands: ANY_NUMBER, ..CHECK };
pub const PLAY: Subcommand = Subcommand { words: &["play"], ..CHECK };

fn run(_: &Args) -> Result<ExitCode> {
    Err(Error::Failed("this command needs Linux or macOS; on Windows, run it in WSL".to_owned()))
}
