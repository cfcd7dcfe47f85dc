//! The screen that waits for a puzzle to be generated, which can take seconds.

use std::time::Duration;

use super::background::Background;
use crate::error::Error;
use crate::names::Puzzle;
use crate::play::choice::{Choice, Purpose};
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{DIM, NIGHT, TEXT};
use crate::play::draw::{layout, scenery};
use crate::play::shell::screen::{Next, Screen};
use crate::play::terminal::keys::Key;
use crate::solve::generate::puzzle_unless_stopped;

const TIME_LIMIT: Duration = Duration::from_secs(600);
const TICKS_PER_DOT: usize = 8;

pub struct Generating {
    title: String,
    purpose: Purpose,
    /// It gives the puzzle's text. `None` once it has ended.
    work: Option<Background<Option<String>>>,
    ticks: usize,
}

impl Generating {
    pub fn new(title: String, Puzzle { difficulty, seed }: Puzzle, purpose: Purpose) -> Generating {
        let work = Background::start(TIME_LIMIT, move |worker| {
            puzzle_unless_stopped(difficulty, seed, &|| worker.should_stop())
        });
        Generating { title, purpose, work: Some(work), ticks: 0 }
    }
}

impl Screen for Generating {
    fn draw(&mut self, canvas: &mut Canvas) {
        scenery::draw(canvas);
        layout::title(canvas, "MOONLANDER", &self.title, "", "");
        if self.work.is_some() {
            let middle = scenery::sky_rows(canvas) / 2;
            let dots = ".".repeat(1 + self.ticks / TICKS_PER_DOT % 3);
            canvas.fill(Point { x: 0, y: middle }, Point { x: canvas.size.x, y: 3 }, NIGHT);
            canvas.centred(middle, &format!("Making your puzzle{dots:<3}"), TEXT);
            canvas.centred(middle + 2, "Proving its par can take a few seconds.", DIM);
        }
        layout::key_bar(canvas, &[("l", "levels"), layout::QUIT]);
    }

    fn press(&mut self, key: Key) -> Next {
        if matches!(key, Key::Char('l') | Key::Escape) { Next::Back } else { Next::Unused }
    }

    fn wants_ticks(&self) -> bool {
        self.work.is_some()
    }

    fn tick(&mut self) -> Next {
        self.ticks += 1;
        let Some(work) = self.work.take_if(|work| !work.is_running()) else { return Next::Stay };
        let title = self.title.clone();
        match work.latest().flatten() {
            Some(text) => Next::Replace(Choice::Generated { title, text, purpose: self.purpose }),
            None => Next::Failed(Error::at(title, "it could not be generated")),
        }
    }
}
