//! The main loop: draw the screen in front, wait for a key, and pass the key to that screen.

use std::io;
use std::time::Duration;

use super::draw::colour::ColourMode;
use super::draw::layout;
use super::stack::Stack;
use super::terminal::keys::Key;
use super::terminal::{self, Input, Terminal};
use crate::console;
use crate::error::{Error, Result};
use crate::sys::{self, Signal};

/// The time between two frames of an animation.
const TICK: Duration = Duration::from_millis(45);

pub fn run(mut stack: Stack) -> Result<()> {
    let ending = event_loop(&mut stack);
    let (exit_message, recorded) = stack.finish();
    let printed = console::print(&exit_message);
    match ending {
        Ok(Some(signal)) => sys::reraise(signal),
        Ok(None) => printed?,
        Err(error) if terminal::is_available() => return Err(Error::at("the terminal", error)),
        Err(_) => {} // the terminal has gone, and the player with it
    }
    recorded
}

/// Runs until the player quits or a signal ends the program, and gives that signal.
fn event_loop(stack: &mut Stack) -> io::Result<Option<Signal>> {
    let colour_mode = ColourMode::from_environment();
    let mut terminal = Terminal::open()?;
    while stack.is_open() {
        let size = terminal.size();
        terminal.show(stack.frame(size, colour_mode))?;
        let tick = stack.wants_ticks.then_some(TICK);
        match terminal.next_input(tick)? {
            Input::Tick => stack.tick(),
            Input::Key(key) if layout::fits(size) => stack.press(key),
            // The window is too small to show the game, so only quitting is allowed.
            Input::Key(Key::Char('q') | Key::Interrupt) => stack.press(Key::Interrupt),
            Input::Paste(text) if layout::fits(size) => stack.paste(&text),
            Input::Key(_) | Input::Paste(_) | Input::Redraw => {}
            Input::Ended(signal) => return Ok(Some(signal)),
        }
    }
    Ok(None)
}
