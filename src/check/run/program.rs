//! Runs someone else's program in bounded time and memory.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::marks::Marks;
use super::memory::{self, MemoryError};
use crate::error::{Error, Result, at};
use crate::sys::{self, Exit, Process};

/// How far past twice the right length stdout may go before it counts as endless.
const SPARE_STDOUT_BYTES: usize = 64 * 1024;
const SPARE_STDERR_BYTES: usize = 16 << 20;
/// At its start, and as much at its end.
const KEPT_STDERR_BYTES: usize = 16 * 1024;
const LOOK_EVERY: Duration = Duration::from_millis(10);
/// A longer gap between two looks means that we were stopped, which is not the program's time.
const LONGEST_LOOK: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(i32),
    Crashed(i32),
    /// It may have gone on to its end after that.
    MemoryError {
        halted: bool,
    },
    /// After this long.
    TimedOut(Duration),
    EndlessStdout,
    EndlessStderr,
    /// We had seen all that we needed.
    Dismissed,
}

#[derive(Clone)]
pub struct Run {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub ending: Ending,
    pub time: Duration,
    pub mode: Mode,
    pub marks: Marks,
    pub memory_error: Option<MemoryError>,
}

impl Run {
    /// By itself, well or badly.
    pub fn has_ended(&self) -> bool {
        matches!(self.ending, Ending::Exited(_) | Ending::Crashed(_) | Ending::MemoryError { .. })
    }

    /// It was cut short with C's buffer unwritten, and this system has no way round that.
    pub fn may_have_lost_output(&self) -> bool {
        let is_cut_short = matches!(self.ending, Ending::Crashed(_)) || self.dragged_on();
        is_cut_short && !sys::HAS_PSEUDO_TERMINALS && self.marks.0.is_empty()
    }

    /// It took too long to go through again for every game.
    pub fn dragged_on(&self) -> bool {
        matches!(self.ending, Ending::TimedOut(_) | Ending::EndlessStderr)
    }
}

/// From the quickest. The last three need the watched build, and are `OnTerminal` without it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Mode {
    Piped,
    /// A crash or a hang loses no whole line.
    OnTerminal,
    Watched,
    /// Addresses are turned into lines, which is slow.
    Locating,
    /// It ends at the first read that would wait for a person.
    Waiting,
}

/// How one run is to go.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub limit: Duration,
    pub expected_bytes: usize,
    pub mode: Mode,
    /// Whether this much stdout is all that is needed.
    pub is_enough: &'a dyn Fn(&[u8]) -> bool,
}

impl Terms<'_> {
    pub fn within(limit: Duration) -> Self {
        Terms { limit, expected_bytes: 0, mode: Mode::Piped, is_enough: &|_| false }
    }
}

pub struct Program {
    /// The program, and its arguments.
    pub words: Vec<OsString>,
    /// Another build of it, with sanitizers and `watch.h`.
    pub watched: Option<PathBuf>,
    /// To run in, instead of ours.
    pub folder: Option<PathBuf>,
}

impl Program {
    pub fn plain(words: Vec<OsString>) -> Program {
        Program { words, watched: None, folder: None }
    }

    pub fn run(&self, input: &str, terms: Terms) -> Result<Run> {
        // The watched build holds back no output either, so it can stand in for a terminal.
        let first_watched =
            if sys::HAS_PSEUDO_TERMINALS { Mode::Watched } else { Mode::OnTerminal };
        let watched = self.watched.as_ref().filter(|_| terms.mode >= first_watched);
        let mut command = sys::command(watched.map_or(&*self.words[0], |it| it.as_os_str()));
        command.args(&self.words[1..]);
        // A checker should stop at its first finding, so that the output shows how far it got.
        let symbolize = u8::from(terms.mode != Mode::Watched);
        command.env("ASAN_OPTIONS", format!("detect_leaks=0:symbolize={symbolize}"));
        command.env("UBSAN_OPTIONS", format!("halt_on_error=1:symbolize={symbolize}"));
        command.env(
            "VALGRIND_OPTS",
            "--exit-on-first-error=yes --error-exitcode=1 --errors-for-leak-kinds=none",
        );
        match terms.mode {
            Mode::Locating => _ = command.env("WATCH_CALLERS", "1"),
            Mode::Waiting => _ = command.env("WATCH_WAITING", "1"),
            _ => {}
        }
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let on_terminal = terms.mode != Mode::Piped && watched.is_none();
        let process = Process::start(command, input.as_bytes(), on_terminal);
        let process = process.map_err(|error| self.cannot_start(&error))?;
        attend(process, terms, watched.is_some()).map_err(at("cannot run the program"))
    }

