//! Confines a program on Linux. Landlock limits its files and signals, and `seccomp.rs` refuses
//! what Landlock does not govern. Neither needs root. `sandbox_exec.rs` has the same functions for macOS.

use std::cell::RefCell;
use std::ffi::{c_int, c_long, c_ulong};
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::{ptr, thread};

use super::c::succeeded;
use super::refused_calls::Family;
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
const CLOSE_RANGE: c_long = 436;
const CLOSE_ON_EXEC: c_long = 4;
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
const REMOVE_FILE: u64 = 1 << 5;
const MAKE_FILE: u64 = 1 << 8;
/// Making and removing folders, and moving files between them.
const FOLDERS: u64 = (1 << 4) | (1 << 7) | (1 << 13);
const TRUNCATE: u64 = 1 << 14;
const EVERY_ACCESS: u64 = (1 << 15) - 1;
const READ: u64 = EXECUTE | READ_FILE;
const WRITE: u64 = READ_FILE | WRITE_FILE | TRUNCATE;
/// A link or a pipe could lead our own reads and writes astray, and a folder could resist removal.
const PLAIN_FILES: u64 = READ | WRITE | READ_FOLDER | MAKE_FILE | REMOVE_FILE;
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
const CAPABILITIES_VERSION: u32 = 0x2008_0522;

unsafe extern "C" {
    fn syscall(number: c_long, ...) -> c_long;
    safe fn capset(header: &mut [u32; 2], sets: &Capabilities) -> c_int;
}

pub struct Confinement {
    own_folder: File,
    /// The other paths that it may use, with what it may do there.
    rules: Vec<(File, u64)>,
    limits_signals: bool,
}

impl Confinement {
    /// A program may write only in one folder. It may read that, these paths, and the system's.
    pub fn new(writable: &Path, readable: &[PathBuf]) -> io::Result<Confinement> {
        // SAFETY: with no ruleset, the call only gives the version.
        let version =
            unsafe { syscall(CREATE_RULESET, ptr::null::<Ruleset>(), 0_usize, ASK_VERSION) };
        if version < LEAST_VERSION {
            return Err(io::Error::other("it needs Linux 6.2 or later, with Landlock turned on"));
        }
        let open = |path: &Path| File::options().read(true).custom_flags(PATH_ONLY).open(path);
        let mut rules = vec![(open(Path::new("/dev/null"))?, WRITE)];
        let paths = SYSTEM_FOLDERS.iter().map(Path::new).chain(readable.iter().map(Path::new));
        for path in paths.filter(|path| path.exists()) {
            rules.push((open(path)?, if path.is_dir() { READ | READ_FOLDER } else { READ }));
        }
        // The thread that starts a program is confined with it, and so could be traced by it.
        set_flag(SET_DUMPABLE, 0)?;
        // The user's shell may have left other files open for us, which no program must inherit.
        // SAFETY: it takes only numbers, and closes nothing until a program starts.
        let marked = unsafe { syscall(CLOSE_RANGE, 3 as c_long, -1 as c_long, CLOSE_ON_EXEC) };
        succeeded(marked as c_int)?;
        let limits_signals = version >= VERSION_WITH_SCOPES;
        Ok(Confinement { own_folder: open(writable)?, rules, limits_signals })
    }

    /// Linux needs no other command.
    pub fn wrap(&self, command: Command, _is_compiler: bool) -> Command {
        command
    }

    /// Calls `start` on a new thread that is confined, as a program inherits that from the thread
    /// which starts it. To confine only the child would need `fork`, which is slow. `start` is given
    /// the one process group that the program may be in.
    pub fn inside<T: Send>(
        &self,
        is_compiler: bool,
        terminal: Option<&File>,
        start: impl FnOnce(u32) -> io::Result<T> + Send,
    ) -> io::Result<T> {
        let group = process_group()?;
        let mut allowed = Vec::new();
        if is_compiler {
            allowed.push(Family::Attributes);
        }
        if self.limits_signals {
            allowed.push(Family::Signals);
        }
        let confined = || {
            set_flag(NO_NEW_PRIVILEGES, 1)?;
            // Root could otherwise read our environment through `/proc`. The 0 means this thread.
            succeeded(capset(&mut [CAPABILITIES_VERSION, 0], &[[0; 3]; 2]))?;
            self.restrict_files(is_compiler, terminal)?;
            seccomp::refuse_calls(&allowed, group)?;
            start(group)
        };
        thread::scope(|scope| {
            let thread = thread::Builder::new().spawn_scoped(scope, confined)?;
            thread.join().unwrap_or_else(|panic| resume_unwind(panic))
        })
    }

    /// The program's `terminal` needs a rule, because it may open that again as `/dev/stdout`.
    fn restrict_files(&self, is_compiler: bool, terminal: Option<&File>) -> io::Result<()> {
        let scopes = if self.limits_signals { EVERY_SCOPE } else { 0 };
        let ruleset = Ruleset { files: EVERY_ACCESS, network: 0, scopes };
        // SAFETY: the ruleset has the kernel's layout, and this is its size.
        let ruleset =
            unsafe { syscall(CREATE_RULESET, &ruleset, size_of::<Ruleset>(), 0 as c_long) };
        succeeded(ruleset as c_int)?;
        // SAFETY: the descriptor is open, and nothing else owns it.
        let _closed_at_the_end = unsafe { OwnedFd::from_raw_fd(ruleset as c_int) };

        let mut rules: Vec<_> = self.rules.iter().map(|(file, access)| (file, *access)).collect();
        rules.push((
            &self.own_folder,
            if is_compiler { PLAIN_FILES | FOLDERS } else { PLAIN_FILES },
        ));
        rules.extend(terminal.map(|terminal| (terminal, WRITE)));
        for (file, access) in rules {
            let rule = Rule { access, path: file.as_raw_fd() };
            // SAFETY: the rule has the kernel's layout, and both files are open.
            let added = unsafe { syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0 as c_long) };
            succeeded(added as c_int)?;
        }
        // SAFETY: it takes only numbers.
        succeeded(unsafe { syscall(RESTRICT_SELF, ruleset, 0 as c_long) } as c_int)
    }
}

/// A process that ends at once. Until it is waited for, its process group can be joined.
struct GroupLeader(Child);

impl Drop for GroupLeader {
    fn drop(&mut self) {
        self.0.wait().ok();
    }
}

/// The group for all the programs that this thread runs, one after another. A program cannot be
/// left to make its own, because its children could then do so too, and outlive it.
fn process_group() -> io::Result<u32> {
    thread_local!(static LEADER: RefCell<Option<GroupLeader>> = const { RefCell::new(None) });
    LEADER.with_borrow_mut(|leader| match leader {
        Some(leader) => Ok(leader.0.id()),
        None => {
            let child = Command::new("/bin/sh").args(["-c", ""]).process_group(0).spawn()?;
            Ok(leader.insert(GroupLeader(child)).0.id())
        }
    })
}

fn set_flag(option: c_int, value: c_ulong) -> io::Result<()> {
    const UNUSED: c_ulong = 0;
    // SAFETY: the options that we set take only numbers.
    succeeded(unsafe { prctl(option, value, UNUSED, UNUSED, UNUSED) })
}
