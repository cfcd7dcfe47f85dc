//! The screen that waits for a puzzle to be generated, which can take seconds.

use std::time::Duration;

use super::job::Job;
use crate::error::Error;
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{DIM, NIGHT, TEXT};
use crate::play::draw::{layout, scenery};
use crate::play::shell::screen::{Next, Opened, Screen};
use crate::play::shell::shared_keys::SharedKey;
use crate::play::terminal::keys::Key;
use crate::solve::generate::{Difficulty, puzzle_unless_stopped};

const TIME_LIMIT: Duration = Duration::from_secs(600);
const TICKS_PER_DOT: usize = 8;

/// Opens a level from its text.
type TextOpener = Box<dyn Fn(&str) -> Opened>;

pub struct Generating {
    name: String,
    /// `None` after a failure.
    job: Option<Job<Option<String>>>,
    open: TextOpener,
    ticks: usize,
}

impl Generating {
    pub fn new(name: String, difficulty: Difficulty, seed: u64, open: TextOpener) -> Generating {
        let job = Job::start(TIME_LIMIT, move |worker| {
            puzzle_unless_stopped(difficulty, seed, &|| worker.should_stop())
        });
        Generating { name, job: Some(job), open, ticks: 0 }
    }

    fn tick(&mut self) -> Next {
        self.ticks += 1;
        let Some(job) = self.job.take_if(|job| !job.is_running()) else { return Next::Stay };
        Next::Replace(match job.latest().flatten() {
            Some(text) => (self.open)(&text),
            None => Err(Error::at(&self.name, "it could not be generated")),
        })
    }
}

impl Screen for Generating {
    fn draw(&mut self, canvas: &mut Canvas) {
        scenery::draw(canvas);
        layout::title(canvas, "MOONLANDER", &self.name, "", "");
        if self.job.is_some() {
            let middle = scenery::sky_rows(canvas) / 2;
            let dots = ".".repeat(1 + self.ticks / TICKS_PER_DOT % 3);
            canvas.fill(Point { x: 0, y: middle }, Point { x: canvas.size.x, y: 3 }, NIGHT);
            canvas.centred(middle, &format!("Making your puzzle{dots:<3}"), TEXT);
            canvas.centred(middle + 2, "Proving its par can take a few seconds.", DIM);
        }
        let keys = [SharedKey::Leave, SharedKey::Quit].map(|key| key.label("", "levels"));
        layout::key_bar(canvas, &keys);
    }

    fn press(&mut self, key: Key) -> Next {
        match (SharedKey::of(key), key) {
            (Some(SharedKey::Quit), _) => Next::Quit,
            (Some(SharedKey::Leave), _) | (_, Key::Escape) => Next::Back,
            (_, Key::Tick) => self.tick(),
            _ => Next::Unused,
        }
    }

    fn is_animating(&self) -> bool {
        self.job.is_some()
    }
}
