//! Suits the time limits and the number of games to one measure: how long a short game takes.

use std::time::Duration;

use crate::check::inputs::cases::Extent;
use crate::check::run::limits::*;

/// `given` is the user's number of games, which no program is too slow for.
pub fn extent(cost: Duration, given: Option<usize>) -> Extent {
    if given.is_some() || cost <= SLOW_RUN {
        Extent::Whole
    } else if cost <= 5 * SLOW_RUN {
        Extent::Short
    } else {
        Extent::Shortest
    }
}

/// The time after which a run is a fault. `given` is the user's own limit.
pub fn timeout(cost: Duration, given: Option<Duration>) -> Duration {
    given.unwrap_or((10 * cost).clamp(LEAST_TIMEOUT, AUTOTEST_TIME))
}

/// The limit for a first try: far longer than the program needs, and mostly far below the timeout.
pub fn patience(cost: Duration, timeout: Duration) -> Duration {
    (10 * cost).max(LEAST_PATIENCE).min(timeout)
}

/// For a program whose speed is not known yet. A slow one sleeps, or keeps printing. One that is
/// stuck in a loop computes in silence, and need not be given the rest of the autotest's minute.
pub fn is_stuck(stdout: &[u8], silent_computing: Duration) -> bool {
    silent_computing > if stdout.is_empty() { TIME_TO_START } else { LEAST_TIMEOUT }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn costs() -> [Duration; 5] {
        [0, 60, 150, 4000, 50_000].map(Duration::from_millis)
    }

    #[test]
    fn a_slow_program_gets_fewer_games_unless_they_are_given() {
        use Extent::{Short, Shortest, Whole};
        assert_eq!(
            costs().map(|cost| extent(cost, None)),
            [Whole, Whole, Short, Shortest, Shortest]
        );
        assert_eq!(costs().map(|cost| extent(cost, Some(40))), [Whole; 5]);
    }

    #[test]
    fn a_slow_program_gets_more_time_up_to_the_autotests_limit() {
        assert_eq!(costs().map(|cost| timeout(cost, None).as_secs()), [3, 3, 3, 40, 60]);
    }

    #[test]
    fn no_run_outlasts_the_users_timeout() {
        let given = Duration::from_secs(1);
        assert_eq!(costs().map(|cost| timeout(cost, Some(given))), [given; 5]);
        let first_tries = costs().map(|cost| patience(cost, given).as_millis());
        assert_eq!(first_tries, [250, 600, 1000, 1000, 1000]);
    }

    #[test]
    fn a_program_has_longer_to_start_than_to_answer() {
        let stuck_at =
            |stdout| [0, 2, 4, 11].map(|time| is_stuck(stdout, Duration::from_secs(time)));
        assert_eq!(stuck_at(b""), [false, false, false, true]);
        assert_eq!(stuck_at(b"Welcome"), [false, false, true, true]);
    }
}
