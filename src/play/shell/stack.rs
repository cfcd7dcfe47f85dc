//! The open screens, one on top of another. The one in front gets the keys and draws the frame.
//! Nothing here touches the terminal.

use std::cell::RefCell;
use std::rc::Rc;

use super::saving::autosave::Autosave;
use super::saving::home::Home;
use super::saving::recorder::Recorder;
use super::saving::store;
use super::screen::{Next, Screen};
use super::unused_key;
use crate::error::Result;
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{ColourMode, RED, TEXT, YELLOW};
use crate::play::draw::layout::{self, SMALLEST_WINDOW};
use crate::play::terminal::keys::Key;
use crate::text::escape;

/// Warnings about the levels that were opened, which have not been shown yet.
pub type Warnings = Rc<RefCell<Vec<String>>>;

pub struct Stack {
    /// The last is in front. None is left once the player has quit.
    screens: Vec<Box<dyn Screen>>,
    home: Rc<Home>,
    warnings: Warnings,
    autosave: Autosave,
    /// The screen in front was still changing when the latest frame was begun.
    is_frame_outdated: bool,
    /// Errors and warnings that wait to be shown. Each key dismisses the first of them.
    notices: Vec<String>,
    /// Says that the last key did nothing. It covers the screen's message until the next key.
    unused_key: Option<String>,
    exit_message: String,
}

impl Stack {
    pub fn new(screens: Vec<Box<dyn Screen>>, home: Rc<Home>, warnings: Warnings) -> Stack {
        let mut stack = Stack {
            screens,
            notices: [home.take_notices(), warnings.take()].concat(),
            home,
            warnings,
            autosave: Autosave::default(),
            is_frame_outdated: false,
            unused_key: None,
            exit_message: String::new(),
        };
        stack.follow_front();
        stack
    }

    pub fn record_with(&mut self, recorder: Recorder) {
        self.autosave = Autosave::with(recorder);
        self.follow_front();
    }

    pub fn is_open(&self) -> bool {
        !self.screens.is_empty()
    }

    pub fn wants_ticks(&self) -> bool {
        let Some(screen) = self.screens.last() else { return false };
        self.is_frame_outdated || self.autosave.has_unsaved_changes(screen.as_ref())
    }

    /// What to say on the way out, and whether every game was recorded.
    pub fn finish(mut self) -> (String, Result<()>) {
        self.press(Key::Interrupt);
        if let Err(error) = store::write_pending(&self.home) {
            self.notices.push(format!("Your latest turns were not saved: {error}"));
        }
        self.notices.extend(self.home.take_exit_notices());
        let (replays, recorded) = self.autosave.finish();
        let unshown: String = self.notices.iter().map(|notice| escape(notice) + "\n").collect();
        (unshown + &self.exit_message + &replays, recorded)
    }

    pub fn frame(&mut self, size: Point, colour_mode: ColourMode) -> Canvas {
        // Asked before drawing, so that a job that finishes during this frame gets another.
        self.is_frame_outdated = self.screens.last().is_some_and(|screen| screen.is_animating());
        let mut canvas = Canvas::new(size, colour_mode);
        if !layout::fits(size) {
            let needs = format!("Needs {} x {}", SMALLEST_WINDOW.x, SMALLEST_WINDOW.y);
            let has = format!("The window is {} x {}", size.x, size.y);
            for (line, text) in [&needs, &has, "Enlarge it, or q quits"].into_iter().enumerate() {
                canvas.centred(size.y.saturating_sub(3) / 2 + line, text, TEXT);
            }
        } else if let Some(screen) = self.screens.last_mut() {
            screen.draw(&mut canvas);
            let recording = self.autosave.recording_error().map(ToString::to_string);
            if let Some(notice) = recording.as_ref().or(self.notices.first()) {
                layout::message(&mut canvas, notice, RED);
            } else if let Some(notice) = &self.unused_key {
                layout::message(&mut canvas, notice, YELLOW);
            }
        }
        canvas
    }

    pub fn press(&mut self, key: Key) {
        let Some(screen) = self.screens.last_mut() else { return };
        let dismisses = key != Key::Tick && !self.notices.is_empty();
        if dismisses {
            self.notices.remove(0);
        }
        self.autosave.before_key(screen.as_mut(), key);
        let next = if key == Key::Interrupt { Next::Quit } else { screen.press(key) };
        self.autosave.after_key(screen.as_mut());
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

    pub fn paste(&mut self, text: &str) {
        if self.screens.last().is_some_and(|screen| screen.is_typing()) {
            text.chars().for_each(|character| self.press(Key::Char(character)));
        } else {
            self.unused_key = Some(unused_key::PASTE.to_owned());
        }
    }

    fn go(&mut self, next: Next) -> Result<()> {
        match next {
            Next::Stay | Next::Unused => return Ok(()),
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
        self.follow_front();
        Ok(())
    }

    fn close(&mut self) {
        if let Some(message) = self.screens.pop().and_then(|screen| screen.exit_message()) {
            self.exit_message += &message;
        }
    }

    fn follow_front(&mut self) {
        self.unused_key = None;
        if let Some(screen) = self.screens.last() {
            self.autosave.follow(screen.as_ref());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its job finishes just after it has been drawn as "working".
    struct FinishesWhileDrawn {
        is_working: bool,
    }

    impl Screen for FinishesWhileDrawn {
        fn draw(&mut self, _: &mut Canvas) {
            self.is_working = false;
        }

        fn press(&mut self, _: Key) -> Next {
            Next::Stay
        }

        fn is_animating(&self) -> bool {
            self.is_working
        }
    }

    #[test]
    fn a_job_that_finishes_during_a_frame_gets_one_more_frame() {
        let screen = Box::new(FinishesWhileDrawn { is_working: true });
        let mut stack = Stack::new(vec![screen], Rc::default(), Rc::default());
        stack.frame(SMALLEST_WINDOW, ColourMode::Plain);
        assert!(stack.wants_ticks());
        stack.frame(SMALLEST_WINDOW, ColourMode::Plain);
        assert!(!stack.wants_ticks());
    }
}
