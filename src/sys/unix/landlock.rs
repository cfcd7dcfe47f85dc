//! Confines a program on Linux. Landlock limits its files and signals, and `seccomp.rs` keeps it off
//! the network. Neither needs root. `sandbox_exec.rs` has the same functions for macOS.

use std::ffi::{c_int, c_long, c_ulong};
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{ptr, thread};

use super::c::succeeded;
use super::seccomp::{self, prctl};

/// What compilers, sanitizers and shells read. Landlock itself hides other processes' environments.
const SYSTEM_FOLDERS: [&str; 12] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/nix/store",
    "/proc",
    "/sys",
    "/dev/zero",
    "/dev/urandom",
];

/// The system calls have these numbers on every processor.
const CREATE_RULESET: c_long = 444;
const ADD_RULE: c_long = 445;
const RESTRICT_SELF: c_long = 446;
const ASK_VERSION: c_long = 1;
const PATH_BENEATH: c_long = 1;
/// Earlier versions let a program empty any file. This one came with Linux 6.2.
const LEAST_VERSION: c_long = 3;
const VERSION_WITH_SCOPES: c_long = 6;

/// The bits of `LANDLOCK_ACCESS_FS_*`.
const EXECUTE: u64 = 1 << 0;
const WRITE_FILE: u64 = 1 << 1;
const READ_FILE: u64 = 1 << 2;
const READ_FOLDER: u64 = 1 << 3;
const MAKE_DEVICE: u64 = (1 << 6) | (1 << 11);
const MAKE_LINK: u64 = 1 << 12;
const TRUNCATE: u64 = 1 << 14;
const EVERY_ACCESS: u64 = (1 << 15) - 1;
/// `LANDLOCK_SCOPE_*`: no abstract socket and no signal reaches outside.
const EVERY_SCOPE: u64 = 0b11;

/// C's `O_PATH`, `PR_SET_DUMPABLE` and `PR_SET_NO_NEW_PRIVS`.
const PATH_ONLY: c_int = 0o10_000_000;
const SET_DUMPABLE: c_int = 4;
const NO_NEW_PRIVILEGES: c_int = 38;

#[repr(C)]
struct Ruleset {
    files: u64,
    network: u64,
    scopes: u64,
}

#[repr(C, packed)]
struct Rule {
    access: u64,
    path: c_int,
}

/// The effective, permitted and inheritable sets, of the first 32 capabilities and of the rest.
type Capabilities = [[u32; 3]; 2];

unsafe extern "C" {
    fn syscall(number: c_long, ...) -> c_long;
    safe fn capget(header: &mut [u32; 2], sets: &mut Capabilities) -> c_int;
    safe fn capset(header: &mut [u32; 2], sets: &Capabilities) -> c_int;
}

pub struct Confinement {
    ruleset: OwnedFd,
}

impl Confinement {
    /// A program may write only in one folder. It may read that, these paths, and the system's.
    pub fn new(writable: &Path, readable: &[PathBuf]) -> io::Result<Confinement> {
        let confinement = Confinement { ruleset: create_ruleset()? };
        // A link that it made could lead our own reads and writes out of the folder.
        confinement.allow(writable, EVERY_ACCESS & !MAKE_LINK & !MAKE_DEVICE)?;
        confinement.allow(Path::new("/dev/null"), READ_FILE | WRITE_FILE | TRUNCATE)?;
        let system = SYSTEM_FOLDERS.iter().map(Path::new);
        for path in system.chain(readable.iter().map(PathBuf::as_path)).filter(|path| path.exists())
        {
            let listing = if path.is_dir() { READ_FOLDER } else { 0 };
            confinement.allow(path, READ_FILE | EXECUTE | listing)?;
        }
        // The thread that starts a program is confined with it, and so could be traced by it.
        set_flag(SET_DUMPABLE, 0)?;
        Ok(confinement)
    }

    fn allow(&self, path: &Path, access: u64) -> io::Result<()> {
        let path = File::options().read(true).custom_flags(PATH_ONLY).open(path)?;
        let rule = Rule { access, path: path.as_raw_fd() };
        let ruleset = c_long::from(self.ruleset.as_raw_fd());
        // SAFETY: the rule has the kernel's layout, and both files are open.
        succeeded(unsafe { syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0 as c_long) } as c_int)
    }

    /// Linux needs no other command.
    pub fn wrap(&self, command: Command) -> Command {
        command
    }

    /// Calls `start` on a new thread that is confined, as a program inherits that from the thread
    /// which starts it. To confine only the child would need `fork`, which is slow.
    pub fn inside<T: Send>(&self, start: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
        let confined = || {
            set_flag(NO_NEW_PRIVILEGES, 1)?;
            drop_capabilities()?;
            seccomp::refuse_sockets()?;
            let ruleset = c_long::from(self.ruleset.as_raw_fd());
            // SAFETY: it takes only numbers.
            succeeded(unsafe { syscall(RESTRICT_SELF, ruleset, 0 as c_long) } as c_int)?;
            start()
        };
        thread::scope(|scope| {
            let thread = thread::Builder::new().spawn_scoped(scope, confined)?;
            thread.join().unwrap_or_else(|panic| resume_unwind(panic))
        })
    }
}

fn create_ruleset() -> io::Result<OwnedFd> {
    // SAFETY: with no ruleset, the call only gives the version.
    let version = unsafe { syscall(CREATE_RULESET, ptr::null::<Ruleset>(), 0_usize, ASK_VERSION) };
    if version < LEAST_VERSION {
        return Err(io::Error::other("it needs Linux 6.2 or later, with Landlock turned on"));
    }
    let scopes = if version >= VERSION_WITH_SCOPES { EVERY_SCOPE } else { 0 };
    let ruleset = Ruleset { files: EVERY_ACCESS, network: 0, scopes };
    // SAFETY: the ruleset has the kernel's layout, and this is its size.
    let file = unsafe { syscall(CREATE_RULESET, &ruleset, size_of::<Ruleset>(), 0 as c_long) };
    succeeded(file as c_int)?;
    // SAFETY: the descriptor is open, and nothing else owns it.
    Ok(unsafe { OwnedFd::from_raw_fd(file as c_int) })
}

/// Root could otherwise read our environment through `/proc`. It keeps only the right to ignore a
/// file's permissions, as the class may belong to another user.
fn drop_capabilities() -> io::Result<()> {
    const VERSION: u32 = 0x2008_0522;
    const IGNORE_PERMISSIONS: u32 = 1 << 1;
    // The 0 means this thread.
    let mut header = [VERSION, 0];
    let mut sets = [[0; 3]; 2];
    succeeded(capget(&mut header, &mut sets))?;
    succeeded(capset(&mut header, &[sets[0].map(|set| set & IGNORE_PERMISSIONS), [0; 3]]))
}

fn set_flag(option: c_int, value: c_ulong) -> io::Result<()> {
    const UNUSED: c_ulong = 0;
    // SAFETY: the options that we set take only numbers.
    succeeded(unsafe { prctl(option, value, UNUSED, UNUSED, UNUSED) })
}
