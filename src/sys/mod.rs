//! The system calls that the standard library lacks, for Linux and macOS. All `unsafe` is here.

#![allow(unsafe_code)]

mod files;
mod limits;
mod process;

use std::ffi::{c_int, c_short, c_ulong, c_void};
use std::io::{self, ErrorKind, Read};
use std::os::fd::{AsRawFd, IntoRawFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

pub use files::{
    HOW_TO_GET_A_COMPILER, create_private_folder, data_folder, is_on_path, is_program,
};
pub use limits::with_small_files;
pub use process::{Exit, Process, crash_name};

const LINUX: bool = cfg!(target_os = "linux");

pub type Signal = c_int;
const HANG_UP: Signal = 1;
const INTERRUPT: Signal = 2;
const QUIT: Signal = 3;
const KILL: Signal = 9;
const TERMINATE: Signal = 15;
const FILE_TOO_LARGE: Signal = 25;
/// The signals that ask a program to end.
pub const ENDING: [Signal; 4] = [HANG_UP, INTERRUPT, QUIT, TERMINATE];
pub const SUSPEND: Signal = if LINUX { 20 } else { 18 };
pub const CONTINUE: Signal = if LINUX { 18 } else { 19 };
pub const RESIZED: Signal = 28;

const STDIN: c_int = 0;
const STDOUT: c_int = 1;
const GET_WINDOW_SIZE: c_ulong = if LINUX { 0x5413 } else { 0x4008_7468 };

#[cfg(target_os = "linux")]
type WatchCount = c_ulong;
#[cfg(target_os = "macos")]
type WatchCount = std::ffi::c_uint;

/// C's `SIG_DFL` and `SIG_IGN`. Any other handler is the address of a function.
const DEFAULT: usize = 0;
const IGNORE: usize = 1;

unsafe extern "C" {
    safe fn kill(process: c_int, signal: Signal) -> c_int;
    safe fn raise(signal: Signal) -> c_int;
    fn signal(signal: Signal, handler: usize) -> usize;
    fn poll(watches: *mut Watch, count: WatchCount, milliseconds: c_int) -> c_int;
    fn write(file: c_int, bytes: *const c_void, count: usize) -> isize;
    safe fn getpgrp() -> c_int;
    safe fn tcgetpgrp(file: c_int) -> c_int;
    fn tcgetattr(file: c_int, mode: *mut TerminalMode) -> c_int;
    fn tcsetattr(file: c_int, when: c_int, mode: *const TerminalMode) -> c_int;
    fn cfmakeraw(mode: *mut TerminalMode);
    fn ioctl(file: c_int, request: c_ulong, ...) -> c_int;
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
    let milliseconds = limit.map_or(-1, |limit| limit.as_millis().min(c_int::MAX as u128) as c_int);
    // SAFETY: `watches` holds `N` structs of the layout that `poll` expects.
    while unsafe { poll(watches.as_mut_ptr(), N as WatchCount, milliseconds) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(watches.map(|watch| watch.happened != 0))
}

static SIGNAL_SINK: AtomicI32 = AtomicI32::new(-1);

/// Almost nothing is safe in a handler, so this only passes the signal on as a byte.
extern "C" fn pass_on(number: Signal) {
    LAST_SIGNAL.store(number, Ordering::Relaxed);
    let byte = [number as u8];
    // SAFETY: `write` is allowed in a handler, and reads the one byte that it is given.
    unsafe { write(SIGNAL_SINK.load(Ordering::Relaxed), byte.as_ptr().cast(), 1) };
}

fn catch(number: Signal) {
    set_handler(number, pass_on as extern "C" fn(Signal) as usize);
}

/// Gives the handler that was there.
fn set_handler(number: Signal, handler: usize) -> usize {
    // SAFETY: the handler is `DEFAULT`, `IGNORE` or `pass_on`, which is safe at any moment.
    unsafe { signal(number, handler) }
}

/// A write past the limit on a file's size then fails, instead of killing us.
pub fn survive_large_files() {
    set_handler(FILE_TOO_LARGE, IGNORE);
}

static LAST_SIGNAL: AtomicI32 = AtomicI32::new(0);

/// Holds back the signals that ask us to end until `work` has cleaned up. It should watch
/// `is_interrupted`.
pub fn interruptibly<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    let is_under_nohup = set_handler(HANG_UP, IGNORE) == IGNORE;
    let signals = Signals::catch(&ENDING[usize::from(is_under_nohup)..])?;
    let result = work();
    if let Some(signal) = signals.take() {
        give_in_to(signal);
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

    pub fn watch(&self) -> Watch {
        Watch::reading(Some(&self.source))
    }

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

/// Lets a caught signal do what it would have done, so that our parent learns of it.
pub fn give_in_to(number: Signal) {
    set_handler(number, DEFAULT);
    raise(number);
    catch(number);
}

/// What Ctrl-Z does outside raw mode: it reaches the whole job, such as a script that started us.
pub fn suspend_job() {
    if tcgetpgrp(STDIN) == getpgrp() {
        kill(0, SUSPEND)
    } else {
        raise(SUSPEND)
    };
}

pub fn is_in_background() -> bool {
    let foreground = tcgetpgrp(STDIN);
    foreground > 0 && foreground != getpgrp()
}

/// Room for C's `struct termios`. Its layout differs between systems, and only C looks inside.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TerminalMode([u64; 32]);

impl TerminalMode {
    pub fn current() -> io::Result<TerminalMode> {
        TerminalMode::of(STDIN)
    }

    fn of(file: c_int) -> io::Result<TerminalMode> {
        let mut mode = TerminalMode([0; 32]);
        // SAFETY: `mode` is larger than any `struct termios`, and as strictly aligned.
        succeeded(unsafe { tcgetattr(file, &mut mode) }).and(Ok(mode))
    }

    /// Each key arrives at once, unechoed, and none sends a signal.
    pub fn raw(mut self) -> TerminalMode {
        // SAFETY: `self` was filled in by `tcgetattr`.
        unsafe { cfmakeraw(&mut self) };
        self
    }

    pub fn apply(&self) -> io::Result<()> {
        self.apply_to(STDIN)
    }

    fn apply_to(&self, file: c_int) -> io::Result<()> {
        const AT_ONCE: c_int = 0;
        // SAFETY: `self` was filled in by `tcgetattr`, and is only read.
        succeeded(unsafe { tcsetattr(file, AT_ONCE, self) })
    }
}

/// Rows and columns.
pub fn window_size() -> Option<[u16; 2]> {
    let mut size = [0; 4];
    // SAFETY: this request writes a `struct winsize`, which is four 16-bit numbers.
    succeeded(unsafe { ioctl(STDOUT, GET_WINDOW_SIZE, size.as_mut_ptr()) }).ok()?;
    Some([size[0], size[1]])
}

fn succeeded(result: c_int) -> io::Result<()> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
