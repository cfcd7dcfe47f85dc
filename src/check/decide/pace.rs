//! Suits the time limits and the number of games to what a run of the program costs.

use std::time::Duration;

use crate::check::run::warm_up::AUTOTEST_LIMIT;

/// At this cost for a run, the whole check takes most of a minute on two cores.
pub const SLOW: Duration = Duration::from_millis(60);
const VERY_SLOW: Duration = Duration::from_millis(300);
const LEAST_TIMEOUT: Duration = Duration::from_secs(3);
const LEAST_PATIENCE: Duration = Duration::from_millis(250);

/// Which games a program gets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Games {
    All,
    Named,
    FewNamed,
}

/// `given` is the user's number of games, which no program is too slow for.
pub fn games(cost: Duration, given: Option<usize>) -> Games {
    if given.is_some() || cost <= SLOW {
        Games::All
    } else if cost <= VERY_SLOW {
        Games::Named
    } else {
        Games::FewNamed
    }
}

/// The time after which a run is a fault. `given` is the user's own limit.
pub fn timeout(cost: Duration, given: Option<Duration>) -> Duration {
    given.unwrap_or((10 * cost).clamp(LEAST_TIMEOUT, AUTOTEST_LIMIT))
}

/// The limit for a first try: far longer than the program needs, and mostly far below the timeout.
pub fn patience(cost: Duration, timeout: Duration) -> Duration {
    (10 * cost).max(LEAST_PATIENCE).min(timeout)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn costs() -> [Duration; 5] {
        [0, 60, 150, 4000, 50_000].map(Duration::from_millis)
    }

    #[test]
    fn a_slow_program_gets_fewer_games_unless_they_are_given() {
        use Games::{All, FewNamed, Named};
        assert_eq!(costs().map(|cost| games(cost, None)), [All, All, Named, FewNamed, FewNamed]);
        assert_eq!(costs().map(|cost| games(cost, Some(40))), [All; 5]);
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
}
