//! The system calls that the standard library lacks, for Linux and macOS. All `unsafe` is here.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_short, c_void};
use std::io::{self, ErrorKind, Read};
use std::os::fd::{AsRawFd, IntoRawFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

const LINUX: bool = cfg!(target_os = "linux");

pub type Signal = c_int;
const HANG_UP: Signal = 1;
const INTERRUPT: Signal = 2;
const QUIT: Signal = 3;
const KILL: Signal = 9;
const TERMINATE: Signal = 15;
/// The signals that ask a program to end.
pub const ENDING: [Signal; 4] = [HANG_UP, INTERRUPT, QUIT, TERMINATE];
pub const BUS_ERROR: Signal = if LINUX { 7 } else { 10 };

#[cfg(target_os = "linux")]
type WatchCount = std::ffi::c_ulong;
#[cfg(target_os = "macos")]
type WatchCount = std::ffi::c_uint;

/// `None` is the default action.
type Handler = Option<extern "C" fn(Signal)>;

unsafe extern "C" {
    safe fn kill(process: c_int, signal: Signal) -> c_int;
    safe fn raise(signal: Signal) -> c_int;
    fn signal(signal: Signal, handler: Handler) -> usize;
    fn poll(watches: *mut Watch, count: WatchCount, milliseconds: c_int) -> c_int;
    fn write(file: c_int, bytes: *const c_void, count: usize) -> isize;
}

/// Ends a process group that we started, which is named by its leader.
pub fn kill_group(leader: u32) {
    if let Ok(leader @ 2..) = c_int::try_from(leader) {
        kill(-leader, KILL);
    }
}

/// C's `struct pollfd`.
#[repr(C)]
pub struct Watch {
    file: c_int,
    wanted: c_short,
    happened: c_short,
}

impl Watch {
    /// `None` is never ready.
    pub fn reading(file: Option<&impl AsRawFd>) -> Watch {
        Watch { file: file.map_or(-1, AsRawFd::as_raw_fd), wanted: 1, happened: 0 }
    }

    pub fn writing(file: Option<&impl AsRawFd>) -> Watch {
        Watch { wanted: 4, ..Watch::reading(file) }
    }
}

/// Waits until a file is ready or closed, and says which are. No time limit is for ever.
pub fn wait_for<const N: usize>(
    mut watches: [Watch; N],
    limit: Option<Duration>,
) -> io::Result<[bool; N]> {
    let count: WatchCount = N.try_into().map_err(io::Error::other)?;
    let milliseconds: c_int = match limit {
        Some(limit) => limit.as_millis().try_into().unwrap_or(c_int::MAX),
        None => -1,
    };
    // SAFETY: `watches` holds `count` structs of the layout that `poll` expects.
    while unsafe { poll(watches.as_mut_ptr(), count, milliseconds) } < 0 {
        let error: io::Error = io::Error::last_os_error();
        if error.kind() != ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(watches.map(|watch: Watch| -> bool { watch.happened != 0 }))
}

static SIGNAL_SINK: AtomicI32 = AtomicI32::new(-1);

/// Almost nothing is safe in a handler, so this only passes the signal on as a byte.
extern "C" fn pass_on(number: Signal) {
    let byte: [u8; 1] = [number.to_le_bytes()[0]];
    // SAFETY: `write` is allowed in a handler, and reads the one byte that it is given.
    unsafe { write(SIGNAL_SINK.load(Ordering::Relaxed), byte.as_ptr().cast(), 1) };
}

fn set_handler(number: Signal, handler: Handler) {
    // SAFETY: the handler is the default or `pass_on`, which is safe at any moment.
    unsafe { signal(number, handler) };
}

/// Caught signals, as a stream that can be waited for along with other files.
pub struct Signals(UnixStream);

impl Signals {
    pub fn catch(numbers: &[Signal]) -> io::Result<Signals> {
        let (source, sink): (UnixStream, UnixStream) = UnixStream::pair()?;
        source.set_nonblocking(true)?;
        sink.set_nonblocking(true)?;
        SIGNAL_SINK.store(sink.into_raw_fd(), Ordering::Relaxed);
        for &number in numbers {
            set_handler(number, Some(pass_on));
        }
        Ok(Signals(source))
    }

    pub fn watch(&self) -> Watch {
        Watch::reading(Some(&self.0))
    }

    pub fn take(&self) -> Option<Signal> {
        let mut byte: [u8; 1] = [0];
        (&self.0).read_exact(&mut byte).ok()?;
        Some(byte[0].into())
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        for number in ENDING {
            set_handler(number, None);
        }
    }
}

/// Lets a caught signal do what it would have done, so that our parent learns of it.
pub fn give_in_to(number: Signal) {
    set_handler(number, None);
    raise(number);
    set_handler(number, Some(pass_on));
}
