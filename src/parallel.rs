//! Runs work on several cores, with results that do not depend on how many there are.

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Calls `work` on the items, using up to `cores` threads. Returns the results in the items' order,
/// up to and including the first one for which `is_last` is true.
pub fn map_until<T: Sync, R: Send + Sync>(
    cores: usize,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    is_last: impl Fn(&R) -> bool + Sync,
) -> Vec<R> {
    let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
    // Each thread takes the next item that no thread has started.
    let next = AtomicUsize::new(0);
    // How many results to return. It drops when a result turns out to be the last.
    let wanted = AtomicUsize::new(items.len());
    let worker = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= wanted.load(Ordering::Relaxed) {
                break;
            }
            let result = results[index].get_or_init(|| work(&items[index]));
            if is_last(result) {
                wanted.fetch_min(index + 1, Ordering::Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..cores.min(items.len()) {
            scope.spawn(worker);
        }
        worker(); // this thread works too
    });
    results.into_iter().take(wanted.into_inner()).filter_map(OnceLock::into_inner).collect()
}
