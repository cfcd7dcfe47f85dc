//! Runs someone else's program in bounded time and memory.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::clock::Clock;
use super::limits::{MOST_MEMORY_BYTES, STACK_BYTES};
use super::memory::{self, MemoryError};
use super::scratch::Scratch;
use crate::error::{Error, Result, at};
use crate::sys::{self, Exit, Process, Settings, TMPDIR};

/// By default the address sanitizer reports leaks, and puts its pattern in only the first 4 KiB of
/// a block from `malloc`, which is less than a board.
pub const ADDRESS_SANITIZER_OPTIONS: &str = "detect_leaks=0:max_malloc_fill_size=4194304";
/// Makes glibc's `malloc` give zeros. It fills a block with the complement of this byte, unless the
/// block comes from its cache.
const MALLOC_GIVES_ZEROS: &str = "glibc.malloc.perturb=255:glibc.malloc.tcache_count=0";
/// How far past twice the right length stdout may go before it counts as endless.
const SPARE_STDOUT_BYTES: usize = 64 * 1024;
const SPARE_STDERR_BYTES: usize = 16 << 20;
/// This much of stderr is kept from its start, and as much again from its end.
const KEPT_STDERR_BYTES: usize = 16 * 1024;
const POLL_INTERVAL: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(i32),
    Crashed(i32),
    /// A memory checker reported an error. Unless it `halted` the program, that ran on to its end.
    MemoryError {
        halted: bool,
    },
    /// Holds the time limit that it went over.
    TimedOut(Duration),
    /// It went over `MOST_MEMORY_BYTES`.
    OutOfMemory,
    EndlessStdout,
    EndlessStderr,
    /// We stopped it, because it had printed all that was to be judged.
    StoppedEarly,
}

/// What one run of a program did.
#[derive(Clone)]
pub struct Run {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub ending: Ending,
    /// As `clock.rs` counts it, in steps of about `POLL_INTERVAL`.
    pub time: Duration,
    pub mode: Mode,
    /// Whether it was the watched build that ran.
    pub is_watched: bool,
    /// Whether it left its stdin anywhere but at the start.
    pub has_read: bool,
    pub memory_error: Option<MemoryError>,
}

impl Run {
    /// Whether the program ended normally, with any exit status.
    pub fn has_exited(&self) -> bool {
        matches!(self.ending, Ending::Exited(_))
    }

    /// Whether the program ended, or crashed, without our stopping it.
    pub fn has_ended(&self) -> bool {
        matches!(self.ending, Ending::Exited(_) | Ending::Crashed(_) | Ending::MemoryError { .. })
    }

    /// Whether it died with output still in C's buffer, on a system where we cannot prevent that.
    pub fn may_have_lost_output(&self) -> bool {
        let is_cut_short = matches!(self.ending, Ending::Crashed(_)) || self.has_hung();
        is_cut_short && !sys::HAS_PSEUDO_TERMINALS && !self.is_watched
    }

    /// Whether it had to be waited for, which is too slow to repeat for every game.
    pub fn has_hung(&self) -> bool {
        matches!(self.ending, Ending::TimedOut(_) | Ending::OutOfMemory | Ending::EndlessStderr)
    }
}

/// The ways to run a program, quickest first. The last two need the watched build (see
/// `builds.rs`). Without one, they mean `OnTerminal`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Mode {
    Piped,
    /// With a pseudo-terminal as stdout, so that a crash or a hang loses no whole line.
    OnTerminal,
    /// With the sanitizers.
    Watched,
    /// Like `Watched`, but a sanitizer also turns its addresses into lines of source, which is slow.
    Symbolised,
}

/// How one run is to go.
#[derive(Clone, Copy)]
pub struct RunOptions<'a> {
    pub limit: Duration,
    pub expected_bytes: usize,
    pub mode: Mode,
    /// Whether this much stdout is all that is needed.
    pub is_enough: &'a dyn Fn(&[u8]) -> bool,
    /// Whether it has hung, given this stdout and the time it has computed since it last printed.
    pub has_hung: fn(&[u8], Duration) -> bool,
}

