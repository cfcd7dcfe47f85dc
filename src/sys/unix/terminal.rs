//! The terminal's mode, size and keys, and the shell's job control.

use std::ffi::{c_int, c_ulong};
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::AsFd;
use std::time::Duration;

use super::c::{LINUX, succeeded};
use super::signals::{CONTINUE, ENDING, RESIZED, SUSPEND, Signals, give_in_to, kill, raise};
use super::wait::{Watch, wait_for};
use crate::sys::types::Interruption;

const STDIN: c_int = 0;
const STDOUT: c_int = 1;
const GET_WINDOW_SIZE: c_ulong = if LINUX { 0x5413 } else { 0x4008_7468 };

unsafe extern "C" {
    safe fn getpgrp() -> c_int;
    safe fn tcgetpgrp(file: c_int) -> c_int;
    fn tcgetattr(file: c_int, mode: *mut TerminalMode) -> c_int;
    fn tcsetattr(file: c_int, when: c_int, mode: *const TerminalMode) -> c_int;
    fn cfmakeraw(mode: *mut TerminalMode);
    fn ioctl(file: c_int, request: c_ulong, ...) -> c_int;
}

pub struct Keyboard {
    /// A file, because the standard stream would buffer keys.
    input: File,
    signals: Signals,
}

impl Keyboard {
    pub fn open() -> io::Result<Keyboard> {
        // A job that starts in the background stops here, while signals can still end it.
        TerminalMode::current()?.apply()?;
        Ok(Keyboard {
            input: io::stdin().as_fd().try_clone_to_owned()?.into(),
            signals: Signals::catch(&[&ENDING[..], &[RESIZED, SUSPEND, CONTINUE]].concat())?,
        })
    }

    /// What is typed next: nothing if there is an interruption first, and `None` after `limit`.
    pub fn read(&mut self, limit: Option<Duration>) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = [0; 1024];
        match wait_for([self.signals.watch(), Watch::reading(Some(&self.input))], limit)? {
            [true, _] => Ok(Some(Vec::new())),
            [false, true] => match self.input.read(&mut bytes)? {
                0 => Err(ErrorKind::UnexpectedEof.into()),
                count => Ok(Some(bytes[..count].to_vec())),
            },
            [false, false] => Ok(None),
        }
    }

    /// After a stop, this returns only in the foreground, and only once no signal is waiting:
    /// `kill` must be able to end a stopped game.
    pub fn interruption(&mut self, before_stop: fn()) -> io::Result<Option<Interruption>> {
        let mut next = self.signals.take();
        if next.is_none() {
            return Ok(None);
        }
        loop {
            match next {
                Some(RESIZED | CONTINUE) => {}
                Some(SUSPEND) => {
                    before_stop();
                    give_in_to(SUSPEND);
                }
                Some(signal) => return Ok(Some(Interruption::Ended(signal))),
                None if is_in_background() => {
                    give_in_to(SUSPEND);
                    // A job that has lost its shell cannot stop, and must not spin.
                    wait_for([self.signals.watch()], Some(Duration::from_secs(1)))?;
                }
                None => return Ok(Some(Interruption::Disturbed)),
            }
            next = self.signals.take();
        }
    }
}

/// What Ctrl-Z does outside raw mode: it reaches the whole job, such as a script that started us.
pub fn suspend_job() {
    if tcgetpgrp(STDIN) == getpgrp() {
        kill(0, SUSPEND)
    } else {
        raise(SUSPEND)
    };
}

fn is_in_background() -> bool {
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

    pub(super) fn of(file: c_int) -> io::Result<TerminalMode> {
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

    pub(super) fn apply_to(&self, file: c_int) -> io::Result<()> {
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
