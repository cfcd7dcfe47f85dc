//! Runs someone else's program in bounded time and memory, and leaves nothing of it behind.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::error::{Error, Result, at};
use crate::sys::{self, Signal, Signals, Watch};

/// How far past twice the right length stdout may go before it counts as endless.
const SPARE_STDOUT_BYTES: usize = 64 * 1024;
const SPARE_STDERR_BYTES: usize = 16 << 20;
const KEPT_STDERR_BYTES: usize = 2048;
/// A pipe that is ready takes this much without blocking, on every system.
const SAFE_WRITE_BYTES: usize = 512;
/// How often to look whether a program has gone and left its pipes to its children.
const LOOK_EVERY: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(i32),
    Crashed(Signal),
    TimedOut,
    EndlessStdout,
    EndlessStderr,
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
    /// It had to be stopped, and that took too long to go through again for every game.
    pub fn dragged_on(&self, timeout: Duration) -> bool {
        match self.ending {
            Ending::TimedOut | Ending::EndlessStderr => true,
            Ending::EndlessStdout => self.time > timeout / 4,
            Ending::Exited(_) | Ending::Crashed(_) => false,
        }
    }
}

pub struct Runner<'a> {
    pub program: &'a OsString,
    pub arguments: &'a [OsString],
    /// Any of these ends every run.
    pub signals: &'a Signals,
}

impl Runner<'_> {
    pub fn run(&self, input: &str, expected_bytes: usize, timeout: Duration) -> Result<Run> {
        let mut command = Command::new(self.program);
        command.args(self.arguments).process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|error| self.cannot_start(&error))?;
        let run = self.attend(&mut child, input.as_bytes(), expected_bytes, timeout);
        sys::kill_group(child.id());
        // It may have left its group.
        child.kill().ok();
        child.wait().ok();
        run.map_err(at("cannot run the program"))
    }

    fn attend(
        &self,
        child: &mut Child,
        mut input: &[u8],
        expected_bytes: usize,
        timeout: Duration,
    ) -> io::Result<Run> {
        let start = Instant::now();
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let most_stdout = 2 * expected_bytes + SPARE_STDOUT_BYTES;
        let mut stderr_bytes = 0;
        let mut status = None;
        let ending = loop {
            let closed = child.stdout.is_none() && child.stderr.is_none();
            let watches = [
                Watch::writing(child.stdin.as_ref()),
                Watch::reading(child.stdout.as_ref()),
                Watch::reading(child.stderr.as_ref()),
                self.signals.watch(),
            ];
            let patience = if closed || status.is_some() { Duration::ZERO } else { LOOK_EVERY };
            let [wants_input, has_stdout, has_stderr, interrupted] =
                sys::wait_for(watches, Some(patience))?;
            if interrupted {
                return Err(ErrorKind::Interrupted.into());
            }
            if wants_input {
                feed(&mut child.stdin, &mut input);
            }
            if has_stdout {
                collect(&mut child.stdout, &mut stdout, most_stdout)?;
            }
            if has_stderr {
                stderr_bytes += collect(&mut child.stderr, &mut stderr, KEPT_STDERR_BYTES)?;
            }
            match status {
                _ if stdout.len() == most_stdout => break Ending::EndlessStdout,
                _ if stderr_bytes > 8 * expected_bytes + SPARE_STDERR_BYTES => {
                    break Ending::EndlessStderr;
                }
                Some(status) if !has_stdout && !has_stderr => break ending(status),
                _ if start.elapsed() > timeout => break status.map_or(Ending::TimedOut, ending),
                Some(_) => {}
                None => status = reap(child, closed, start)?,
            }
        };
        Ok(Run { stdout, stderr, ending, time: start.elapsed() })
    }

    fn cannot_start(&self, error: &io::Error) -> Error {
        let path = Path::new(self.program);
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

/// The status if the program has ended. Its children end with it.
fn reap(child: &mut Child, closed: bool, start: Instant) -> io::Result<Option<ExitStatus>> {
    let status = child.try_wait()?;
    if status.is_some() {
        sys::kill_group(child.id());
    } else if closed {
        // With no pipe left to wait on, look again soon: it is most likely on its way out.
        thread::sleep((start.elapsed() / 64).min(LOOK_EVERY));
    }
    Ok(status)
}

fn ending(status: ExitStatus) -> Ending {
    status.signal().map_or(Ending::Exited(status.code().unwrap_or(0)), Ending::Crashed)
}

/// Closes the pipe after the last byte, or when the program will not read any more.
fn feed(pipe: &mut Option<impl Write>, input: &mut &[u8]) {
    let (now, later) = input.split_at(input.len().min(SAFE_WRITE_BYTES));
    *input = later;
    if let Some(open) = pipe {
        if open.write_all(now).is_err() || later.is_empty() {
            *pipe = None;
        }
    }
}

/// Gives the number of bytes read, though no more than `most` in all are kept.
fn collect(pipe: &mut Option<impl Read>, kept: &mut Vec<u8>, most: usize) -> io::Result<usize> {
    let mut chunk = [0; 32 * 1024];
    let count = match pipe {
        Some(open) => open.read(&mut chunk)?,
        None => 0,
    };
    if count == 0 {
        *pipe = None;
    }
    kept.extend_from_slice(&chunk[..count.min(most - kept.len())]);
    Ok(count)
}
