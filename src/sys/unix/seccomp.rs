//! Keeps a thread, and the programs that it starts, from making the calls of `refused_calls.rs`.

use std::env::consts::ARCH;
use std::ffi::{c_int, c_ulong};
use std::io;

use super::c::succeeded;
use super::refused_calls::{Family, LAST_KNOWN_CALL, NONE, REFUSED_CALLS};

/// C's `PR_SET_SECCOMP` and `SECCOMP_MODE_FILTER`.
const SET_SECCOMP: c_int = 22;
const FILTER: c_ulong = 2;

/// Instructions of the kernel's filter language, BPF.
const LOAD: u16 = 0x20;
const JUMP_IF_EQUAL: u16 = 0x15;
const JUMP_IF_OVER: u16 = 0x25;
const JUMP_IF_HAS_BIT: u16 = 0x45;
const RETURN: u16 = 0x06;
/// Where a filter finds the call's number, the kind of processor that it is for, and its arguments.
const CALL: u32 = 0;
const PROCESSOR: u32 = 4;
const FIRST_ARGUMENT: u32 = 16;
const SECOND_ARGUMENT: u32 = 24;
const ALLOW: u32 = 0x7FFF_0000;
/// The call fails with `EACCES`, or with `ENOSYS` as if it did not exist.
const REFUSE: u32 = 0x0005_0000 | 13;
const UNKNOWN: u32 = 0x0005_0000 | 38;
/// C's `_IOC_WRITE`, where it stands in a request.
const REQUEST_WRITES: u32 = 1 << 30;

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

/// Refuses every family but those that are `allowed`. A process may still join the process `group`.
pub fn refuse_calls(allowed: &[Family], group: u32) -> io::Result<()> {
    // C's `AUDIT_ARCH_*`.
    let processor = match ARCH {
        "x86_64" => 0xC000_003E,
        "aarch64" => 0xC000_00B7,
        "riscv64" => 0xC000_00F3,
        _ => return Err(io::Error::other("it needs a 64-bit system")),
    };
    let step = |code, value| Instruction { code, if_true: 0, if_false: 0, value };
    // Each of these two decides whether the next instruction is run.
    let when = |code, value| Instruction { if_false: 1, ..step(code, value) };
    let unless = |code, value| Instruction { if_true: 1, ..step(code, value) };
    let mut instructions = vec![
        // Without this, the kernel works out every call's verdict in advance, which takes longer
        // than a whole short game saves by it.
        step(LOAD, FIRST_ARGUMENT),
        step(LOAD, PROCESSOR),
        unless(JUMP_IF_EQUAL, processor),
        step(RETURN, UNKNOWN),
        step(LOAD, CALL),
        when(JUMP_IF_OVER, LAST_KNOWN_CALL),
        step(RETURN, UNKNOWN),
    ];
    for (family, _, on_x86_64, elsewhere) in REFUSED_CALLS {
        let call = if ARCH == "x86_64" { on_x86_64 } else { elsewhere };
        let by_argument = |argument, test| {
            vec![step(LOAD, argument), test, step(RETURN, REFUSE), step(RETURN, ALLOW)]
        };
        let verdict = match family {
            _ if call == NONE || allowed.contains(&family) => continue,
            Family::Group => by_argument(SECOND_ARGUMENT, unless(JUMP_IF_EQUAL, group)),
            Family::Limits => by_argument(FIRST_ARGUMENT, unless(JUMP_IF_EQUAL, 0)),
            Family::Control => by_argument(SECOND_ARGUMENT, when(JUMP_IF_HAS_BIT, REQUEST_WRITES)),
            _ => vec![step(RETURN, REFUSE)],
        };
        instructions
            .push(Instruction { if_false: verdict.len() as u8, ..step(JUMP_IF_EQUAL, call) });
        instructions.extend(verdict);
    }
    instructions.push(step(RETURN, ALLOW));
    let filter = Filter { length: instructions.len() as u16, instructions: instructions.as_ptr() };
    // SAFETY: the filter has the kernel's layout, and the kernel copies it during the call.
    succeeded(unsafe { prctl(SET_SECCOMP, FILTER, &filter) })
}
