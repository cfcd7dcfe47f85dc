//! A program in a real pseudo-terminal.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_ulong};
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const LINUX: bool = cfg!(target_os = "linux");
const NOT_CONTROLLING: c_int = if LINUX { 0x100 } else { 0x20000 };
const MAKE_CONTROLLING: c_ulong = if LINUX { 0x540E } else { 0x2000_7461 };
const SET_WINDOW_SIZE: c_ulong = if LINUX { 0x5414 } else { 0x8008_7467 };
/// Only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(60);

type Mode = [u64; 32];

#[repr(C)]
struct PollFd {
    file: c_int,
    events: i16,
    returned_events: i16,
}

#[allow(clashing_extern_declarations, reason = "independent of the code under test")]
unsafe extern "C" {
    safe fn grantpt(file: c_int) -> c_int;
    safe fn unlockpt(file: c_int) -> c_int;
    safe fn setsid() -> c_int;
    safe fn tcgetattr(file: c_int, mode: &mut Mode) -> c_int;
    fn ptsname(file: c_int) -> *const c_char;
    fn poll(watch: &mut PollFd, count: c_ulong, milliseconds: c_int) -> c_int;
    fn ioctl(file: c_int, request: c_ulong, ...) -> c_int;
}

pub struct Pty {
    pub child: Child,
    pub output: Vec<u8>,
    master: Option<File>,
    slave: File,
    first_mode: Mode,
}

fn open(path: &str) -> File {
    File::options().read(true).write(true).custom_flags(NOT_CONTROLLING).open(path).unwrap()
}

fn mode(terminal: &File) -> Mode {
    let mut mode = [0; 32];
    assert_eq!(tcgetattr(terminal.as_raw_fd(), &mut mode), 0);
    mode
}

fn resize(terminal: &File, columns: u16, rows: u16) {
    let size = [rows, columns, 0, 0];
    // SAFETY: the request reads a `struct winsize`, which is four 16-bit numbers.
    let result = unsafe { ioctl(terminal.as_raw_fd(), SET_WINDOW_SIZE, size.as_ptr()) };
    assert_eq!(result, 0);
}

impl Pty {
    pub fn start(mut command: Command, columns: u16, rows: u16) -> Pty {
        static PTSNAME_LOCK: Mutex<()> = Mutex::new(());
        let master = open("/dev/ptmx");
        assert_eq!((grantpt(master.as_raw_fd()), unlockpt(master.as_raw_fd())), (0, 0));
        let lock = PTSNAME_LOCK.lock();
        // SAFETY: the name is in a static buffer, which the lock keeps to this thread.
        let slave = open(unsafe { CStr::from_ptr(ptsname(master.as_raw_fd())) }.to_str().unwrap());
        drop(lock);
        resize(&slave, columns, rows);
        let first_mode = mode(&slave);
        let stream = || slave.try_clone().unwrap();
        command.stdin(stream()).stdout(stream()).stderr(stream()).env("TERM", "xterm-256color");
        // SAFETY: both calls are allowed between fork and exec, and neither touches memory.
        unsafe {
            command.pre_exec(|| {
                setsid();
                ioctl(0, MAKE_CONTROLLING, 0);
                Ok(())
            })
        };
        Pty {
            child: command.spawn().unwrap(),
            output: Vec::new(),
            master: Some(master),
            slave,
            first_mode,
        }
    }

    pub fn send(&mut self, keys: &str) {
        self.master.as_ref().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&self, columns: u16, rows: u16) {
        resize(&self.slave, columns, rows);
    }

    pub fn hang_up(&mut self) {
        self.master = None;
    }

    pub fn is_in_first_mode(&self) -> bool {
        mode(&self.slave) == self.first_mode
    }

    /// Says whether anything came in time.
    fn read_some(&mut self, milliseconds: c_int) -> bool {
        const POLLIN: i16 = 1;
        let file = self.master.as_ref().map_or(-1, File::as_raw_fd);
        let mut watch = PollFd { file, events: POLLIN, returned_events: 0 };
        // SAFETY: `watch` is one `struct pollfd`.
        if unsafe { poll(&mut watch, 1, milliseconds) } <= 0 {
            return false;
        }
        let mut bytes = [0; 16384];
        let count = self.master.as_ref().unwrap().read(&mut bytes).unwrap_or(0);
        self.output.extend(&bytes[..count]);
        count > 0
    }

    #[track_caller]
    pub fn read_until(&mut self, mut is_done: impl FnMut(&mut Pty) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "still waiting, with this shown:\n{}",
                self.screen()
            );
            self.read_some(2);
        }
    }

    pub fn finish(&mut self) -> ExitStatus {
        self.read_until(|pty| pty.child.try_wait().unwrap().is_some());
        while self.read_some(0) {}
        self.child.wait().unwrap()
    }

    /// What the output has drawn. The program moves the cursor in one way only.
    pub fn screen(&self) -> String {
        let mut rows = vec![vec![' '; 200]; 60];
        let (mut row, mut column) = (0, 0);
        for sequence in String::from_utf8_lossy(&self.output).split('\x1b').skip(1) {
            let Some(end) = sequence.find(|character: char| character.is_ascii_alphabetic()) else {
                break;
            };
            if let Some((y, x)) =
                sequence[1..=end].strip_suffix('H').and_then(|place| place.split_once(';'))
            {
                (row, column) = (y.parse::<usize>().unwrap() - 1, x.parse::<usize>().unwrap() - 1);
            }
            for character in sequence[end + 1..].chars() {
                rows[row][column.min(199)] = character;
                column += 1;
            }
        }
        rows.iter().map(|row| row.iter().collect::<String>().trim_end().to_owned() + "\n").collect()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
