//! Limits that the programs we start inherit.

use std::ffi::c_int;
use std::io;

use super::c::succeeded;

const FILE_SIZE: c_int = 1;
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

/// No program that `work` starts can write a larger file, or dump core. Nor can we, until it ends:
/// to limit only the child would take a slower way of starting it.
pub fn with_small_files<T>(most_bytes: u32, work: impl FnOnce() -> T) -> io::Result<T> {
    let (files, cores) = (lower(FILE_SIZE, most_bytes.into())?, lower(CORE_SIZE, 0)?);
    let result = work();
    succeeded(setrlimit(FILE_SIZE, &files))?;
    succeeded(setrlimit(CORE_SIZE, &cores))?;
    Ok(result)
}

/// Gives the limit that was there.
fn lower(resource: c_int, most: Amount) -> io::Result<Limit> {
    let mut before = Limit::default();
    succeeded(getrlimit(resource, &mut before))?;
    succeeded(setrlimit(resource, &Limit { soft: before.soft.min(most), ..before }))?;
    Ok(before)
}
