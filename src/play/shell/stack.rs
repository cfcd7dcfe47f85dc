//! The open screens: keys in, frames out, and no terminal.

use std::cell::RefCell;
use std::rc::Rc;

use super::home::Home;
use super::record::{Recorder, Recording};
use super::screen::{Next, Screen, Stamp};
use super::shared_keys::SharedKey;
use crate::error::Result;
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{Look, RED, TEXT};
use crate::play::draw::layout::{self, LEAST_WINDOW};
use crate::play::terminal::keys::Key;
use crate::text::escape;

/// A long game is written once the keys have rested for this long.
const TICKS_OF_REST: usize = 10;

/// About the levels that were opened, and not shown yet.
pub type Warnings = Rc<RefCell<Vec<String>>>;

pub struct Stack {
    /// The last is in front. None is left once the player has quit.
    screens: Vec<Box<dyn Screen>>,
    home: Rc<Home>,
    warnings: Warnings,
    remember: fn(&Home, &Recording),
    recorder: Option<Recorder>,
    /// Of the game in front, as it was last written.
    written: Option<Stamp>,
    ticks_since_key: usize,
    /// Shown until the next key, the first first.
    troubles: Vec<String>,
    farewell: String,
}

impl Stack {
    /// `remember` is given the game in front whenever it changes.
    pub fn new(
        screens: Vec<Box<dyn Screen>>,
        home: Rc<Home>,
        warnings: Warnings,
        remember: fn(&Home, &Recording),
    ) -> Stack {
        let written = screens.last().and_then(|screen| screen.stamp());
        let (troubles, farewell) = ([home.take_news(), warnings.take()].concat(), String::new());
        Stack {
            screens,
            home,
            warnings,
            remember,
            recorder: None,
            written,
            ticks_since_key: 0,
            troubles,
            farewell,
        }
    }

    pub fn record_with(&mut self, recorder: Recorder) {
        self.recorder = Some(recorder);
        self.record_opening();
    }

    pub fn is_open(&self) -> bool {
        !self.screens.is_empty()
    }

    pub fn wants_ticks(&self) -> bool {
        self.screens.last().is_some_and(|it| it.is_animating() || it.stamp() != self.written)
    }

    /// What to say on the way out, and whether every game was recorded.
    pub fn finish(mut self) -> (String, Result<()>) {
        self.press(Key::Interrupt);
        let (replays, recorded) = self.recorder.map_or((String::new(), Ok(())), Recorder::finish);
        let untold: String = self.troubles.iter().map(|it| escape(it) + "\n").collect();
        (untold + &self.farewell + &replays, recorded)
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
            let recording =
                self.recorder.as_ref().and_then(Recorder::trouble).map(ToString::to_string);
            if let Some(trouble) = recording.as_ref().or(self.troubles.first()) {
                layout::message(&mut canvas, trouble, RED);
            }
        }
        canvas
    }

    pub fn press(&mut self, key: Key) {
        self.ticks_since_key = if key == Key::Tick { self.ticks_since_key + 1 } else { 0 };
        let is_small_step = key.direction().is_some()
            || matches!(SharedKey::of(key), Some(SharedKey::Undo | SharedKey::Redo));
        if key != Key::Tick && self.is_open() {
            self.troubles.drain(..self.troubles.len().min(1));
        }
        if self.ticks_since_key == TICKS_OF_REST || (key != Key::Tick && !is_small_step) {
            self.write();
        }
        let next = match self.screens.last_mut() {
            Some(screen) if key != Key::Interrupt => screen.press(key),
            _ => Next::Quit,
        };
        if let Err(error) = self.go(next) {
            self.troubles.push(error.to_string());
        }
        self.troubles.extend(self.home.take_news());
        self.troubles.extend(self.warnings.take());
    }

    fn go(&mut self, next: Next) -> Result<()> {
        match next {
            Next::Stay if self.can_wait() => return Ok(()),
            Next::Stay => {
                self.write();
                return Ok(());
            }
            Next::Open(opened) => self.screens.push(opened?),
            Next::Replace(opened) => {
                let screen = opened?;
                self.close();
                self.screens.push(screen);
            }
            Next::Back => {
                self.close();
                if let Some(screen) = self.screens.last_mut() {
                    screen.refresh();
                }
            }
            Next::Quit => (0..self.screens.len()).for_each(|_| self.close()),
        }
        self.recorder.iter_mut().for_each(Recorder::end_game);
        self.record_opening();
        Ok(())
    }

    /// Whether the writing of the game in front can be put off.
    fn can_wait(&self) -> bool {
        let stamp = self.screens.last().and_then(|screen| screen.stamp());
        stamp.is_some_and(|it| it.is_long && !it.has_ended)
    }

    fn close(&mut self) {
        self.farewell.extend(self.screens.pop().and_then(|screen| screen.farewell()));
    }

    fn record_opening(&mut self) {
        self.written = self.screens.last().and_then(|screen| screen.stamp());
        if let Some(recorder) = &mut self.recorder {
            self.screens.last().and_then(|it| it.recording()).inspect(|it| recorder.keep(it));
        }
    }

    /// Writes the game in front, if it has changed.
    fn write(&mut self) {
        let Some(screen) = self.screens.last().filter(|it| it.stamp() != self.written) else {
            return;
        };
        let before = std::mem::replace(&mut self.written, screen.stamp());
        let Some(recording) = screen.recording() else { return };
        (self.remember)(&self.home, &recording);
        if let Some(recorder) = &mut self.recorder {
            if before.map(|it| it.game) != self.written.map(|it| it.game) {
                recorder.end_game();
            }
            recorder.keep(&recording);
        }
    }
}
