//! Why a command could not go on.

use std::fmt::{self, Display, Formatter};
use std::io::{self, ErrorKind};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    /// Whoever read our output has gone, as `head` does. That is not a failure.
    ClosedPipe,
    /// One line that names the place and the cause.
    Failed(String),
}

impl Error {
    pub fn at(place: impl Display, cause: impl Display) -> Error {
        Error::Failed(format!("{place}: {cause}"))
    }

    pub fn writing(error: io::Error) -> Error {
        match error.kind() {
            ErrorKind::BrokenPipe => Error::ClosedPipe,
            _ => Error::at("cannot write the output", error),
        }
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Error::ClosedPipe => out.write_str("the output was closed"),
            Error::Failed(message) => out.write_str(message),
        }
    }
}

/// For `map_err`: names the place, such as a file, where an I/O error happened.
pub fn at(place: impl Display) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::at(place, error)
}
