//! Catches signals. The handler writes each signal's number to a socket as one byte, and ordinary
//! code reads it from there later. This is known as the self-pipe trick.

use std::ffi::{c_int, c_void};
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, IntoRawFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicI32, Ordering};

use super::c::LINUX;
use crate::sys::types::Signal;

const HANG_UP: Signal = 1;
const INTERRUPT: Signal = 2;
const QUIT: Signal = 3;
pub const KILL: Signal = 9;
const TERMINATE: Signal = 15;
const FILE_TOO_LARGE: Signal = 25;
/// The signals that ask a program to end.
pub const ENDING: [Signal; 4] = [HANG_UP, INTERRUPT, QUIT, TERMINATE];
pub const SUSPEND: Signal = if LINUX { 20 } else { 18 };
pub const CONTINUE: Signal = if LINUX { 18 } else { 19 };
pub const RESIZED: Signal = 28;

/// C's `SIG_DFL` and `SIG_IGN`. Any other handler is the address of a function.
const DEFAULT: usize = 0;
const IGNORE: usize = 1;

unsafe extern "C" {
    pub safe fn kill(process: c_int, signal: Signal) -> c_int;
    pub safe fn raise(signal: Signal) -> c_int;
    fn signal(signal: Signal, handler: usize) -> usize;
    fn write(file: c_int, bytes: *const c_void, count: usize) -> isize;
    #[cfg_attr(target_os = "linux", link_name = "__errno_location")]
    #[cfg_attr(target_os = "macos", link_name = "__error")]
    safe fn errno_address() -> *mut c_int;
}

/// The file descriptor that the handler writes to.
static SIGNAL_SINK: AtomicI32 = AtomicI32::new(-1);
/// The last signal that was caught, or 0.
static LAST_SIGNAL: AtomicI32 = AtomicI32::new(0);

/// Almost nothing is safe in a handler, so this only passes the signal on as a byte.
extern "C" fn pass_on(number: Signal) {
    LAST_SIGNAL.store(number, Ordering::Relaxed);
    let byte = [number as u8];
    // SAFETY: `write` is allowed in a handler, and reads the one byte that it is given. `errno` is
    // this thread's own, and the code that we interrupted may be about to read it.
    unsafe {
        let errno = *errno_address();
        write(SIGNAL_SINK.load(Ordering::Relaxed), byte.as_ptr().cast(), 1);
        *errno_address() = errno;
    }
}

fn catch(number: Signal) {
    set_handler(number, pass_on as extern "C" fn(Signal) as usize);
}

/// Returns the previous handler.
fn set_handler(number: Signal, handler: usize) -> usize {
    // SAFETY: the handler is `DEFAULT`, `IGNORE` or `pass_on`, which is safe at any moment.
    unsafe { signal(number, handler) }
}

/// A write past the limit on a file's size then fails, instead of killing us.
pub fn survive_large_files() {
    set_handler(FILE_TOO_LARGE, IGNORE);
}

/// Runs `work`, and delays any signal that asks us to end until it has returned and cleaned up.
/// `work` should check `is_interrupted` often, and return early.
pub fn interruptibly<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    // `nohup` starts us with hang-ups ignored, and they must stay ignored.
    let is_under_nohup = set_handler(HANG_UP, IGNORE) == IGNORE;
    let mut to_catch = ENDING.to_vec();
    if is_under_nohup {
        to_catch.retain(|&signal| signal != HANG_UP);
    }
    let signals = Signals::catch(&to_catch)?;
    let result = work();
    if let Some(signal) = signals.take() {
        reraise(signal);
    }
    Ok(result)
}

pub fn is_interrupted() -> bool {
    LAST_SIGNAL.load(Ordering::Relaxed) != 0
}

/// Caught signals, as a stream that can be waited for along with other files.
pub struct Signals {
    source: UnixStream,
    caught: Vec<Signal>,
}

impl Signals {
    pub fn catch(numbers: &[Signal]) -> io::Result<Signals> {
        let (source, sink) = UnixStream::pair()?;
        source.set_nonblocking(true)?;
        sink.set_nonblocking(true)?;
        SIGNAL_SINK.store(sink.into_raw_fd(), Ordering::Relaxed);
        for &number in numbers {
            catch(number);
        }
        Ok(Signals { source, caught: numbers.to_vec() })
    }

    /// It can be read whenever a signal is waiting.
    pub fn file(&self) -> BorrowedFd<'_> {
        self.source.as_fd()
    }

    /// The next signal that was caught, if any. It does not wait.
    pub fn take(&self) -> Option<Signal> {
        let mut byte = [0];
        (&self.source).read_exact(&mut byte).ok()?;
        Some(byte[0].into())
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        for &number in &self.caught {
            set_handler(number, DEFAULT);
        }
    }
}

/// Lets a caught signal do what it would have done, which is to end or suspend us, so that our
/// parent sees the real cause. After a suspension, the signal is caught again.
pub fn reraise(number: Signal) {
    set_handler(number, DEFAULT);
    raise(number);
    catch(number);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_handler_keeps_errno() {
        std::fs::File::open("").unwrap_err();
        // With no sink, its write fails for another reason. Signal 0 interrupts no other test.
        pass_on(0);
        assert_eq!(io::Error::last_os_error().kind(), io::ErrorKind::NotFound);
    }
}
