//! Confines a program on macOS, with the system's `sandbox-exec`. `landlock.rs` has the same
//! functions for Linux.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

const SYSTEM_FOLDERS: [&str; 10] = [
    "/usr",
    "/bin",
    "/sbin",
    "/System",
    "/Library",
    "/Applications",
    "/opt/homebrew",
    "/dev",
    "/private/etc",
    "/private/var/db",
];

/// Of the rules that fit, the last one counts. The loader lists `/` when a program starts. Through
/// most Mach services, a program could start another outside the sandbox. A sanitizer runs `atos`
/// on a pseudo-terminal of its own.
const RULES: &str = r#"(version 1) (allow default) (deny network*)
    (deny signal) (allow signal (target same-sandbox))
    (deny mach-lookup) (allow mach-lookup (global-name "com.apple.bsd.dirhelper")
        (global-name "com.apple.system.opendirectoryd.libinfo"))
    (deny file-write*) (allow file-write* (subpath (param "PATH0")) (literal "/dev/null"))
    (allow file-write-data (literal "/dev/ptmx") (regex #"^/dev/(fd/[012]|stdout|stderr)$")
        (require-all (regex #"^/dev/ttys[0-9]+$") (extension "com.apple.sandbox.pty")))
    (deny file-write-create (vnode-type SYMLINK))
    (deny file-read-data) (allow file-read-data (literal "/"))"#;
/// `cc` goes through `xcrun`, which keeps a cache outside `TMPDIR`.
const COMPILER_RULES: &str =
    r#"(allow file-read-data file-write* (regex #"^/private/var/folders/.*/xcrun_db"))"#;

pub struct Confinement {
    /// The writable folder, and then all that is readable.
    paths: Vec<PathBuf>,
}

impl Confinement {
    /// A program may write only in one folder. It may read that, these paths, and the system's.
    pub fn new(writable: &Path, readable: &[PathBuf]) -> io::Result<Confinement> {
        let mut paths = vec![writable.canonicalize()?];
        paths.extend(SYSTEM_FOLDERS.map(PathBuf::from));
        paths.extend(readable.iter().filter_map(|path| path.canonicalize().ok()));
        Ok(Confinement { paths })
    }

    /// The paths are passed as parameters, so that no file's name can become a rule.
    pub fn wrap(&self, command: Command, is_compiler: bool) -> Command {
        let mut wrapped = Command::new("/usr/bin/sandbox-exec");
        let mut rules = RULES.to_owned() + if is_compiler { COMPILER_RULES } else { "" };
        for (number, path) in self.paths.iter().enumerate() {
            rules += &format!(r#"(allow file-read-data (subpath (param "PATH{number}")))"#);
            wrapped.arg("-D").arg(format!("PATH{number}={}", path.display()));
        }
        wrapped.arg("-p").arg(rules).arg(command.get_program()).args(command.get_args());
        wrapped.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        if let Some(folder) = command.get_current_dir() {
            wrapped.current_dir(folder);
        }
        wrapped
    }

    /// The wrapped command does it all. The process group 0 is a new one.
    pub fn inside<T: Send>(
        &self,
        _is_compiler: bool,
        _terminal: Option<&File>,
        start: impl FnOnce(u32) -> io::Result<T> + Send,
    ) -> io::Result<T> {
        start(0)
    }
}
