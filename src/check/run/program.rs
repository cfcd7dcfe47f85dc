//! Runs someone else's program in bounded time and memory.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::error::{Error, Result, at};
use crate::sys::{self, Exit, Process};

/// How far past twice the right length stdout may go before it counts as endless.
const SPARE_STDOUT_BYTES: usize = 64 * 1024;
const SPARE_STDERR_BYTES: usize = 16 << 20;
const KEPT_STDERR_BYTES: usize = 2048;
const LOOK_EVERY: Duration = Duration::from_millis(10);
/// A longer gap between two looks means that we were stopped, which is not the program's time.
const LONGEST_LOOK: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(i32),
    Crashed(i32),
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
    /// Only its start.
    pub stderr: Vec<u8>,
    pub ending: Ending,
    pub time: Duration,
}

impl Run {
    /// By itself, well or badly.
    pub fn has_ended(&self) -> bool {
        matches!(self.ending, Ending::Exited(_) | Ending::Crashed(_))
    }

    /// It took too long to go through again for every game.
    pub fn dragged_on(&self) -> bool {
        matches!(self.ending, Ending::TimedOut(_) | Ending::EndlessStderr)
    }
}

/// How one run is to go.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub limit: Duration,
    pub expected_bytes: usize,
    /// Slower than a pipe, but a crash or a hang loses no whole line.
    pub on_terminal: bool,
    /// Whether this much stdout is all that is needed.
    pub is_enough: &'a dyn Fn(&[u8]) -> bool,
}

pub struct Program {
    /// The program, and its arguments.
    pub words: Vec<OsString>,
}

impl Program {
    pub fn run(&self, input: &str, terms: Terms) -> Result<Run> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        let process = Process::start(command, input.as_bytes(), terms.on_terminal);
        attend(process.map_err(|error| self.cannot_start(&error))?, terms)
            .map_err(at("cannot run the program"))
    }

    fn cannot_start(&self, error: &io::Error) -> Error {
        let path = Path::new(&self.words[0]);
        let name = path.display().to_string();
        let cause = if let Some(stem) = name.strip_suffix(".c") {
            let stem = stem.rsplit('/').next().unwrap_or(stem);
            format!("compile it first: cc {name} -o {stem} && moonlander check ./{stem}")
        } else if path.is_dir() {
            "it is a folder".to_owned()
        } else if error.kind() == ErrorKind::NotFound && path.is_file() && !name.contains('/') {
            format!("to run the one in this folder, write ./{name}")
        } else if error.kind() == ErrorKind::NotFound && !path.exists() {
            "there is no such program".to_owned()
        } else if error.kind() == ErrorKind::PermissionDenied {
            "it is not executable".to_owned()
        } else {
            error.to_string()
        };
        Error::at(format!("cannot run {name}"), cause)
    }
}

fn attend(mut process: Process, terms: Terms) -> io::Result<Run> {
    let most_stdout = 2 * terms.expected_bytes + SPARE_STDOUT_BYTES;
    let mut written = [Vec::with_capacity(terms.expected_bytes), Vec::new()];
    let (mut time, mut last_look, mut dropped_stderr) = (Duration::ZERO, Instant::now(), 0);
    let ending = loop {
        let before = written[0].len();
        let exit = process.attend(&mut written, LOOK_EVERY)?;
        time += last_look.elapsed().min(LONGEST_LOOK);
        last_look = Instant::now();
        let [stdout, stderr] = &mut written;
        dropped_stderr += stderr.drain(KEPT_STDERR_BYTES.min(stderr.len())..).len();
        let may_be_enough = stdout.len() == before || stdout.len() >= terms.expected_bytes;
        match exit {
            _ if sys::is_interrupted() => return Err(ErrorKind::Interrupted.into()),
            _ if stdout.len() >= most_stdout => break Ending::EndlessStdout,
            Some(Exit::Status(status)) => break Ending::Exited(status),
            Some(Exit::Crash(signal)) => break Ending::Crashed(signal),
            None if may_be_enough && (terms.is_enough)(stdout) => break Ending::Dismissed,
            None if dropped_stderr > 8 * terms.expected_bytes + SPARE_STDERR_BYTES => {
                break Ending::EndlessStderr;
            }
            None if time > terms.limit => break Ending::TimedOut(terms.limit),
            None => {}
        }
    };
    let [mut stdout, stderr] = written;
    stdout.truncate(most_stdout);
    Ok(Run { stdout, stderr, ending, time })
}
