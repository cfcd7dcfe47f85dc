//! What all the calls to C share.

use std::ffi::c_int;
use std::io;

/// True on Linux and false on macOS, which give some constants different values.
pub const LINUX: bool = cfg!(target_os = "linux");

/// A C function reports failure with a negative result, and leaves the cause in `errno`.
pub fn succeeded(result: c_int) -> io::Result<()> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
