//! What can keep a program from being built or checked.

use crate::error::Error;

pub type Attempt<T> = Result<T, Obstacle>;

pub enum Obstacle {
    /// Holds the compiler's message, with its control characters escaped.
    DoesNotCompile(String),
    Failed(Error),
    /// The machine has stopped working since it was proved, so no other program can be checked.
    MachineFailed(Error),
}

impl From<Error> for Obstacle {
    fn from(error: Error) -> Obstacle {
        Obstacle::Failed(error)
    }
}
