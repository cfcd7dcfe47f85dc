//! The types that the code for every system shares.

use std::fs::File;
use std::time::Duration;

use super::Confinement;

/// How a program is to be started. A system ignores a setting that it has no means for.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub stdin: &'a File,
    /// Whether its stdout is a pseudo-terminal, to which C writes each line at once.
    pub on_terminal: bool,
    pub stack_bytes: u32,
    /// Limits the files that it may use, keeps it off the network, and hides our environment.
    /// A system that has no means for this cannot make a `Confinement`.
    pub confinement: Option<&'a Confinement>,
    /// A confined compiler may do a little more than a student's program.
    pub is_compiler: bool,
}

/// What a running program is using.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub memory_bytes: u64,
    /// `None` if the system does not say.
    pub activity: Option<Activity>,
}

#[derive(Clone, Copy, Default)]
pub struct Activity {
    pub cpu_time: Duration,
    /// It is running or waiting for a core, and so is not asleep.
    pub is_runnable: bool,
}

/// The system's number for a request to end.
pub type Signal = i32;

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Status(i32),
    /// A signal or an exception code, which `crash_name` puts into words.
    Crash(i32),
}

/// What can happen to a terminal, besides typing.
pub enum Interruption {
    /// The screen must be redrawn: it was resized, or we were suspended and have resumed.
    Disturbed,
    /// We were asked to end.
    Ended(Signal),
}
