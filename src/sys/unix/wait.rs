//! Waits for several files at once. It uses `select`, as the `poll` of macOS refuses terminals.

use std::ffi::{c_int, c_long, c_ulong};
use std::io::{self, ErrorKind};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::ptr::null_mut;
use std::time::Duration;

use super::c::succeeded;

/// C's `fd_set` is an array of these, with a bit for each file.
type Word = c_ulong;
const WORD_BITS: usize = Word::BITS as usize;
/// C's `FD_SETSIZE`.
const LEAST_SET_BITS: usize = 1024;

/// C's `struct timeval`.
#[repr(C)]
struct Time {
    seconds: c_long,
    microseconds: c_long,
}

unsafe extern "C" {
    fn select(
        count: c_int,
        reading: *mut Word,
        writing: *mut Word,
        failing: *mut Word,
        limit: Option<&mut Time>,
    ) -> c_int;
}

/// Waits until a file can be read or is closed, and says which files are ready in that way. A `None`
/// is never ready. With no `limit`, it may wait for ever.
pub fn wait_for<const N: usize>(
    files: [Option<BorrowedFd>; N],
    limit: Option<Duration>,
) -> io::Result<[bool; N]> {
    let files = files.map(|file| file.map(|file| file.as_raw_fd() as usize));
    let count = files.iter().flatten().max().map_or(0, |last| last + 1);
    let bit = |file: usize| 1 << (file % WORD_BITS);
    loop {
        let mut set: Vec<Word> = vec![0; count.max(LEAST_SET_BITS).div_ceil(WORD_BITS)];
        for &file in files.iter().flatten() {
            set[file / WORD_BITS] |= bit(file);
        }
        let mut limit = limit.map(|limit| Time {
            seconds: limit.as_secs() as c_long,
            microseconds: limit.subsec_micros() as c_long,
        });
        // SAFETY: the set has at least `count` bits.
        let result = succeeded(unsafe {
            select(count as c_int, set.as_mut_ptr(), null_mut(), null_mut(), limit.as_mut())
        });
        // `select` leaves only the ready files in the set.
        let is_ready = |file: usize| set[file / WORD_BITS] & bit(file) != 0;
        if !result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {
            return result.map(|()| files.map(|file| file.is_some_and(is_ready)));
        }
    }
}
