//! Work on several cores, with results that do not depend on how many there are.

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// The results in order, up to and including the first that `is_last`.
pub fn map_until<T: Sync, R: Send + Sync>(
    cores: usize,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    is_last: impl Fn(&R) -> bool + Sync,
) -> Vec<R> {
    let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
    let (next, wanted) = (AtomicUsize::new(0), AtomicUsize::new(items.len()));
    let worker = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= wanted.load(Ordering::Relaxed) {
                break;
            }
            if is_last(results[index].get_or_init(|| work(&items[index]))) {
                wanted.fetch_min(index + 1, Ordering::Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..cores.min(items.len()) {
            scope.spawn(worker);
        }
        worker();
    });
    results.into_iter().take(wanted.into_inner()).filter_map(OnceLock::into_inner).collect()
}
