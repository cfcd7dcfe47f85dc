//! Runs another program in a job of its own. Windows cannot wait for several pipes at once, so each
//! pipe has a thread.

use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use super::job::JobObject;
use super::kernel::wait_for;
use crate::sys::types::{Exit, Settings, Usage};

/// Indexes into the `written` of `Process::attend`.
const STDOUT: usize = 0;
const STDERR: usize = 1;

/// Some bytes that the program wrote to `STDOUT` or `STDERR`.
struct Chunk {
    stream: usize,
    bytes: Vec<u8>,
}

/// A program that prints without end must wait for us, and not fill the memory.
const MOST_WAITING_CHUNKS: usize = 16;

/// A running program. Dropping this kills the program and its children.
pub struct Process {
    child: Child,
    job: Option<JobObject>,
    chunks: Receiver<Chunk>,
}

impl Process {
    /// Windows has no pseudo-terminal for us, and a program's stack is fixed when it is linked.
    pub fn start(mut command: Command, settings: Settings) -> io::Result<Self> {
        command.stdin(settings.stdin.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        let job = JobObject::new()?;
        let mut child = job.spawn(&mut command)?;
        let (sender, chunks) = mpsc::sync_channel(MOST_WAITING_CHUNKS);
        forward(STDOUT, child.stdout.take(), sender.clone())?;
        forward(STDERR, child.stderr.take(), sender)?;
        Ok(Process { child, job: Some(job), chunks })
    }

    /// `None` once it has ended.
    pub fn usage(&self) -> Option<Usage> {
        Some(Usage { memory_bytes: self.job.as_ref()?.peak_memory().unwrap_or(0), activity: None })
    }

    /// Call this in a loop. It appends the program's new stdout and stderr to `written`, waiting up
    /// to `patience`. It returns the exit once all output has been read.
    pub fn attend(
        &mut self,
        written: &mut [Vec<u8>; 2],
        patience: Duration,
    ) -> io::Result<Option<Exit>> {
        match self.chunks.recv_timeout(patience) {
            Ok(chunk) => append_text(&mut written[chunk.stream], &chunk.bytes),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                wait_for(&self.child, patience)?;
                return Ok(self.child.try_wait()?.and_then(|status| status.code()).map(exit));
            }
        }
        if self.child.try_wait()?.is_some() {
            self.job = None; // or its children would hold the pipes open
        }
        Ok(None)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.job = None;
        self.child.kill().ok();
        self.child.wait().ok(); // its file cannot be removed while it runs
    }
}

/// Starts a thread that sends on everything from the pipe, until the pipe closes.
fn forward(
    stream: usize,
    pipe: Option<impl Read + Send + 'static>,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 32 * 1024];
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            if sender.send(Chunk { stream, bytes: buffer[..count].to_vec() }).is_err() {
                break;
            }
        }
    })?;
    Ok(())
}

/// On Windows, C writes each `\n` as `\r\n`, and this turns it back. A `\n` after two or more `\r`
/// is left as it is, with all of them.
fn append_text(text: &mut Vec<u8>, bytes: &[u8]) {
    for &byte in bytes {
        if byte == b'\n' && text.ends_with(b"\r") && !text.ends_with(b"\r\r") {
            text.pop();
        }
        text.push(byte);
    }
}

/// Windows reports a crash as an exit code that starts with 0x8000 or 0xC000. A program's own
/// `return -1` gives 0xFFFFFFFF, so it is not mistaken for one.
fn exit(code: i32) -> Exit {
    match code as u32 >> 16 {
        0x8000 | 0xC000 => Exit::Crash(code),
        _ => Exit::Status(code),
    }
}

/// What an exception code usually means, followed by the code.
pub fn crash_name(code: i32) -> String {
    let name = match code as u32 {
        0xC000_0005 => "an access violation, a bad memory access",
        0xC000_001D => "an illegal instruction",
        0xC000_0094 => "a division by zero",
        0xC000_0095 => "an overflow in a division",
        0xC000_00FD => "a stack overflow",
        0xC000_0135 | 0xC000_0139 => "a missing or unsuitable DLL",
        0xC000_0374 => "a damaged heap",
        0xC000_0409 => "an abort, or a write past an array's end",
        _ => "an exception",
    };
    format!("{name} (code {code:#X})")
}
