//! Finds a draft's par on another thread.

use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::moonlander::game::Game;
use crate::solve::{self, Answer};
use crate::text::counted;

pub const HOPELESS: &str = "cannot be won";
const TIME_LIMIT: Duration = Duration::from_secs(5);
const NOTHING_KNOWN: Answer = Answer { win: None, at_least: Some(0) };

/// Dropping it stops the search.
pub struct Par {
    known: Arc<Mutex<Answer>>,
    search: Option<JoinHandle<()>>,
}

impl Par {
    pub fn start(game: Game) -> Par {
        let known = Arc::new(Mutex::new(NOTHING_KNOWN));
        let shared = Arc::downgrade(&known);
        let tell = move |answer: &Answer| {
            shared.upgrade()?.lock().ok()?.clone_from(answer);
            Some(())
        };
        let deadline = Instant::now() + TIME_LIMIT;
        let search = thread::Builder::new().spawn(move || {
            let mut should_stop = |it: &Answer| tell(it).is_none() || Instant::now() > deadline;
            tell(&solve::solve(&game, &mut should_stop));
        });
        Par { known, search: search.ok() }
    }

    pub fn is_searching(&self) -> bool {
        self.search.as_ref().is_some_and(|search| !search.is_finished())
    }

    pub fn words(&self) -> String {
        let is_searching = self.is_searching();
        words(&self.known.lock().map_or(NOTHING_KNOWN, |known| known.clone()), is_searching)
    }
}

/// Only what is proved.
pub fn words(answer: &Answer, is_searching: bool) -> String {
    let dots = if is_searching { "..." } else { "" };
    match (&answer.win, answer.is_proved()) {
        (Some(win), true) => counted(win.len(), "turn"),
        (Some(win), false) => format!("best known {}{dots}", win.len()),
        (None, true) => HOPELESS.to_owned(),
        (None, false) if is_searching => "searching...".to_owned(),
        (None, false) => "not known".to_owned(),
    }
}