impl RunOptions<'_> {
    pub fn within(limit: Duration) -> Self {
        RunOptions {
            limit,
            expected_bytes: 0,
            mode: Mode::Piped,
            is_enough: &|_| false,
            has_hung: |_, _| false,
        }
    }
}

#[derive(Clone, Default)]
pub struct Program {
    /// The program, and its arguments.
    pub words: Vec<OsString>,
    /// Another build of it, with sanitizers.
    pub watched: Option<OsString>,
    /// Whether we compiled it, with flags that are proved to work on this machine.
    pub is_our_build: bool,
    /// The folder to run it in. `None` means the current one.
    pub folder: Option<PathBuf>,
    /// It confines the program, and is its `TMPDIR`: a program that we stop cannot remove its
    /// temporary files, so we must.
    pub scratch: Option<Arc<Scratch>>,
    pub is_compiler: bool,
    /// Lines that any program writes to stderr on this machine. They are left out of each `Run`.
    pub machine_stderr: Vec<u8>,
}

impl Program {
    pub fn in_scratch(words: Vec<OsString>, scratch: &Arc<Scratch>) -> Program {
        Program { words, scratch: Some(scratch.clone()), ..Program::default() }
    }

    /// A file in the scratch folder. It runs in an empty folder there.
    pub fn private(path: PathBuf, scratch: &Arc<Scratch>) -> Program {
        let folder = Some(scratch.working_folder());
        Program { folder, ..Program::in_scratch(vec![path.into()], scratch) }
    }

    pub fn run(&self, input: &str, options: RunOptions) -> Result<Run> {
        // The watched build holds back no output either, so it can stand in for a terminal.
        let first_watched =
            if sys::HAS_PSEUDO_TERMINALS { Mode::Watched } else { Mode::OnTerminal };
        let watched = self.watched.as_ref().filter(|_| options.mode >= first_watched);
        let mut command = sys::command(watched.unwrap_or(&self.words[0]));
        command.args(&self.words[1..]);
        // A checker should stop at its first finding, so that the output shows how far it got.
        let symbolize = u8::from(options.mode != Mode::Watched);
        command.env("ASAN_OPTIONS", format!("{ADDRESS_SANITIZER_OPTIONS}:symbolize={symbolize}"));
        command.env("UBSAN_OPTIONS", format!("halt_on_error=1:symbolize={symbolize}"));
        command.env(
            "VALGRIND_OPTS",
            "--exit-on-first-error=yes --error-exitcode=1 --errors-for-leak-kinds=none",
        );
        // No verdict may depend on the user's language, and we read the compiler's messages.
        command.env("LC_ALL", "C").env("LANGUAGE", "C");
        // Without this, macOS writes to stderr in any program that has the address sanitizer.
        command.env("MallocNanoZone", "0");
        if self.is_our_build {
            command.env("GLIBC_TUNABLES", MALLOC_GIVES_ZEROS);
        }
        if let Some(scratch) = &self.scratch {
            command.env(TMPDIR, &scratch.path);
        }
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let stdin = file_holding(input).map_err(at("cannot keep the program's input"))?;
        let settings = Settings {
            stdin: &stdin,
            on_terminal: options.mode != Mode::Piped && watched.is_none(),
            stack_bytes: STACK_BYTES,
            confinement: self.scratch.as_ref().and_then(|scratch| scratch.confinement.as_ref()),
            is_compiler: self.is_compiler,
        };
        let process = Process::start(command, settings);
        let process = process.map_err(|error| self.cannot_start(&error))?;
        collect_output(process, stdin, options, watched.is_some(), &self.machine_stderr)
            .map_err(at("cannot run the program"))
    }

