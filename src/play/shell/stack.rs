//! The open screens: keys in, frames out, and no terminal.

use super::record::Recorder;
use super::screen::{Next, Screen};
use crate::error::{Error, Result};
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{Look, RED, TEXT};
use crate::play::draw::layout::{self, LEAST_WINDOW};
use crate::play::terminal::keys::Key;

#[derive(Default)]
pub struct Stack {
    /// The last is in front. None is left once the player has quit.
    screens: Vec<Box<dyn Screen>>,
    recorder: Option<Recorder>,
    trouble: Option<Error>,
    farewell: String,
}

impl Stack {
    pub fn new(screens: Vec<Box<dyn Screen>>) -> Stack {
        Stack { screens, ..Stack::default() }
    }

    pub fn record_with(&mut self, recorder: Recorder) {
        self.recorder = Some(recorder);
        self.record();
    }

    pub fn front(&self) -> Option<&dyn Screen> {
        self.screens.last().map(Box::as_ref)
    }

    /// What to say on the way out, and whether every game was recorded.
    pub fn finish(mut self) -> (String, Result<()>) {
        self.close_all();
        let (replays, recorded) = self.recorder.map_or((String::new(), Ok(())), Recorder::finish);
        (self.farewell + &replays, recorded)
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
            Next::Open(opened) => self.screens.push(opened?),
            Next::Replace(opened) => {
                let screen = opened?;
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
            self.farewell.extend(screen.farewell());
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
                recorder.keep(&recording);
            }
        }
    }
}
