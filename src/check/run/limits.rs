//! The limits on a program that is being checked. `decide/pace.rs` suits its time to its speed.

use std::time::Duration;

/// The course's autotest gives a program this long. No run or compile gets more, unless the user
/// says so.
pub const AUTOTEST_TIME: Duration = Duration::from_secs(60);
/// For what is no work of the program's: starting, as valgrind or an interpreter must, or having a
/// sanitizer turn addresses into lines.
pub const TIME_TO_START: Duration = Duration::from_secs(10);
/// A program that has started gets at least this long before it is said to hang.
pub const LEAST_TIMEOUT: Duration = Duration::from_secs(3);
/// A first try at a game gets at least this long. It decides nothing, as a slow one is run again.
pub const LEAST_PATIENCE: Duration = Duration::from_millis(250);
/// At this time for a run, a whole check takes most of a minute on two cores.
pub const SLOW_RUN: Duration = Duration::from_millis(60);

/// The stack that the course's autotest gives a program.
pub const STACK_BYTES: u32 = 32_000_000;
/// This is of memory in use. A limit on addresses would stop the sanitizers, which reserve terabytes.
pub const MOST_MEMORY_BYTES: u64 = 512 << 20;
