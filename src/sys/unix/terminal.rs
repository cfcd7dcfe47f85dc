//! The terminal's mode, size and keys, and the shell's job control.

use std::ffi::{c_int, c_ulong};
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::AsFd;
use std::time::Duration;

use super::c::{LINUX, succeeded};
use super::signals::{CONTINUE, ENDING, RESIZED, SUSPEND, Signals, kill, raise, reraise};
use super::wait::wait_for;
use crate::sys::types::Interruption;

const STDIN: c_int = 0;
const STDOUT: c_int = 1;
/// C's `TIOCGWINSZ`.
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
        // Setting the mode suspends a background job until it is in the foreground. Do that before
        // catching signals, so that `kill` can still end the suspended job.
        TerminalMode::current()?.apply()?;
        Ok(Keyboard {
            input: io::stdin().as_fd().try_clone_to_owned()?.into(),
            signals: Signals::catch(&[&ENDING[..], &[RESIZED, SUSPEND, CONTINUE]].concat())?,
        })
    }

    /// Waits for typed bytes. The result is empty if an interruption comes first, and `None` if
    /// `limit` passes first.
    pub fn read(&mut self, limit: Option<Duration>) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = [0; 1024];
        let files = [Some(self.signals.file()), Some(self.input.as_fd())];
        let [has_signal, has_input] = wait_for(files, limit)?;
        if has_signal {
            return Ok(Some(Vec::new()));
        }
        if !has_input {
            return Ok(None);
        }
        match self.input.read(&mut bytes)? {
            0 => Err(ErrorKind::UnexpectedEof.into()),
            count => Ok(Some(bytes[..count].to_vec())),
        }
    }

    /// Handles the signals that have come, and says what they mean for the game. Ctrl-Z calls
    /// `before_stop` and suspends us. This then returns when we are in the foreground again with
    /// no signal waiting, or as soon as a signal asks us to end, so that `kill` still works.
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
                    reraise(SUSPEND);
                }
                Some(signal) => return Ok(Some(Interruption::Ended(signal))),
                None if is_in_background() => {
                    reraise(SUSPEND);
                    // A job whose shell has gone cannot be suspended, so wait to avoid a busy loop.
                    wait_for([Some(self.signals.file())], Some(Duration::from_secs(1)))?;
                }
                None => return Ok(Some(Interruption::Disturbed)),
            }
            next = self.signals.take();
        }
    }
}

/// Does what Ctrl-Z does outside raw mode: it suspends the whole foreground job, including any
/// script that started us.
pub fn suspend_job() {
    if tcgetpgrp(STDIN) == getpgrp() {
        kill(0, SUSPEND); // 0 means our process group
    } else {
        raise(SUSPEND);
    }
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
        succeeded(unsafe { tcgetattr(file, &mut mode) })?;
        Ok(mode)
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
    let [rows, columns, _, _] = size;
    Some([rows, columns])
}
