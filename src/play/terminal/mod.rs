//! Takes the terminal over, and always gives it back.

pub mod keys;
mod paint;

use std::collections::VecDeque;
use std::env;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::panic;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::layout::LEAST_WINDOW;
use crate::sys::{self, Signal, Signals, TerminalMode, Watch};
use keys::{Decoder, Key};

/// The alternate screen, no cursor, no wrapping, and mouse reports; then the same, undone.
const TAKE: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1006h";
const GIVE_BACK: &str = "\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
/// No real window is larger, and a frame's memory follows its size.
const MOST_CELLS_A_SIDE: u16 = 1000;

/// The mode to go back to, while the terminal is ours. It is global for the sake of the panic hook.
static MODE_BEFORE: Mutex<Option<TerminalMode>> = Mutex::new(None);

pub enum Input {
    Key(Key),
    /// The window has a new size, or has been drawn over.
    Redraw,
    Ended(Signal),
}

pub struct Terminal {
    // Files, because the standard streams would buffer keys and split frames.
    input: File,
    output: File,
    signals: Signals,
    decoder: Decoder,
    keys: VecDeque<Key>,
    shown: Option<Canvas>,
}

pub fn is_available() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && env::var("TERM").as_deref() != Ok("dumb")
}

impl Terminal {
    pub fn open() -> io::Result<Terminal> {
        // A job that starts in the background stops here, while signals can still end it.
        TerminalMode::current()?.apply()?;
        let caught = [&sys::ENDING[..], &[sys::RESIZED, sys::SUSPEND, sys::CONTINUE]].concat();
        let mut terminal = Terminal {
            input: io::stdin().as_fd().try_clone_to_owned()?.into(),
            output: io::stdout().as_fd().try_clone_to_owned()?.into(),
            signals: Signals::catch(&caught)?,
            decoder: Decoder::default(),
            keys: VecDeque::new(),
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
            self.output.write_all(TAKE.as_bytes())?;
        }
        Ok(())
    }

    pub fn size(&self) -> Point {
        match sys::window_size() {
            Some([rows @ (1..), columns @ (1..)]) => Point {
                x: columns.min(MOST_CELLS_A_SIDE).into(),
                y: rows.min(MOST_CELLS_A_SIDE).into(),
            },
            _ => LEAST_WINDOW,
        }
    }

    pub fn show(&mut self, frame: Canvas) -> io::Result<()> {
        self.output.write_all(paint::changes(self.shown.as_ref(), &frame).as_bytes())?;
        self.shown = Some(frame);
        Ok(())
    }

    /// Sleeps until there is something to do, or gives `Key::Tick` after `tick`.
    pub fn next_input(&mut self, tick: Option<Duration>) -> io::Result<Input> {
        loop {
            match self.keys.pop_front() {
                Some(Key::Suspend) => sys::suspend_job(),
                Some(key) => return Ok(Input::Key(key)),
                None => {}
            }
            if let Some(signal) = self.signals.take() {
                return self.on_signal(signal);
            }
            if self.keys.is_empty() {
                self.wait(tick)?;
            }
        }
    }

    fn wait(&mut self, tick: Option<Duration>) -> io::Result<()> {
        let patience = self.decoder.patience();
        let watches = [self.signals.watch(), Watch::reading(Some(&self.input))];
        match sys::wait_for(watches, patience.or(tick))? {
            [true, _] => {}
            [false, true] => {
                let mut bytes = [0; 1024];
                match self.input.read(&mut bytes)? {
                    0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                    count => self.keys.extend(self.decoder.feed(&bytes[..count])),
                }
            }
            [false, false] if patience.is_some() => self.keys.extend(self.decoder.give_up()),
            [false, false] => self.keys.push_back(Key::Tick),
        }
        Ok(())
    }

    /// After a stop, the terminal is taken again only in the foreground, and only once no signal
    /// is waiting: `kill` must be able to end a stopped game.
    fn on_signal(&mut self, first: Signal) -> io::Result<Input> {
        let mut next = Some(first);
        loop {
            match next {
                Some(sys::RESIZED | sys::CONTINUE) => {}
                Some(sys::SUSPEND) => {
                    give_back();
                    sys::give_in_to(sys::SUSPEND);
                }
                Some(signal) => return Ok(Input::Ended(signal)),
                None if sys::is_in_background() => {
                    sys::give_in_to(sys::SUSPEND);
                    // A job that has lost its shell cannot stop, and must not spin.
                    sys::wait_for([self.signals.watch()], Some(Duration::from_secs(1)))?;
                }
                None => return self.take().and(Ok(Input::Redraw)),
            }
            next = self.signals.take();
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn mode_before() -> MutexGuard<'static, Option<TerminalMode>> {
    MODE_BEFORE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Errors are dropped: they mean that there is no terminal left to restore.
fn give_back() {
    if let Some(mode) = mode_before().take() {
        io::stdout().write_all(GIVE_BACK.as_bytes()).ok();
        io::stdout().flush().ok();
        mode.apply().ok();
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// Runs itself again, and panics there. On Linux, a pseudo-terminal's master has a mode too.
    #[test]
    fn a_panic_gives_the_terminal_back_before_it_prints() {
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
