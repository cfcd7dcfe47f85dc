//! What macOS does in its own way. `linux.rs` has the same functions.

use std::ffi::c_int;

use super::c::succeeded;
pub use crate::sys::temporary::unnamed_file;
use crate::sys::types::Usage;

/// C's `struct rusage_info_v0`.
#[repr(C)]
#[derive(Default)]
struct Resources {
    before: [u64; 9],
    physical_footprint: u64,
    after: [u64; 2],
}

unsafe extern "C" {
    fn proc_pid_rusage(id: c_int, version: c_int, resources: &mut Resources) -> c_int;
}

/// Only the memory, and only of the process itself.
pub fn usage(id: u32) -> Usage {
    let mut resources = Resources::default();
    // SAFETY: `resources` has the layout of version 0.
    let result = succeeded(unsafe { proc_pid_rusage(id as c_int, 0, &mut resources) });
    Usage { memory_bytes: result.map_or(0, |()| resources.physical_footprint), activity: None }
}
