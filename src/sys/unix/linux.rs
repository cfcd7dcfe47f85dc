//! What Linux does in its own way. `macos.rs` has the same functions.

use std::ffi::{c_char, c_int, c_long, c_uint};
use std::fs::{self, File};
use std::io;
use std::os::fd::FromRawFd;
use std::time::Duration;

use super::c::succeeded;
use crate::sys::types::{Activity, Usage};

/// C's `MFD_CLOEXEC` and `_SC_PAGESIZE`.
const CLOSE_ON_EXEC: c_uint = 1;
const PAGE_SIZE: c_int = 30;
/// The unit of the times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

unsafe extern "C" {
    fn memfd_create(name: *const c_char, flags: c_uint) -> c_int;
    safe fn sysconf(name: c_int) -> c_long;
}

/// An empty file that is gone once it is closed. It is in memory, so it needs no room on a disk.
pub fn unnamed_file() -> io::Result<File> {
    // SAFETY: the name is a C string.
    let descriptor = unsafe { memfd_create(c"input".as_ptr(), CLOSE_ON_EXEC) };
    succeeded(descriptor)?;
    // SAFETY: the descriptor is open, and nothing else owns it.
    Ok(unsafe { File::from_raw_fd(descriptor) })
}

/// Of a process and all its descendants, as the program may have been started by a script.
pub fn usage(id: u32) -> Usage {
    let mut usage = Usage::default();
    let mut unvisited = vec![id.to_string()];
    while let Some(id) = unvisited.pop() {
        let read = |name: &str| fs::read(format!("/proc/{id}/{name}")).unwrap_or_default();
        add_stat(&mut usage, &String::from_utf8_lossy(&read("stat")));
        let children = read(&format!("task/{id}/children"));
        unvisited.extend(String::from_utf8_lossy(&children).split_whitespace().map(String::from));
    }
    usage
}

/// Adds what a `/proc/PID/stat` says. `None` if the process has gone.
fn add_stat(usage: &mut Usage, stat: &str) -> Option<()> {
    // The program's name comes before these, in brackets, and may hold any character.
    let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
    // Numbered as in `man proc`.
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    // Its own CPU time, and that of its children that have ended.
    let ticks: u64 = (14..=17).map(field).sum::<Option<_>>()?;
    let resident_pages = field(24)?;
    usage.memory_bytes += resident_pages * sysconf(PAGE_SIZE) as u64;
    let activity = usage.activity.get_or_insert_with(Activity::default);
    activity.cpu_time += TICK * ticks as u32;
    activity.is_runnable |= fields[0] == "R";
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_programs_name_cannot_shift_the_fields() {
        let text =
            "71 (a) S (b) R 70 71 70 0 -1 4194304 90 0 0 0 1 20 300 4000 20 0 1 0 55 2592768 221 0";
        let mut usage = Usage::default();
        assert_eq!(add_stat(&mut usage, text), Some(()));
        assert_eq!(add_stat(&mut usage, ""), None);
        let Activity { cpu_time, is_runnable } = usage.activity.unwrap();
        assert_eq!((cpu_time, is_runnable), (TICK * 4321, true));
        assert_eq!(usage.memory_bytes, 221 * sysconf(PAGE_SIZE) as u64);
    }
}
