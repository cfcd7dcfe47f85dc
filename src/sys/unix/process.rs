//! Runs another program in a process group apart from ours, so that we can kill it and its children.

use std::ffi::{CStr, OsStr, OsString, c_char, c_int};
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, thread};

use super::c::{LINUX, succeeded};
use super::limits::{STARTING, set_stack_size};
use super::platform;
use super::signals::{KILL, SUSPEND, kill};
use super::terminal::TerminalMode;
use super::wait::wait_for;
use crate::sys::types::{Exit, Settings, Signal, Usage};

/// How long output is left to gather, so that we do not wake for every line.
const GATHERING_TIME: Duration = Duration::from_millis(1);
/// Where a compiler finds its parts. `system("clear")` needs `TERM`.
const NEEDED_VARIABLES: [&str; 8] = [
    "PATH",
    "CPATH",
    "C_INCLUDE_PATH",
    "LIBRARY_PATH",
    "LD_LIBRARY_PATH",
    "SDKROOT",
    "DEVELOPER_DIR",
    "TERM",
];
/// C's `O_NOCTTY`: opening a terminal does not make it our controlling terminal.
const NOT_CONTROLLING: c_int = if LINUX { 0x100 } else { 0x20000 };
/// C's `SIG_BLOCK` and `SIG_SETMASK`.
const BLOCK: c_int = if LINUX { 0 } else { 1 };
const SET_MASK: c_int = BLOCK + 2;

/// Room for C's `sigset_t`.
type SignalSet = [u64; 16];

unsafe extern "C" {
    safe fn grantpt(file: c_int) -> c_int;
    safe fn unlockpt(file: c_int) -> c_int;
    safe fn ptsname(file: c_int) -> *const c_char;
    safe fn sigaddset(set: &mut SignalSet, signal: Signal) -> c_int;
    safe fn pthread_sigmask(how: c_int, set: &SignalSet, before: &mut SignalSet) -> c_int;
}

/// A running program. Dropping this kills the program and its children.
pub struct Process {
    child: Child,
    group: u32,
    started: Instant,
    /// Stdout and stderr, until they close.
    outputs: [Option<File>; 2],
    /// The program's end of its pseudo-terminal, if it has one. We keep it open too, because macOS
    /// discards unread output when that end is closed for the last time.
    their_terminal: Option<File>,
    status: Option<ExitStatus>,
}

impl Process {
    pub fn start(mut command: Command, settings: Settings) -> io::Result<Self> {
        // Most programs need far less, so a system that refuses is no reason to stop.
        set_stack_size(settings.stack_bytes).ok();
        if let Some(confinement) = settings.confinement {
            command = confinement.wrap(command, settings.is_compiler);
            hide_environment(&mut command);
        }
        command.stdin(settings.stdin.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut our_terminal = None;
        let mut their_terminal = None;
        if settings.on_terminal {
            let (ours, theirs) = pseudo_terminal()?;
            command.stdout(theirs.try_clone()?);
            our_terminal = Some(ours);
            their_terminal = Some(theirs);
        }
        // The group 0 is a new one, which gets the program's own id.
        let mut start = |group: u32| {
            let child = spawn(command.process_group(group as i32))?;
            Ok((if group == 0 { child.id() } else { group }, child))
        };
        let (group, mut child) = match settings.confinement {
            Some(confinement) => {
                confinement.inside(settings.is_compiler, their_terminal.as_ref(), start)?
            }
            None => start(0)?,
        };
        let stdout = our_terminal.or(child.stdout.take().map(|pipe| OwnedFd::from(pipe).into()));
        let stderr = child.stderr.take().map(|pipe| OwnedFd::from(pipe).into());
        let outputs = [stdout, stderr];
        Ok(Process { child, group, started: Instant::now(), outputs, their_terminal, status: None })
    }

    /// `None` once it has ended.
    pub fn usage(&self) -> Option<Usage> {
        self.status.is_none().then(|| platform::usage(self.child.id()))
    }

    /// Call this in a loop. It appends the program's new stdout and stderr to `written`, waiting up
    /// to `patience`. It returns the exit once all output has been read.
    pub fn attend(
        &mut self,
        written: &mut [Vec<u8>; 2],
        patience: Duration,
    ) -> io::Result<Option<Exit>> {
        let pipes_are_closed = self.pipes_are_closed();
        let [stdout, stderr] = self.outputs.each_ref().map(|file| file.as_ref().map(File::as_fd));
        let mut ready = wait_for([stdout, stderr], Some(Duration::ZERO))?;
        if !ready.contains(&true) && !pipes_are_closed && self.status.is_none() {
            // Stderr closes when the program ends, so this does not make a short run longer.
            wait_for([stderr], Some(GATHERING_TIME))?;
            ready = wait_for([stdout, stderr], Some(patience))?;
        }
        for (index, is_ready) in ready.into_iter().enumerate() {
            if is_ready {
                read_output(&mut self.outputs[index], &mut written[index]);
            }
        }
        let may_have_more_output = ready.contains(&true);
        if let Some(status) = self.status {
            return Ok(if may_have_more_output { None } else { Some(exit_of(status)) });
        }
        self.status = self.child.try_wait()?;
        if self.status.is_some() {
            self.kill_group(); // or its children would hold the pipes open
        } else if pipes_are_closed && !may_have_more_output {
            // With no pipe left to wait on, poll. The program is probably about to exit, so the
            // sleep starts short, and grows with the time that it has run.
            thread::sleep((self.started.elapsed() / 64).min(patience));
        }
        Ok(None)
    }

    /// A pseudo-terminal does not count: we hold it open, so it cannot tell us of the exit.
    fn pipes_are_closed(&self) -> bool {
        let [stdout, stderr] = &self.outputs;
        stderr.is_none() && (stdout.is_none() || self.their_terminal.is_some())
    }

    fn kill_group(&self) {
        // A negative id means the whole process group.
        kill(-(self.group as c_int), KILL);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.status.is_none() {
            self.kill_group();
            self.child.kill().ok(); // it may have left its group
            self.child.wait().ok();
        }
    }
}

/// Leaves only what has been set for this command, and the few variables that it may need.
fn hide_environment(command: &mut Command) {
    let needed = NEEDED_VARIABLES.iter().filter_map(|name| Some((name.into(), env::var_os(name)?)));
    let own = command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into())));
    let variables: Vec<(OsString, OsString)> = needed.chain(own).collect();
    command.env_clear().envs(variables);
}

