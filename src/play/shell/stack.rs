//! The open screens, one on top of another. The one in front gets the keys and draws the frame,
//! and its game is saved when it changes. Nothing here touches the terminal.

use std::cell::RefCell;
use std::rc::Rc;

use super::home::Home;
use super::record::{Recorder, Recording};
use super::screen::{Next, Screen, Stamp};
use super::shared_keys::SharedKey;
use super::unused_key;
use crate::error::Result;
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{ColourMode, RED, TEXT, YELLOW};
use crate::play::draw::layout::{self, SMALLEST_WINDOW};
use crate::play::terminal::keys::Key;
use crate::text::escape;

/// A long game is saved once no key has been pressed for this many ticks.
const TICKS_OF_REST: usize = 10;

/// Warnings about the levels that were opened, which have not been shown yet.
pub type Warnings = Rc<RefCell<Vec<String>>>;

pub struct Stack {
    /// The last is in front. None is left once the player has quit.
    screens: Vec<Box<dyn Screen>>,
    home: Rc<Home>,
    warnings: Warnings,
    remember: fn(&Home, &Recording),
    recorder: Option<Recorder>,
    /// The stamp that the game in front had when it was last saved.
    written: Option<Stamp>,
    ticks_since_key: usize,
    /// Errors and warnings that wait to be shown. Each key dismisses the first of them.
    notices: Vec<String>,
    /// Says that the last key did nothing. It covers the screen's message until the next key.
    unused_key: Option<String>,
    exit_message: String,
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
        let notices = [home.take_notices(), warnings.take()].concat();
        let exit_message = String::new();
        Stack {
            screens,
            home,
            warnings,
            remember,
            recorder: None,
            written,
            ticks_since_key: 0,
            notices,
            unused_key: None,
            exit_message,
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
        self.screens
            .last()
            .is_some_and(|screen| screen.is_animating() || screen.stamp() != self.written)
    }

    /// What to say on the way out, and whether every game was recorded.
    pub fn finish(mut self) -> (String, Result<()>) {
        self.press(Key::Interrupt);
        let (replays, recorded) = self.recorder.map_or((String::new(), Ok(())), Recorder::finish);
        let unshown: String = self.notices.iter().map(|notice| escape(notice) + "\n").collect();
        (unshown + &self.exit_message + &replays, recorded)
    }

    pub fn frame(&mut self, size: Point, colour_mode: ColourMode) -> Canvas {
        let mut canvas = Canvas::new(size, colour_mode);
        if !layout::fits(size) {
            let needs = format!("Needs {} x {}", SMALLEST_WINDOW.x, SMALLEST_WINDOW.y);
            let has = format!("The window is {} x {}", size.x, size.y);
            for (line, text) in [&needs, &has, "Enlarge it, or q quits"].into_iter().enumerate() {
                canvas.centred(size.y.saturating_sub(3) / 2 + line, text, TEXT);
            }
        } else if let Some(screen) = self.screens.last_mut() {
            screen.draw(&mut canvas);
            let recording =
                self.recorder.as_ref().and_then(Recorder::error).map(ToString::to_string);
            if let Some(notice) = recording.as_ref().or(self.notices.first()) {
                layout::message(&mut canvas, notice, RED);
            } else if let Some(notice) = &self.unused_key {
                layout::message(&mut canvas, notice, YELLOW);
            }
        }
        canvas
    }

    pub fn press(&mut self, key: Key) {
        self.ticks_since_key = if key == Key::Tick { self.ticks_since_key + 1 } else { 0 };
        let is_small_step = key.direction().is_some()
            || matches!(SharedKey::of(key), Some(SharedKey::Undo | SharedKey::Redo));
        let dismisses = key != Key::Tick && self.is_open() && !self.notices.is_empty();
        if dismisses {
            self.notices.remove(0);
        }
        // Any key but a small step may leave the game, so save its unsaved turns first.
        if self.ticks_since_key == TICKS_OF_REST || (key != Key::Tick && !is_small_step) {
            self.write();
        }
        let next = match self.screens.last_mut() {
            Some(screen) if key != Key::Interrupt => screen.press(key),
            _ => Next::Quit,
        };
        if key != Key::Tick {
            let is_unused = matches!(next, Next::Unused) && !dismisses;
            self.unused_key = if is_unused { unused_key::notice(key) } else { None };
        }
        if let Err(error) = self.go(next) {
            self.notices.push(error.to_string());
        }
        self.notices.extend(self.home.take_notices());
        self.notices.extend(self.warnings.take());
    }

    fn go(&mut self, next: Next) -> Result<()> {
        match next {
            Next::Stay | Next::Unused if self.can_wait() => return Ok(()),
            Next::Stay | Next::Unused => {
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
            Next::Quit => {
                while self.is_open() {
                    self.close();
                }
            }
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.end_game();
        }
        self.record_opening();
        Ok(())
    }

    /// Whether the writing of the game in front can be put off.
    fn can_wait(&self) -> bool {
        let stamp = self.screens.last().and_then(|screen| screen.stamp());
        stamp.is_some_and(|stamp| stamp.is_long && !stamp.has_ended)
    }

    fn close(&mut self) {
        if let Some(message) = self.screens.pop().and_then(|screen| screen.exit_message()) {
            self.exit_message += &message;
        }
    }

    fn record_opening(&mut self) {
        self.written = self.screens.last().and_then(|screen| screen.stamp());
        if let Some(recorder) = &mut self.recorder {
            if let Some(recording) = self.screens.last().and_then(|screen| screen.recording()) {
                recorder.keep(&recording);
            }
        }
    }

    /// Writes the game in front, if it has changed.
    fn write(&mut self) {
        let Some(screen) = self.screens.last().filter(|screen| screen.stamp() != self.written)
        else {
            return;
        };
        let before = std::mem::replace(&mut self.written, screen.stamp());
        let Some(recording) = screen.recording() else { return };
        (self.remember)(&self.home, &recording);
        if let Some(recorder) = &mut self.recorder {
            if before.map(|stamp| stamp.game) != self.written.map(|stamp| stamp.game) {
                recorder.end_game();
            }
            recorder.keep(&recording);
        }
    }
}
