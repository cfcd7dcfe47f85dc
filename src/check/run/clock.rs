//! The time that counts against a program: that for which it computes or sleeps. Time for which it
//! only waits for a core does not count, so a verdict does not depend on the machine's load.

use std::time::Duration;

use crate::sys::Activity;

/// A longer gap between two samples means that we were suspended, as by Ctrl-Z, or had no core
/// ourselves. We do not know what the program did then.
const LONGEST_GAP: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Clock {
    /// On a system that does not tell us what a program is doing, all of its time is here.
    pub computing: Duration,
    sleeping: Duration,
    elapsed: Duration,
}

impl Clock {
    /// Adds a sample of the program's activity, which was taken `gap` after the one before.
    pub fn advance(&mut self, gap: Duration, activity: Option<Activity>) {
        self.elapsed += gap;
        let Some(Activity { cpu_time, is_runnable }) = activity else {
            self.computing += gap.min(LONGEST_GAP);
            return;
        };
        // A child that is orphaned takes its CPU time with it.
        self.computing = self.computing.max(cpu_time);
        if !is_runnable {
            self.sleeping += gap.min(LONGEST_GAP);
        }
    }

    /// A program that uses several cores at once is not charged for each.
    pub fn time(&self) -> Duration {
        (self.computing + self.sleeping).min(self.elapsed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds that count after 100 samples, `gap` apart, with `cpu` used in each gap.
    fn charged(gap: u64, cpu: Option<u64>, is_runnable: bool) -> u128 {
        let mut clock = Clock::default();
        for sample in 1..=100 {
            let cpu_time = cpu.map(|cpu| Duration::from_millis(sample * cpu));
            let activity = cpu_time.map(|cpu_time| Activity { cpu_time, is_runnable });
            clock.advance(Duration::from_millis(gap), activity);
        }
        clock.time().as_millis()
    }

    #[test]
    fn the_same_work_costs_the_same_under_any_load() {
        for gap in [10, 40, 5000] {
            assert_eq!(charged(gap, Some(10), true), 1000);
        }
    }

    #[test]
    fn sleep_counts_and_a_second_core_does_not() {
        assert_eq!(charged(10, Some(0), false), 1000);
        assert_eq!(charged(10, Some(20), true), 1000);
    }

    #[test]
    fn all_time_counts_if_the_system_says_nothing_unless_we_were_suspended() {
        assert_eq!(charged(10, None, false), 1000);
        assert_eq!(charged(60_000, None, false), 5000);
        assert_eq!(charged(60_000, Some(0), false), 5000);
    }
}