fn exit_of(status: ExitStatus) -> Exit {
    match status.signal() {
        Some(signal) => Exit::Crash(signal),
        None => Exit::Status(status.code().unwrap_or(0)),
    }
}

/// Appends one read to `written`, or closes `output` at its end. An error counts as the end.
fn read_output(output: &mut Option<File>, written: &mut Vec<u8>) {
    let mut chunk = [0; 32 * 1024];
    match output.as_mut().map(|file| file.read(&mut chunk)) {
        Some(Ok(count @ 1..)) => written.extend_from_slice(&chunk[..count]),
        _ => *output = None,
    }
}

fn spawn(command: &mut Command) -> io::Result<Child> {
    // On macOS, programs start one at a time. It makes a pipe and marks it close-on-exec in two steps,
    // so a program that another thread started in between would inherit the pipe and hold it open.
    static SPAWN_LOCK: Mutex<()> = Mutex::new(());
    let _lock = if LINUX { None } else { Some(SPAWN_LOCK.lock()) };
    let _limits = STARTING.read();
    // The program starts with Ctrl-Z's signal blocked. For a moment the child is still in our process
    // group. If Ctrl-Z stopped it then, `spawn` would wait for ever, and the shell would never get
    // the terminal back.
    let mut suspend = [0; 16];
    let mut before = [0; 16];
    sigaddset(&mut suspend, SUSPEND);
    pthread_sigmask(BLOCK, &suspend, &mut before);
    let child = command.spawn();
    pthread_sigmask(SET_MASK, &before, &mut suspend);
    child
}

/// Opens a pseudo-terminal that passes bytes unchanged. Returns our end, then the program's.
fn pseudo_terminal() -> io::Result<(File, File)> {
    static PTSNAME_LOCK: Mutex<()> = Mutex::new(());
    let open =
        |path| File::options().read(true).write(true).custom_flags(NOT_CONTROLLING).open(path);
    let ours = open(OsStr::new("/dev/ptmx"))?;
    succeeded(grantpt(ours.as_raw_fd()))?;
    succeeded(unlockpt(ours.as_raw_fd()))?;
    let _lock = PTSNAME_LOCK.lock();
    let name = ptsname(ours.as_raw_fd());
    if name.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the name is a C string in a static buffer, which the lock keeps to this thread.
    let theirs = open(OsStr::from_bytes(unsafe { CStr::from_ptr(name) }.to_bytes()))?;
    TerminalMode::of(theirs.as_raw_fd())?.raw().apply_to(theirs.as_raw_fd())?;
    Ok((ours, theirs))
}

/// The signal's name, and what it usually means.
pub fn crash_name(signal: i32) -> String {
    let name = match signal {
        4 => "SIGILL, an illegal instruction",
        5 => "SIGTRAP",
        6 => "SIGABRT, an abort",
        7 if LINUX => "SIGBUS, a bad memory access",
        10 if !LINUX => "SIGBUS, a bad memory access",
        8 => "SIGFPE, such as a division by zero",
        9 => "SIGKILL",
        11 => "SIGSEGV, a segmentation fault",
        13 => "SIGPIPE",
        25 => "SIGXFSZ, for writing too large a file",
        _ => return format!("signal {signal}"),
    };
    name.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_output_to_a_terminal_is_read_though_the_program_exits_at_once() {
        for size in [0, 1, 4096, 100_000] {
            for first_step in ["", "exec 2>&-;"] {
                let mut command = Command::new("sh");
                command.args(["-c", &format!("{first_step} printf %{size}s ''; exit 3")]);
                let settings = Settings {
                    stdin: &File::open("/dev/null").unwrap(),
                    on_terminal: true,
                    stack_bytes: 8 << 20,
                    confinement: None,
                    is_compiler: false,
                };
                let mut process = Process::start(command, settings).unwrap();
                let mut written = [Vec::new(), Vec::new()];
                let exit = loop {
                    if let Some(exit) =
                        process.attend(&mut written, Duration::from_secs(1)).unwrap()
                    {
                        break exit;
                    }
                };
                assert_eq!((exit, written[0].len()), (Exit::Status(3), size));
            }
        }
    }
}
