//! Work on another thread, so that the keys never wait for it.

use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub struct Job<T> {
    result: Arc<OnceLock<T>>,
    /// `None` if the system had no thread to give.
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + Sync + 'static> Job<T> {
    /// `work` can ask whether to stop: yes after `limit`, or once the job has been dropped.
    pub fn start(
        limit: Duration,
        work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Job<T> {
        let result = Arc::new(OnceLock::new());
        let (wanted, began) = (Arc::downgrade(&result), Instant::now());
        let run = move || {
            let value = work(&|| wanted.strong_count() == 0 || began.elapsed() > limit);
            if let Some(result) = wanted.upgrade() {
                result.get_or_init(|| value);
            }
        };
        Job { result, thread: thread::Builder::new().spawn(run).ok() }
    }

    pub fn is_running(&self) -> bool {
        self.thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    pub fn result(&self) -> Option<&T> {
        self.result.get()
    }
}
