//! The types that the code for every system shares.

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
