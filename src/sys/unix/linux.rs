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
        let Some(stat) = Stat::parse(&String::from_utf8_lossy(&read("stat"))) else { continue };
        usage.memory_bytes += stat.pages * sysconf(PAGE_SIZE) as u64;
        let activity = usage.activity.get_or_insert_with(Activity::default);
        activity.cpu_time += TICK * stat.ticks as u32;
        activity.is_runnable |= stat.is_runnable;
        let children = read(&format!("task/{id}/children"));
        unvisited.extend(String::from_utf8_lossy(&children).split_whitespace().map(String::from));
    }
    usage
}

/// What we need from `/proc/PID/stat`.
#[derive(Debug, PartialEq)]
struct Stat {
    is_runnable: bool,
    /// Its own CPU time, and that of its children that have ended.
    ticks: u64,
    /// Those that are resident in memory.
    pages: u64,
}

impl Stat {
    fn parse(text: &str) -> Option<Stat> {
        // The program's name comes before these, in brackets, and may hold any character.
        let fields: Vec<_> = text.rsplit_once(") ")?.1.split(' ').collect();
        // Numbered as in `man proc`.
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Stat {
            is_runnable: fields[0] == "R",
            ticks: (14..=17).map(field).sum::<Option<u64>>()?,
            pages: field(24)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Stat;

    #[test]
    fn a_programs_name_cannot_shift_the_fields() {
        let text =
            "71 (a) S (b) R 70 71 70 0 -1 4194304 90 0 0 0 1 20 300 4000 20 0 1 0 55 2592768 221 0";
        assert_eq!(Stat::parse(text), Some(Stat { is_runnable: true, ticks: 4321, pages: 221 }));
        assert_eq!(Stat::parse(""), None);
    }
}
