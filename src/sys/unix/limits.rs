//! Limits that the programs we start inherit.

use std::ffi::c_int;
use std::io;
use std::sync::RwLock;

use super::c::succeeded;

/// C's `RLIMIT_FSIZE`, `RLIMIT_STACK` and `RLIMIT_CORE`.
const FILE_SIZE: c_int = 1;
const STACK_SIZE: c_int = 3;
const CORE_SIZE: c_int = 4;

#[cfg(target_env = "gnu")]
type Amount = std::ffi::c_ulong;
#[cfg(not(target_env = "gnu"))]
type Amount = u64;

/// C's `struct rlimit`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Limit {
    soft: Amount,
    hard: Amount,
}

unsafe extern "C" {
    safe fn getrlimit(resource: c_int, limit: &mut Limit) -> c_int;
    safe fn setrlimit(resource: c_int, limit: &Limit) -> c_int;
}

/// Held for reading while a program starts, as that is when it inherits our limits.
pub static STARTING: RwLock<()> = RwLock::new(());

/// Runs `work` so that no program it starts can write a file over `most_bytes`, or dump core. The
/// limits apply to us too until it ends: limiting only the child would make starting it slower.
pub fn with_small_files<T>(most_bytes: u32, work: impl FnOnce() -> T) -> io::Result<T> {
    let old_file_limit = set_soft(FILE_SIZE, |old| old.soft.min(most_bytes.into()))?;
    let old_core_limit = set_soft(CORE_SIZE, |_| 0)?;
    let result = work();
    succeeded(setrlimit(FILE_SIZE, &old_file_limit))?;
    succeeded(setrlimit(CORE_SIZE, &old_core_limit))?;
    Ok(result)
}

/// Lifts that limit for files of our own, such as a long table. No program starts meanwhile.
pub fn with_large_files<T>(work: impl FnOnce() -> T) -> T {
    let _lock = STARTING.write();
    let small = set_soft(FILE_SIZE, |old| old.hard);
    let result = work();
    if let Ok(small) = small {
        setrlimit(FILE_SIZE, &small);
    }
    result
}

/// Gives the programs that we start from now on this much stack, or the most that we may. Setting
/// it only in the child would need `fork`, which is slow. Our own threads have stacks of a fixed
/// size, so it does not affect them.
pub fn set_stack_size(bytes: u32) -> io::Result<()> {
    set_soft(STACK_SIZE, |old| old.hard.min(bytes.into())).map(drop)
}

/// Sets a soft limit to what `new` makes of the old limit, and returns the old limit.
fn set_soft(resource: c_int, new: impl FnOnce(Limit) -> Amount) -> io::Result<Limit> {
    let mut old = Limit::default();
    succeeded(getrlimit(resource, &mut old))?;
    succeeded(setrlimit(resource, &Limit { soft: new(old), ..old }))?;
    Ok(old)
}