    fn cannot_start(&self, error: &io::Error) -> Error {
        let path = Path::new(&self.words[0]);
        let mut start = Vec::new();
        File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).ok();
        let first_line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let cause = match error.kind() {
            _ if path.is_dir() => "it is a folder",
            ErrorKind::PermissionDenied => "it is not executable",
            ErrorKind::NotFound if start.starts_with(b"#!") && first_line.ends_with(b"\r") => {
                "its first line ends in CRLF, which hides its interpreter; save it with LF line ends"
            }
            ErrorKind::NotFound if start.starts_with(b"#!") => {
                "the interpreter on its first line is missing"
            }
            ErrorKind::NotFound if !path.exists() => "there is no such program",
            ErrorKind::NotFound if sys::program_file(path).is_none() => "it is not executable",
            _ => &error.to_string(),
        };
        Error::at(format!("cannot run {}", path.display()), cause)
    }
}

fn attend(mut process: Process, terms: Terms, has_marks: bool) -> io::Result<Run> {
    let most_stdout = 2 * terms.expected_bytes + SPARE_STDOUT_BYTES;
    let (mut stdout, mut marks) = (Vec::with_capacity(terms.expected_bytes), Marks::default());
    let mut written = [Vec::new(), Vec::new()];
    let (mut time, mut last_look, mut dropped_stderr) = (Duration::ZERO, Instant::now(), 0);
    let mut ending = loop {
        let before = stdout.len();
        let exit = process.attend(&mut written, LOOK_EVERY)?;
        time += last_look.elapsed().min(LONGEST_LOOK);
        last_look = Instant::now();
        let [raw, stderr] = &mut written;
        if has_marks {
            marks.sift(raw, &mut stdout)
        } else {
            stdout.append(raw)
        }
        if stderr.len() > 2 * KEPT_STDERR_BYTES {
            dropped_stderr +=
                stderr.drain(KEPT_STDERR_BYTES..stderr.len() - KEPT_STDERR_BYTES).len();
        }
        let may_be_enough = stdout.len() == before || stdout.len() >= terms.expected_bytes;
        let most_stderr = 8 * terms.expected_bytes + SPARE_STDERR_BYTES;
        match exit {
            _ if sys::is_interrupted() => return Err(ErrorKind::Interrupted.into()),
            _ if stdout.len() >= most_stdout => break Ending::EndlessStdout,
            Some(Exit::Status(status)) => break Ending::Exited(status),
            Some(Exit::Crash(signal)) => break Ending::Crashed(signal),
            None if may_be_enough && (terms.is_enough)(&stdout) => break Ending::Dismissed,
            None if dropped_stderr > most_stderr => break Ending::EndlessStderr,
            None if time > terms.limit => break Ending::TimedOut(terms.limit),
            None => {}
        }
    };
    let [_, stderr] = written;
    stdout.truncate(most_stdout);
    marks.0.retain(|mark| mark.at <= most_stdout);
    let memory_error = memory::find(&stderr);
    if memory_error.is_some() && matches!(ending, Ending::Exited(_) | Ending::Crashed(_)) {
        ending = Ending::MemoryError { halted: ending != Ending::Exited(0) };
    }
    Ok(Run { stdout, stderr, ending, time, mode: terms.mode, marks, memory_error })
}
