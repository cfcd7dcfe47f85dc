//! Work on another thread, so that the keys never wait for it.

use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

/// Dropping it asks the work to stop.
pub struct Background<T> {
    latest: Arc<Mutex<Option<T>>>,
}

/// The working thread's end of a `Background`.
pub struct Worker<T> {
    latest: Weak<Mutex<Option<T>>>,
    deadline: Instant,
}

impl<T> Worker<T> {
    /// True once time is up, or the `Background` has been dropped.
    pub fn should_stop(&self) -> bool {
        self.latest.strong_count() == 0 || Instant::now() > self.deadline
    }

    /// Makes what is known so far the `latest` value.
    pub fn publish(&self, value: T) -> Option<()> {
        *self.latest.upgrade()?.lock().ok()? = Some(value);
        Some(())
    }
}

impl<T: Clone + Send + 'static> Background<T> {
    pub fn start(
        limit: Duration,
        work: impl FnOnce(&Worker<T>) -> T + Send + 'static,
    ) -> Background<T> {
        let latest = Arc::new(Mutex::new(None));
        let worker = Worker { latest: Arc::downgrade(&latest), deadline: Instant::now() + limit };
        // If the system has no thread to give, the work ends at once with no result.
        thread::Builder::new().spawn(move || worker.publish(work(&worker))).ok();
        Background { latest }
    }

    /// The `Worker` holds the only weak reference, and is dropped when the work ends.
    pub fn is_running(&self) -> bool {
        Arc::weak_count(&self.latest) > 0
    }

    /// The result, or what is known so far while the work goes on.
    pub fn latest(&self) -> Option<T> {
        self.latest.lock().ok()?.clone()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::level_file::Level;
    use crate::solve::solve;

    #[test]
    fn dropping_it_stops_the_search() {
        // No proof is in reach here, so only dropping it can end the search.
        let game = Level::read("test", b"4 4 c 0 0 c 9 9 q 40 1000 5 5").unwrap().start;
        let (sender, receiver) = mpsc::channel();
        let search = Background::start(Duration::from_secs(1_000_000), move |worker| {
            let answer = solve(&game, &mut |_| worker.should_stop());
            sender.send(answer).unwrap();
        });
        drop(search);
        assert!(!receiver.recv().unwrap().is_proved());
    }
}
