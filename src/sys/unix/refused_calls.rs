//! The system calls that a confined program may not make. They are those that can change something
//! outside its run, and that Landlock does not govern.

use Family::*;

/// The last call that was known when this table was written, in Linux 6.1. Any later one is refused.
pub const LAST_KNOWN_CALL: u32 = 450;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    /// A file's mode, owner, times or extended attributes. A compiler needs these.
    Attributes,
    /// Other processes, the network, and objects that outlast a process.
    Outside,
    /// Landlock keeps these inside a run since Linux 6.12.
    Signals,
    /// Refused unless it names the run's own process group.
    Group,
    /// Refused unless it is about the caller itself.
    Limits,
    /// Refused if its request gives the kernel something, such as a file's flags.
    Control,
}

/// For a call that only x86-64 has.
pub const NONE: u32 = 0;

/// Each call's name, its number on x86-64, and its number on ARM64 and RISC-V.
pub const REFUSED_CALLS: [(Family, &str, u32, u32); 56] = [
    (Attributes, "chmod", 90, NONE),
    (Attributes, "fchmod", 91, 52),
    (Attributes, "fchmodat", 268, 53),
    (Attributes, "chown", 92, NONE),
    (Attributes, "fchown", 93, 55),
    (Attributes, "lchown", 94, NONE),
    (Attributes, "fchownat", 260, 54),
    (Attributes, "utime", 132, NONE),
    (Attributes, "utimes", 235, NONE),
    (Attributes, "futimesat", 261, NONE),
    (Attributes, "utimensat", 280, 88),
    (Attributes, "setxattr", 188, 5),
    (Attributes, "lsetxattr", 189, 6),
    (Attributes, "fsetxattr", 190, 7),
    (Attributes, "removexattr", 197, 14),
    (Attributes, "lremovexattr", 198, 15),
    (Attributes, "fremovexattr", 199, 16),
    (Outside, "socket", 41, 198),
    (Outside, "connect", 42, 203),
    (Outside, "bind", 49, 200),
    (Outside, "sendto", 44, 206),
    (Outside, "sendmsg", 46, 211),
    (Outside, "sendmmsg", 307, 269),
    (Outside, "io_uring_setup", 425, 425),
    (Outside, "setsid", 112, 157),
    (Outside, "setpriority", 141, 140),
    (Outside, "ioprio_set", 251, 30),
    (Outside, "sched_setparam", 142, 118),
    (Outside, "sched_setscheduler", 144, 119),
    (Outside, "sched_setaffinity", 203, 122),
    (Outside, "sched_setattr", 314, 274),
    (Outside, "shmget", 29, 194),
    (Outside, "shmat", 30, 196),
    (Outside, "shmctl", 31, 195),
    (Outside, "semget", 64, 190),
    (Outside, "semop", 65, 193),
    (Outside, "semtimedop", 220, 192),
    (Outside, "semctl", 66, 191),
    (Outside, "msgget", 68, 186),
    (Outside, "msgsnd", 69, 189),
    (Outside, "msgrcv", 70, 188),
    (Outside, "msgctl", 71, 187),
    (Outside, "mq_open", 240, 180),
    (Outside, "mq_unlink", 241, 181),
    (Outside, "add_key", 248, 217),
    (Outside, "request_key", 249, 218),
    (Outside, "keyctl", 250, 219),
    (Signals, "kill", 62, 129),
    (Signals, "tkill", 200, 130),
    (Signals, "tgkill", 234, 131),
    (Signals, "rt_sigqueueinfo", 129, 138),
    (Signals, "rt_tgsigqueueinfo", 297, 240),
    (Signals, "pidfd_send_signal", 424, 424),
    (Group, "setpgid", 109, 154),
    (Limits, "prlimit64", 302, 261),
    (Control, "ioctl", 16, 29),
];

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::process::{Command, Stdio};

    use super::*;

    /// Has the C compiler compare these numbers with those of a header of the kernel's.
    fn assert_numbers_match(header: &str, number: fn(u32, u32) -> u32) {
        let mut source = format!("#include <{header}>\n");
        for (_, name, x86_64, generic) in REFUSED_CALLS {
            source += &match number(x86_64, generic) {
                NONE => format!("#ifdef __NR_{name}\n#error {name} exists\n#endif\n"),
                number => format!("_Static_assert(__NR_{name} == {number}, \"{name}\");\n"),
            };
        }
        let mut compiler = Command::new("cc");
        compiler.args(["-fsyntax-only", "-x", "c", "-"]).stdin(Stdio::piped());
        let mut compiler = compiler.spawn().unwrap();
        compiler.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
        assert!(compiler.wait().unwrap().success());
    }

    #[test]
    fn the_numbers_are_those_of_the_kernels_headers() {
        assert_numbers_match("asm-generic/unistd.h", |_, generic| generic);
        if cfg!(target_arch = "x86_64") {
            assert_numbers_match("asm/unistd.h", |x86_64, _| x86_64);
        }
    }
}
