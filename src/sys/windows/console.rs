//! The console, set to use the same escape sequences as other terminals. Text passes both ways as
//! UTF-16, so its code page does not matter.

use std::io::{self, stdin, stdout};
use std::iter;
use std::os::windows::io::{AsHandle, BorrowedHandle};
use std::time::{Duration, Instant};

use super::kernel::{Success, succeeded, wait_for};
use super::signals::{is_interrupted, last_signal, set_catching};
use crate::sys::types::Interruption;

const ENABLE_WINDOW_INPUT: u32 = 0x8;
const ENABLE_MOUSE_INPUT: u32 = 0x10;
/// Without the quick-edit flag, this stops the console from using the mouse to select text.
const ENABLE_EXTENDED_FLAGS: u32 = 0x80;
const ENABLE_VIRTUAL_TERMINAL_INPUT: u32 = 0x200;
/// Keys arrive as escape sequences, and we are told of the mouse and of resizing.
const RAW_INPUT: u32 = ENABLE_WINDOW_INPUT
    | ENABLE_MOUSE_INPUT
    | ENABLE_EXTENDED_FLAGS
    | ENABLE_VIRTUAL_TERMINAL_INPUT;

const ENABLE_PROCESSED_OUTPUT: u32 = 0x1;
const ENABLE_VIRTUAL_TERMINAL_PROCESSING: u32 = 0x4;
/// The control characters and escape sequences that we print take effect.
const SEQUENCES_OUT: u32 = ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;

const KEY_EVENT: u16 = 1;
/// Ctrl-Break and some resizes do not arrive as input, so we check for them this often.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// `INPUT_RECORD`, with the fields that it has for a key.
#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Event {
    kind: u16,
    is_down: i32,
    repeats: u16,
    key_codes: [u16; 2],
    code_unit: u16,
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

    /// Waits for typed bytes. The result is empty if an interruption comes first, and `None` if
    /// `limit` passes first.
    pub fn read(&mut self, limit: Option<Duration>) -> io::Result<Option<Vec<u8>>> {
        let start = Instant::now();
        while !is_interrupted() && self.size == window_size() {
            let left = limit.map_or(POLL_INTERVAL, |limit| limit.saturating_sub(start.elapsed()));
            if left.is_zero() {
                return Ok(None);
            }
            if wait_for(&stdin(), left.min(POLL_INTERVAL))? {
                let text = read_typed_text()?;
                if !text.is_empty() {
                    return Ok(Some(text.into_bytes()));
                }
            }
        }
        Ok(Some(Vec::new()))
    }

    pub fn interruption(&mut self, _before_stop: fn()) -> io::Result<Option<Interruption>> {
        let before = std::mem::replace(&mut self.size, window_size());
        if let Some(signal) = last_signal() {
            Ok(Some(Interruption::Ended(signal)))
        } else if before != self.size {
            Ok(Some(Interruption::Disturbed))
        } else {
            Ok(None)
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        set_catching(false).ok();
    }
}

/// The characters among the events that are waiting.
fn read_typed_text() -> io::Result<String> {
    const ROOM: usize = 1024;
    let mut events = [Event::default(); ROOM];
    let mut count = 0;
    // SAFETY: `events` has room for that many records, and any bits make a valid `Event`.
    succeeded(unsafe {
        ReadConsoleInputW(stdin().as_handle(), events.as_mut_ptr(), ROOM as u32, &mut count)
    })?;
    let mut units = Vec::new();
    for event in events.iter().take(count as usize) {
        if event.kind == KEY_EVENT && event.is_down != 0 && event.code_unit != 0 {
            units.extend(iter::repeat_n(event.code_unit, event.repeats.max(1).into()));
        }
    }
    Ok(String::from_utf16_lossy(&units))
}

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
