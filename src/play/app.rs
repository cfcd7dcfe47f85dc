//! The stack of screens, and the loop that feeds it keys.

use std::io;
use std::time::Duration;

use super::canvas::{Canvas, Point};
use super::choice::Choice;
use super::colour::{Look, RED, TEXT};
use super::keys::Key;
use super::layout::{self, LEAST_WINDOW};
use super::record::Recorder;
use super::screen::{Next, Screen};
use super::terminal::{self, Input, Terminal};
use crate::console;
use crate::error::{Error, Result};
use crate::sys::{self, Signal};

const TICK: Duration = Duration::from_millis(45);

pub struct App {
    /// The last is in front. None is left once the player has quit.
    screens: Vec<Box<dyn Screen>>,
    seed: Option<u64>,
    recorder: Option<Recorder>,
    trouble: Option<Error>,
    farewell: String,
}

impl App {
    /// Opens each choice over the one before.
    pub fn new(choices: Vec<Choice>, seed: Option<u64>) -> Result<App> {
        let mut screens = Vec::new();
        for choice in choices {
            screens.push(choice.open(seed)?);
        }
        Ok(App { screens, seed, recorder: None, trouble: None, farewell: String::new() })
    }

    pub fn run(mut self, recorder: Option<Recorder>) -> Result<()> {
        self.recorder = recorder;
        self.record();
        let ending = self.converse();
        self.close_all();
        let (replays, recorded) = self.recorder.map_or((String::new(), Ok(())), Recorder::finish);
        let printed = console::print(&(self.farewell + &replays));
        match ending {
            Ok(Some(signal)) => sys::give_in_to(signal),
            Ok(None) => printed?,
            Err(error) if terminal::is_available() => return Err(Error::at("the terminal", error)),
            Err(_) => {} // the terminal has gone, and the player with it
        }
        recorded
    }

    /// Gives the signal that ended it, if one did.
    fn converse(&mut self) -> io::Result<Option<Signal>> {
        let look = Look::from_environment();
        let mut terminal = Terminal::open()?;
        while let Some(screen) = self.screens.last() {
            let tick = screen.is_animating().then_some(TICK);
            let size = terminal.size();
            terminal.show(self.frame(size, look))?;
            match terminal.next_input(tick)? {
                Input::Key(key @ (Key::Interrupt | Key::Tick)) => self.press(key),
                Input::Key(key) if layout::fits(size) => self.press(key),
                // No turn is played blind.
                Input::Key(Key::Sign('q')) => self.press(Key::Interrupt),
                Input::Key(_) | Input::Redraw => {}
                Input::Ended(signal) => return Ok(Some(signal)),
            }
        }
        Ok(None)
    }

    pub fn frame(&mut self, size: Point, look: Look) -> Canvas {
        let mut canvas = Canvas::new(size, look);
        if !layout::fits(size) {
            let needs = format!("Needs {} x {}", LEAST_WINDOW.x, LEAST_WINDOW.y);
            let has = format!("The window is {} x {}", size.x, size.y);
            for (line, text) in [&needs, &has, "Enlarge it, or q quits"].into_iter().enumerate() {
                canvas.centred(size.y.saturating_sub(3) / 2 + line, text, TEXT);
            }
        } else if let Some(screen) = self.screens.last_mut() {
            screen.draw(&mut canvas);
            if let Some(trouble) =
                self.recorder.as_ref().and_then(Recorder::trouble).or(self.trouble.as_ref())
            {
                layout::message(&mut canvas, &trouble.to_string(), RED);
            }
        }
        canvas
    }

    pub fn press(&mut self, key: Key) {
        let next = match self.screens.last_mut() {
            Some(screen) if key != Key::Interrupt => screen.press(key),
            _ => Next::Quit,
        };
        self.trouble = self.go(next).err();
        self.record();
    }

    fn go(&mut self, next: Next) -> Result<()> {
        match next {
            Next::Stay => return Ok(()),
            Next::Open(choice) => self.screens.push(choice.open(self.seed)?),
            Next::Replace(choice) => {
                let screen = choice.open(self.seed)?;
                self.close();
                self.screens.push(screen);
            }
            Next::Back => self.close(),
            Next::Quit => self.close_all(),
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.end_game();
        }
        Ok(())
    }

    fn close(&mut self) {
        if let Some(screen) = self.screens.pop() {
            self.farewell.extend(screen.unsaved());
        }
    }

    fn close_all(&mut self) {
        while !self.screens.is_empty() {
            self.close();
        }
    }

    fn record(&mut self) {
        if let (Some(recorder), Some(screen)) = (&mut self.recorder, self.screens.last()) {
            if let Some(recording) = screen.recording() {
                recorder.keep(recording);
            }
        }
    }
}
