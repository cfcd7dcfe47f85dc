//! What all the calls to Windows share.

use std::io;
use std::os::windows::io::{AsHandle, BorrowedHandle};
use std::time::Duration;

/// Windows's `BOOL`, which is 0 for a failure.
pub type Success = i32;

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn WaitForSingleObject(object: BorrowedHandle, milliseconds: u32) -> u32;
}

pub fn succeeded(result: Success) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Waits up to `limit` for a console to have input or a process to end, and says whether it did.
pub fn wait_for(object: &impl AsHandle, limit: Duration) -> io::Result<bool> {
    const READY: u32 = 0;
    const TIMED_OUT: u32 = 258;
    match WaitForSingleObject(object.as_handle(), limit.as_millis() as u32) {
        READY => Ok(true),
        TIMED_OUT => Ok(false),
        _ => Err(io::Error::last_os_error()),
    }
}
