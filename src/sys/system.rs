//! The fallback for a system other than Linux, macOS and Windows. It only lets the program compile:
//! the commands that need these calls see that `IS_KNOWN` is false, and refuse to start.

#[path = "absent.rs"]
mod absent;

use std::io::{self, ErrorKind::Unsupported};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::types::{Exit, Interruption, Settings, Signal, Usage};
pub use absent::*;

pub const IS_KNOWN: bool = false;
pub const HOW_TO_GET_A_COMPILER: &str = "install one";

/// An enum with no variants has no values, so the methods that take `self` can never be called.
pub enum Impossible {}
pub type Keyboard = Impossible;
pub type Process = Impossible;
pub type TerminalMode = Impossible;

impl Impossible {
    pub fn open() -> io::Result<Keyboard> {
        Err(Unsupported.into())
    }

    pub fn read(&mut self, _: Option<Duration>) -> io::Result<Option<Vec<u8>>> {
        match *self {}
    }

    pub fn interruption(&mut self, _: fn()) -> io::Result<Option<Interruption>> {
        match *self {}
    }

    pub fn start(_: Command, _: Settings) -> io::Result<Process> {
        Err(Unsupported.into())
    }

    pub fn attend(&mut self, _: &mut [Vec<u8>; 2], _: Duration) -> io::Result<Option<Exit>> {
        match *self {}
    }

    pub fn usage(&self) -> Option<Usage> {
        match *self {}
    }

    pub fn current() -> io::Result<TerminalMode> {
        Err(Unsupported.into())
    }

    pub fn raw(&self) -> &TerminalMode {
        match *self {}
    }

    pub fn apply(&self) -> io::Result<()> {
        match *self {}
    }
}

pub fn crash_name(number: i32) -> String {
    number.to_string()
}

pub fn create_private_folder(_: &Path) -> io::Result<()> {
    Err(Unsupported.into())
}

pub fn reraise(_: Signal) {}

pub fn interruptibly<T>(_: impl FnOnce() -> T) -> io::Result<T> {
    Err(Unsupported.into())
}

pub fn is_interrupted() -> bool {
    false
}

pub fn program_file(_: &Path) -> Option<PathBuf> {
    None
}

pub fn window_size() -> Option<[u16; 2]> {
    None
}
