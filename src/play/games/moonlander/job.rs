//! Work on another thread, so that the keys never wait for it.

use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::moonlander::Game;
use crate::solve::{Answer, solve};

const SOLVING_LIMIT: Duration = Duration::from_secs(5);

pub struct Job<T> {
    latest: Arc<Mutex<Option<T>>>,
    /// `None` if the system had no thread to give.
    thread: Option<JoinHandle<()>>,
}

/// The working thread's end of a job.
pub struct Worker<T> {
    latest: Weak<Mutex<Option<T>>>,
    deadline: Instant,
}

impl<T> Worker<T> {
    /// True once time is up, or the job has been dropped.
    pub fn should_stop(&self) -> bool {
        self.latest.strong_count() == 0 || Instant::now() > self.deadline
    }

    fn publish(&self, value: T) -> Option<()> {
        *self.latest.upgrade()?.lock().ok()? = Some(value);
        Some(())
    }
}

impl<T: Clone + Send + 'static> Job<T> {
    pub fn start(limit: Duration, work: impl FnOnce(&Worker<T>) -> T + Send + 'static) -> Job<T> {
        let latest = Arc::new(Mutex::new(None));
        let worker = Worker { latest: Arc::downgrade(&latest), deadline: Instant::now() + limit };
        let thread = thread::Builder::new().spawn(move || {
            worker.publish(work(&worker));
        });
        Job { latest, thread: thread.ok() }
    }

    pub fn is_running(&self) -> bool {
        self.thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// The result, or what is known so far while the job runs.
    pub fn latest(&self) -> Option<T> {
        self.latest.lock().ok()?.clone()
    }
}

/// Starts a search for the game's shortest win.
pub fn start_solving(game: Game) -> Job<Answer> {
    Job::start(SOLVING_LIMIT, move |worker| {
        solve(&game, &mut |known| {
            worker.publish(known.clone());
            worker.should_stop()
        })
    })
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::level_file::Level;

    #[test]
    fn a_dropped_job_stops_its_search() {
        // No proof is in reach here, so only dropping the job can end the search.
        let game = Level::read("test", b"4 4 c 0 0 c 9 9 q 40 1000 5 5").unwrap().start;
        let (sender, receiver) = mpsc::channel();
        let job = Job::start(Duration::from_secs(1_000_000), move |worker| {
            let answer = solve(&game, &mut |_| worker.should_stop());
            sender.send(answer).unwrap();
        });
        drop(job);
        assert!(!receiver.recv().unwrap().is_proved());
    }
}
