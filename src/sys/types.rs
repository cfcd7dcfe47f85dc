//! What every system reports, in the same terms.

/// The system's number for a request to end.
pub type Signal = i32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Status(i32),
    /// With a number for `crash_name`.
    Crash(i32),
}

/// What can happen to a terminal, besides typing.
pub enum Interruption {
    /// It has a new size, or was someone else's for a while.
    Disturbed,
    Ended(Signal),
}
