//! Ctrl-C, Ctrl-Break and the closing of the window.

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

/// Runs on a thread of its own.
extern "system" fn note(signal: Signal) -> Success {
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
    succeeded(SetConsoleCtrlHandler(note, is_catching.into()))
}

pub fn last_signal() -> Option<Signal> {
    Some(LAST_SIGNAL.load(Ordering::Relaxed)).filter(|&signal| signal != NONE)
}

/// Holds back a request to end until `work` has cleaned up. It should watch `is_interrupted`.
pub fn interruptibly<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    set_catching(true)?;
    let result = work();
    set_catching(false)?;
    if let Some(signal) = last_signal() {
        give_in_to(signal);
    }
    Ok(result)
}

pub fn is_interrupted() -> bool {
    last_signal().is_some()
}

pub fn give_in_to(_: Signal) {
    process::exit(ENDED_BY_CTRL_C as i32)
}