    /// The system's own error is often misleading, such as "not found" for a script that exists.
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

fn file_holding(text: &str) -> io::Result<File> {
    let mut file = sys::unnamed_file()?;
    file.write_all(text.as_bytes())?;
    file.rewind().map(|()| file)
}

/// Reads the program's output until it ends or goes over a limit. It shares `stdin`'s offset.
fn collect_output(
    mut process: Process,
    mut stdin: File,
    options: RunOptions,
    is_watched: bool,
    machine_stderr: &[u8],
) -> io::Result<Run> {
    let most_stdout = 2 * options.expected_bytes + SPARE_STDOUT_BYTES;
    let mut written = [Vec::with_capacity(options.expected_bytes), Vec::new()];
    let mut clock = Clock::default();
    let mut memory_bytes = 0;
    let mut last_printed = Duration::ZERO;
    let mut last_poll = Instant::now();
    let mut dropped_stderr = 0;
    let mut ending = loop {
        let before = written[0].len();
        let exit = process.attend(&mut written, POLL_INTERVAL)?;
        let gap = last_poll.elapsed();
        if gap >= POLL_INTERVAL {
            last_poll += gap;
            if let Some(usage) = process.usage() {
                clock.advance(gap, usage.activity);
                memory_bytes = usage.memory_bytes;
            }
        }
        let [stdout, stderr] = &mut written;
        if stdout.len() > before {
            last_printed = clock.computing;
        }
        if stderr.len() > 2 * KEPT_STDERR_BYTES {
            dropped_stderr +=
                stderr.drain(KEPT_STDERR_BYTES..stderr.len() - KEPT_STDERR_BYTES).len();
        }
        // Comparing is slow, so ask only when the output has paused or is long enough.
        let may_be_enough = stdout.len() == before || stdout.len() >= options.expected_bytes;
        let most_stderr = 8 * options.expected_bytes + SPARE_STDERR_BYTES;
        match exit {
            _ if sys::is_interrupted() => return Err(ErrorKind::Interrupted.into()),
            _ if stdout.len() >= most_stdout => break Ending::EndlessStdout,
            Some(Exit::Status(status)) => break Ending::Exited(status),
            Some(Exit::Crash(signal)) => break Ending::Crashed(signal),
            None if may_be_enough && (options.is_enough)(stdout) => break Ending::StoppedEarly,
            None if dropped_stderr > most_stderr => break Ending::EndlessStderr,
            None if memory_bytes > MOST_MEMORY_BYTES => break Ending::OutOfMemory,
            None if clock.time() > options.limit => break Ending::TimedOut(options.limit),
            None if (options.has_hung)(stdout, clock.computing - last_printed) => {
                break Ending::TimedOut(clock.time());
            }
            None => {}
        }
    };
    let [mut stdout, stderr] = written;
    let stderr = without_lines(&stderr, machine_stderr);
    stdout.truncate(most_stdout);
    let memory_error = memory::find(&stderr);
    if memory_error.is_some() && matches!(ending, Ending::Exited(_) | Ending::Crashed(_)) {
        ending = Ending::MemoryError { halted: ending != Ending::Exited(0) };
    }
    Ok(Run {
        stdout,
        stderr,
        ending,
        time: clock.time(),
        mode: options.mode,
        is_watched,
        has_read: !matches!(stdin.stream_position(), Ok(0)),
        memory_error,
    })
}

/// Takes out one line for each that is `unwanted`. Digits are not compared, because process ids and
/// addresses change from run to run.
fn without_lines(text: &[u8], unwanted: &[u8]) -> Vec<u8> {
    let is_line_end = |byte: &u8| *byte == b'\n';
    let without_digits = |line: &[u8]| {
        line.iter().copied().filter(|byte| !byte.is_ascii_hexdigit()).collect::<Vec<_>>()
    };
    let mut lines: Vec<_> = text.split_inclusive(is_line_end).collect();
    for pattern in unwanted.split_inclusive(is_line_end).map(without_digits) {
        if let Some(index) = lines.iter().position(|line| without_digits(line) == pattern) {
            lines.remove(index);
        }
    }
    lines.concat()
}
