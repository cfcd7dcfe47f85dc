//! A job object, which is how Windows groups a program with every process that it starts.

use std::io;
use std::os::windows::io::{AsHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};

use super::kernel::{Success, succeeded};

const START_SUSPENDED: u32 = 0x4;
/// So that Ctrl-C reaches us alone, and is not taken for the program's crash.
const OWN_GROUP: u32 = 0x200;
/// `SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX`.
const NO_ERROR_DIALOGS: u32 = 0x8003;
const EXTENDED_LIMITS: i32 = 9;
const END_ON_CRASH: u32 = 0x400;
const END_ON_CLOSE: u32 = 0x2000;

/// `JOBOBJECT_BASIC_LIMIT_INFORMATION`.
#[repr(C)]
#[derive(Default)]
struct BasicLimits {
    times: [i64; 2],
    flags: u32,
    working_set: [usize; 2],
    processes: u32,
    affinity: usize,
    classes: [u32; 2],
}

/// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`.
#[repr(C)]
#[derive(Default)]
struct ExtendedLimits {
    basic: BasicLimits,
    transfers: [u64; 6],
    memory: [usize; 3],
    peak_job_memory: usize,
}

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn SetErrorMode(mode: u32) -> u32;
    safe fn CreateJobObjectW(security: Option<&()>, name: Option<&()>) -> HandleOrNull;
    fn SetInformationJobObject(
        job: BorrowedHandle,
        kind: i32,
        limits: &ExtendedLimits,
        bytes: u32,
    ) -> Success;
    fn QueryInformationJobObject(
        job: BorrowedHandle,
        kind: i32,
        limits: &mut ExtendedLimits,
        bytes: u32,
        written: Option<&mut u32>,
    ) -> Success;
    safe fn AssignProcessToJobObject(job: BorrowedHandle, process: BorrowedHandle) -> Success;
}

// The standard library does not give us the thread that `ResumeThread` would need.
#[link(name = "ntdll")]
unsafe extern "system" {
    safe fn NtResumeProcess(process: BorrowedHandle) -> i32;
}

/// Every process in the job is killed when this is dropped, or when we are killed.
pub struct JobObject(OwnedHandle);

impl JobObject {
    pub fn new() -> io::Result<JobObject> {
        let job = OwnedHandle::try_from(CreateJobObjectW(None, None))
            .map_err(|_| io::Error::last_os_error())?;
        let mut limits = ExtendedLimits::default();
        limits.basic.flags = END_ON_CRASH | END_ON_CLOSE;
        let bytes = size_of::<ExtendedLimits>() as u32;
        // SAFETY: `limits` has the layout of this kind of information, and is `bytes` long.
        succeeded(unsafe {
            SetInformationJobObject(job.as_handle(), EXTENDED_LIMITS, &limits, bytes)
        })?;
        Ok(JobObject(job))
    }

    /// The program does not run until it is in the job, so that no child of it can escape.
    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        SetErrorMode(NO_ERROR_DIALOGS); // the child inherits this mode
        let mut child = command.creation_flags(START_SUSPENDED | OWN_GROUP).spawn()?;
        if let Err(error) = self.add_and_resume(&child) {
            child.kill().ok();
            return Err(error);
        }
        Ok(child)
    }

    /// The most bytes that its processes have held at once.
    pub fn peak_memory(&self) -> io::Result<u64> {
        let mut limits = ExtendedLimits::default();
        let bytes = size_of::<ExtendedLimits>() as u32;
        // SAFETY: `limits` has the layout of this kind of information, and is `bytes` long.
        succeeded(unsafe {
            QueryInformationJobObject(self.0.as_handle(), EXTENDED_LIMITS, &mut limits, bytes, None)
        })?;
        Ok(limits.peak_job_memory as u64)
    }

    fn add_and_resume(&self, child: &Child) -> io::Result<()> {
        succeeded(AssignProcessToJobObject(self.0.as_handle(), child.as_handle()))?;
        // Only a negative status is a failure.
        match NtResumeProcess(child.as_handle()) {
            0.. => Ok(()),
            status => Err(io::Error::other(format!("Windows would not resume it ({status:#X})"))),
        }
    }
}
