//! Waits for several files at once. It uses `select`, as the `poll` of macOS refuses terminals.

use std::ffi::{c_int, c_long, c_ulong};
use std::io::{self, ErrorKind};
use std::os::fd::AsRawFd;
use std::ptr::null_mut;
use std::time::Duration;

use super::c::succeeded;

/// C's `fd_set` is an array of these, with a bit for each file.
type Word = c_ulong;
const WORD_BITS: usize = Word::BITS as usize;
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

#[derive(Clone, Copy)]
pub struct Watch {
    file: Option<usize>,
    is_writing: bool,
}

impl Watch {
    /// `None` is never ready.
    pub fn reading(file: Option<&impl AsRawFd>) -> Watch {
        Watch { file: file.map(|file| file.as_raw_fd() as usize), is_writing: false }
    }

    pub fn writing(file: Option<&impl AsRawFd>) -> Watch {
        Watch { is_writing: true, ..Watch::reading(file) }
    }

    /// Its set, its word in that, and its bit in the word.
    fn place(self) -> Option<(usize, usize, Word)> {
        let file = self.file?;
        Some((self.is_writing.into(), file / WORD_BITS, 1 << (file % WORD_BITS)))
    }
}

/// Waits until a file is ready or closed, and says which are. No time limit is for ever.
pub fn wait_for<const N: usize>(
    watches: [Watch; N],
    limit: Option<Duration>,
) -> io::Result<[bool; N]> {
    loop {
        match select_once(watches, limit) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

fn select_once<const N: usize>(
    watches: [Watch; N],
    limit: Option<Duration>,
) -> io::Result<[bool; N]> {
    let count = watches.iter().filter_map(|watch| watch.file).max().map_or(0, |last| last + 1);
    let mut sets = [(); 2].map(|()| vec![0; count.max(LEAST_SET_BITS).div_ceil(WORD_BITS)]);
    for (set, word, bit) in watches.into_iter().filter_map(Watch::place) {
        sets[set][word] |= bit;
    }
    let mut limit = limit.map(|limit| Time {
        seconds: limit.as_secs() as c_long,
        microseconds: limit.subsec_micros() as c_long,
    });
    let [reading, writing] = sets.each_mut().map(|set| set.as_mut_ptr());
    // SAFETY: each set has at least `count` bits.
    succeeded(unsafe { select(count as c_int, reading, writing, null_mut(), limit.as_mut()) })?;
    Ok(watches.map(|it| it.place().is_some_and(|(set, word, bit)| sets[set][word] & bit != 0)))
}
