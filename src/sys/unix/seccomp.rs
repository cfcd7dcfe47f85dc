//! Keeps a thread, and the programs that it starts, from making a socket. Landlock's own rules for
//! the network are recent, and do not cover every protocol.

use std::env::consts::ARCH;
use std::ffi::{c_int, c_ulong};
use std::io;

use super::c::succeeded;

/// C's `PR_SET_SECCOMP` and `SECCOMP_MODE_FILTER`.
const SET_SECCOMP: c_int = 22;
const FILTER: c_ulong = 2;

/// Instructions of the kernel's filter language, BPF.
const LOAD: u16 = 0x20;
const JUMP_IF_EQUAL: u16 = 0x15;
const JUMP_IF_AT_LEAST: u16 = 0x35;
const RETURN: u16 = 0x06;
/// Where a filter finds the number of the call, and the kind of processor that it is for.
const CALL: u32 = 0;
const PROCESSOR: u32 = 4;
const ALLOW: u32 = 0x7FFF_0000;
/// The call fails with `EACCES`.
const REFUSE: u32 = 0x0005_0000 | 13;

/// `io_uring` can make sockets too.
const IO_URING_SETUP: u32 = 425;
/// x86-64 has a second set of calls from this number on.
const OTHER_NUMBERING: u32 = 0x4000_0000;

/// C's `struct sock_filter`. A jump skips `if_true` or `if_false` instructions.
#[repr(C)]
struct Instruction {
    code: u16,
    if_true: u8,
    if_false: u8,
    value: u32,
}

/// C's `struct sock_fprog`.
#[repr(C)]
struct Filter {
    length: u16,
    instructions: *const Instruction,
}

unsafe extern "C" {
    pub fn prctl(option: c_int, ...) -> c_int;
}

pub fn refuse_sockets() -> io::Result<()> {
    // C's `AUDIT_ARCH_*` and `SYS_socket`.
    let (processor, socket) = match ARCH {
        "x86_64" => (0xC000_003E, 41),
        "aarch64" => (0xC000_00B7, 198),
        "riscv64" => (0xC000_00F3, 198),
        _ => return Err(io::Error::other("it needs a 64-bit system")),
    };
    let step = |code, value, if_true, if_false| Instruction { code, if_true, if_false, value };
    // Every jump goes to the last instruction.
    let instructions = [
        step(LOAD, PROCESSOR, 0, 0),
        step(JUMP_IF_EQUAL, processor, 0, 5),
        step(LOAD, CALL, 0, 0),
        step(JUMP_IF_EQUAL, socket, 3, 0),
        step(JUMP_IF_EQUAL, IO_URING_SETUP, 2, 0),
        step(JUMP_IF_AT_LEAST, OTHER_NUMBERING, 1, 0),
        step(RETURN, ALLOW, 0, 0),
        step(RETURN, REFUSE, 0, 0),
    ];
    let filter = Filter { length: instructions.len() as u16, instructions: instructions.as_ptr() };
    // SAFETY: the filter has the kernel's layout, and the kernel copies it during the call.
    succeeded(unsafe { prctl(SET_SECCOMP, FILTER, &filter) })
}
