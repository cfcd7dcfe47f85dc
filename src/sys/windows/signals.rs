//! Catches Ctrl-C, Ctrl-Break and the closing of the window.

use std::sync::atomic::{AtomicI32, Ordering};
use std::{io, process, thread};

use super::kernel::{Success, succeeded};
use crate::sys::types::Signal;

const NONE: Signal = -1;
const CTRL_BREAK: Signal = 1;
/// The status with which Ctrl-C ends a program.
const ENDED_BY_CTRL_C: u32 = 0xC000_013A;

static LAST_SIGNAL: AtomicI32 = AtomicI32::new(NONE);

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn SetConsoleCtrlHandler(
        handler: extern "system" fn(Signal) -> Success,
        add: i32,
    ) -> Success;
}

/// Windows calls this on a thread of its own. Returning 1 says that the signal is handled.
extern "system" fn record_signal(signal: Signal) -> Success {
    LAST_SIGNAL.store(signal, Ordering::Relaxed);
    if signal > CTRL_BREAK {
        // The window is closing, and to return would end us before we had cleaned up.
        loop {
            thread::park();
        }
    }
    1
}

pub fn set_catching(is_catching: bool) -> io::Result<()> {
    succeeded(SetConsoleCtrlHandler(record_signal, is_catching.into()))
}

pub fn last_signal() -> Option<Signal> {
    Some(LAST_SIGNAL.load(Ordering::Relaxed)).filter(|&signal| signal != NONE)
}

/// Runs `work`, and delays any request to end until it has returned and cleaned up. `work` should
/// check `is_interrupted` often, and return early.
pub fn interruptibly<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    set_catching(true)?;
    let result = work();
    set_catching(false)?;
    if let Some(signal) = last_signal() {
        reraise(signal);
    }
    Ok(result)
}

pub fn is_interrupted() -> bool {
    last_signal().is_some()
}

/// Ends the program as Ctrl-C would have, had we not caught it.
pub fn reraise(_: Signal) {
    process::exit(ENDED_BY_CTRL_C as i32)
}
