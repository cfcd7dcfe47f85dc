//! The screen that waits for a puzzle to be generated, which can take seconds.

use std::time::Duration;

use super::background::Background;
use crate::error::Error;
use crate::names::Puzzle;
use crate::play::choice::{Choice, Purpose};
use crate::play::draw::canvas::Canvas;
use crate::play::draw::colour::{DIM, TEXT};
use crate::play::draw::layout;
use crate::play::shell::screen::{Next, Screen};
use crate::play::terminal::keys::Key;
use crate::solve::generate::puzzle_unless_stopped;

const TIME_LIMIT: Duration = Duration::from_secs(600);

pub struct Generating {
    title: String,
    purpose: Purpose,
    /// It gives the puzzle's text. `None` once it has ended.
    work: Option<Background<Option<String>>>,
}

impl Generating {
    pub fn new(title: String, Puzzle { difficulty, seed }: Puzzle, purpose: Purpose) -> Generating {
        let work = Background::start(TIME_LIMIT, move |worker| {
            puzzle_unless_stopped(difficulty, seed, &|| worker.should_stop())
        });
        Generating { title, purpose, work: Some(work) }
    }
}

impl Screen for Generating {
    fn draw(&mut self, canvas: &mut Canvas) {
        layout::title(canvas, "MOONLANDER", &self.title, "", "");
        if self.work.is_some() {
            let middle = canvas.size.y / 2 - 2;
            canvas.centred(middle, "Making your puzzle...", TEXT);
            canvas.centred(middle + 2, "Proving its par can take a few seconds.", DIM);
        }
        layout::key_bar(canvas, &[("l", "leave"), layout::QUIT]);
    }

    fn press(&mut self, key: Key) -> Next {
        if matches!(key, Key::Char('l') | Key::Escape) { Next::Back } else { Next::Unused }
    }

    fn wants_ticks(&self) -> bool {
        self.work.is_some()
    }

    fn tick(&mut self) -> Next {
        let Some(work) = self.work.take_if(|work| !work.is_running()) else { return Next::Stay };
        let title = self.title.clone();
        match work.latest().flatten() {
            Some(text) => Next::Replace(Choice::Text { title, text, purpose: self.purpose }),
            None => Next::Failed(Error::at(title, "it could not be generated")),
        }
    }
}
