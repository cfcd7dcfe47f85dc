//! The console, set to speak as other terminals do. Text passes both ways as UTF-16, so its code
//! page does not matter.

use std::io::{self, stdin, stdout};
use std::os::windows::io::{AsHandle, BorrowedHandle};
use std::time::{Duration, Instant};

use super::kernel::{Success, succeeded, wait_for};
use super::signals::{is_interrupted, last_signal, set_catching};
use crate::sys::types::Interruption;

/// Escape sequences for keys (0x200), the mouse for us and not for selecting (0x90), and resizing.
const RAW_INPUT: u32 = 0x200 | 0x90 | 0x8;
/// Control characters (0x1) and escape sequences (0x4) take effect.
const SEQUENCES_OUT: u32 = 0x1 | 0x4;
const KEY_EVENT: u16 = 1;
/// Neither Ctrl-Break nor every resizing comes as input.
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// `INPUT_RECORD`, with the fields that it has for a key.
#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Event {
    kind: u16,
    is_down: i32,
    repeats: u16,
    key_codes: [u16; 2],
    unit: u16,
    modifiers: u32,
}

/// `CONSOLE_SCREEN_BUFFER_INFO`.
#[repr(C)]
#[derive(Default)]
struct Screen {
    size_cursor_and_colour: [i16; 5],
    window: [i16; 4],
    largest_window: [i16; 2],
}

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn GetConsoleMode(console: BorrowedHandle, mode: &mut u32) -> Success;
    safe fn SetConsoleMode(console: BorrowedHandle, mode: u32) -> Success;
    safe fn GetConsoleScreenBufferInfo(console: BorrowedHandle, screen: &mut Screen) -> Success;
    fn ReadConsoleInputW(
        console: BorrowedHandle,
        events: *mut Event,
        room: u32,
        count: &mut u32,
    ) -> Success;
}

pub struct Keyboard {
    size: Option<[u16; 2]>,
}

impl Keyboard {
    pub fn open() -> io::Result<Keyboard> {
        set_catching(true)?;
        Ok(Keyboard { size: window_size() })
    }

    /// What is typed next: nothing if there is an interruption first, and `None` after `limit`.
    pub fn read(&mut self, limit: Option<Duration>) -> io::Result<Option<Vec<u8>>> {
        let start = Instant::now();
        while !is_interrupted() && self.size == window_size() {
            let left = limit.map_or(LOOK_EVERY, |limit| limit.saturating_sub(start.elapsed()));
            if left.is_zero() {
                return Ok(None);
            }
            if wait_for(&stdin(), left.min(LOOK_EVERY))? {
                match typed()? {
                    text if text.is_empty() => {}
                    text => return Ok(Some(text.into_bytes())),
                }
            }
        }
        Ok(Some(Vec::new()))
    }

    pub fn interruption(&mut self, _before_stop: fn()) -> io::Result<Option<Interruption>> {
        let before = std::mem::replace(&mut self.size, window_size());
        let resized = (before != self.size).then_some(Interruption::Disturbed);
        Ok(last_signal().map(Interruption::Ended).or(resized))
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        set_catching(false).ok();
    }
}

/// The characters among the events that are waiting.
fn typed() -> io::Result<String> {
    const ROOM: usize = 1024;
    let (mut events, mut count) = ([Event::default(); ROOM], 0);
    // SAFETY: `events` has room for that many records, and any bits make a valid `Event`.
    succeeded(unsafe {
        ReadConsoleInputW(stdin().as_handle(), events.as_mut_ptr(), ROOM as u32, &mut count)
    })?;
    let is_typing = |it: &&Event| it.kind == KEY_EVENT && it.is_down != 0 && it.unit != 0;
    let keys = events.iter().take(count as usize).filter(is_typing);
    let units: Vec<_> = keys.flat_map(|key| vec![key.unit; key.repeats.max(1).into()]).collect();
    Ok(String::from_utf16_lossy(&units))
}

/// Windows has no job control.
pub fn suspend_job() {}

#[derive(Clone, Copy)]
pub struct TerminalMode {
    input: u32,
    output: u32,
}

impl TerminalMode {
    pub fn current() -> io::Result<TerminalMode> {
        let mut mode = TerminalMode { input: 0, output: 0 };
        succeeded(GetConsoleMode(stdin().as_handle(), &mut mode.input))?;
        succeeded(GetConsoleMode(stdout().as_handle(), &mut mode.output))?;
        Ok(mode)
    }

    /// Each key arrives at once, unechoed, and Ctrl-C is a key like any other.
    pub fn raw(self) -> TerminalMode {
        TerminalMode { input: RAW_INPUT, output: self.output | SEQUENCES_OUT }
    }

    /// The output is first, so that a console that is too old refuses before anything has changed.
    pub fn apply(&self) -> io::Result<()> {
        succeeded(SetConsoleMode(stdout().as_handle(), self.output))?;
        succeeded(SetConsoleMode(stdin().as_handle(), self.input))
    }
}

/// Rows and columns.
pub fn window_size() -> Option<[u16; 2]> {
    let mut screen = Screen::default();
    succeeded(GetConsoleScreenBufferInfo(stdout().as_handle(), &mut screen)).ok()?;
    let [left, top, right, bottom] = screen.window;
    Some([bottom.abs_diff(top) + 1, right.abs_diff(left) + 1])
}
