//! What all the calls to C share.

use std::ffi::c_int;
use std::io;

/// Or else macOS.
pub const LINUX: bool = cfg!(target_os = "linux");

pub fn succeeded(result: c_int) -> io::Result<()> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
