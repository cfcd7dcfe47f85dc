//! Takes the terminal over, and always gives it back.
//!
//! This file enters and leaves full-screen mode, and waits for input: start at `Terminal::open`.
//! `input.rs` picks pastes out of the bytes that arrive, and `keys.rs` turns the rest into keys.
//! `paint.rs` turns a frame into bytes.

mod input;
pub mod keys;
mod paint;

use std::collections::VecDeque;
use std::env;
use std::io::{self, IsTerminal, Write};
use std::panic;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::layout::SMALLEST_WINDOW;
use crate::sys::{self, Interruption, Keyboard, Signal, TerminalMode};
use input::InputDecoder;
use keys::Key;

/// Switches to the alternate screen, hides the cursor, stops wrapping, and asks for mouse reports
/// and bracketed paste.
const TAKE: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?2004h";
/// Undoes `TAKE`. It also clears the screen, or else a terminal with no alternate screen would
/// show the prompt in the middle of the picture.
const GIVE_BACK: &str =
    "\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[0m\x1b[H\x1b[J\x1b[?7h\x1b[?25h\x1b[?1049l";
/// No real window is larger, and a frame's memory follows its size.
const MOST_CELLS_PER_SIDE: u16 = 1000;

/// The mode to go back to, while the terminal is ours. It is global for the sake of the panic hook.
static MODE_BEFORE: Mutex<Option<TerminalMode>> = Mutex::new(None);

#[derive(Debug, PartialEq)]
pub enum Input {
    Key(Key),
    /// One line, with no control characters.
    Paste(String),
    /// The window has a new size, or has been drawn over.
    Redraw,
    /// Time has passed with no key.
    Tick,
    Ended(Signal),
}

pub struct Terminal {
    keyboard: Keyboard,
    decoder: InputDecoder,
    inputs: VecDeque<Input>,
    shown: Option<Canvas>,
}

pub fn is_available() -> bool {
    streams_are_terminals()
        && !lacks_console()
        && (sys::CONSOLE_IS_MODERN || env::var("TERM").as_deref() != Ok("dumb"))
}

/// Git Bash on Windows may give us pipes that count as terminals, but have no mode to set.
pub fn lacks_console() -> bool {
    streams_are_terminals() && TerminalMode::current().is_err()
}

fn streams_are_terminals() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

impl Terminal {
    pub fn open() -> io::Result<Terminal> {
        let mut terminal = Terminal {
            keyboard: Keyboard::open()?,
            decoder: InputDecoder::default(),
            inputs: VecDeque::new(),
            shown: None,
        };
        let print_panic = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            give_back();
            print_panic(panic);
        }));
        terminal.take()?;
        Ok(terminal)
    }

    fn take(&mut self) -> io::Result<()> {
        self.shown = None;
        let mode = TerminalMode::current()?;
        mode.raw().apply()?;
        if mode_before().is_none() {
            *mode_before() = Some(mode);
            write(TAKE)?;
        }
        Ok(())
    }

    pub fn size(&self) -> Point {
        match sys::window_size() {
            Some([rows @ (1..), columns @ (1..)]) => Point {
                x: columns.min(MOST_CELLS_PER_SIDE).into(),
                y: rows.min(MOST_CELLS_PER_SIDE).into(),
            },
            _ => SMALLEST_WINDOW,
        }
    }

    pub fn show(&mut self, frame: Canvas) -> io::Result<()> {
        write(&paint::changes(self.shown.as_ref(), &frame))?;
        self.shown = Some(frame);
        Ok(())
    }

    /// Sleeps until there is something to do, or gives `Input::Tick` after `tick`.
    pub fn next_input(&mut self, tick: Option<Duration>) -> io::Result<Input> {
        loop {
            match self.inputs.pop_front() {
                Some(Input::Key(Key::Suspend)) => sys::suspend_job(),
                Some(input) => return Ok(input),
                None => {}
            }
            match self.keyboard.interruption(give_back)? {
                Some(Interruption::Disturbed) => return self.take().and(Ok(Input::Redraw)),
                Some(Interruption::Ended(signal)) => return Ok(Input::Ended(signal)),
                None if self.inputs.is_empty() => self.wait(tick)?,
                None => {}
            }
        }
    }

    fn wait(&mut self, tick: Option<Duration>) -> io::Result<()> {
        // The decoder has a timeout only while it waits for the rest of a key or a paste.
        let timeout = self.decoder.timeout();
        match self.keyboard.read(timeout.or(tick))? {
            Some(bytes) if bytes.is_empty() => {}
            Some(bytes) => self.inputs.extend(self.decoder.feed(&bytes)),
            None if timeout.is_some() => self.inputs.extend(self.decoder.time_out()),
            None => self.inputs.push_back(Input::Tick),
        }
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn write(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes())?;
    io::stdout().flush()
}

fn mode_before() -> MutexGuard<'static, Option<TerminalMode>> {
    MODE_BEFORE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Errors are dropped: they mean that there is no terminal left to restore.
fn give_back() {
    if let Some(mode) = mode_before().take() {
        write(GIVE_BACK).ok();
        mode.apply().ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs itself again, and panics there. On Linux, a pseudo-terminal's master has a mode too.
    #[test]
    fn a_panic_gives_the_terminal_back_before_it_prints() {
        if env::consts::OS != "linux" {
            return;
        }
        if env::var_os("PANIC_ON_PURPOSE").is_some() {
            let _terminal = Terminal::open().unwrap();
            panic!("on purpose");
        }
        let script = r#"exec <>/dev/ptmx 2>&1; mode=$(stty -g) &&
            ! PANIC_ON_PURPOSE=1 "$0" a_panic_gives --nocapture && [ "$mode" = "$(stty -g)" ]"#;
        let mut shell = std::process::Command::new("sh");
        let run = shell.args(["-c", script]).arg(env::current_exe().unwrap()).output().unwrap();
        let output = String::from_utf8_lossy(&run.stdout);
        assert!(run.status.success(), "it did not panic, or left the mode changed: {output:?}");
        assert!(output.split_once(GIVE_BACK).unwrap().1.contains("on purpose"));
    }
}
