//! The first launch of a program, which is not judged.

use std::time::{Duration, Instant};

use super::program::{Mode, Program, RunOptions};
use crate::error::{Error, Result};
use crate::text::escape;

/// A whole set-up of Moonlander, and `q`.
pub const SHORT_GAME: &str = "9 8\nq\n7\n6\n5 4\nq\n";
/// macOS scans a new program before its first launch, for up to about 4 s.
const TIME_FOR_FIRST_LAUNCH: Duration = Duration::from_secs(5);
/// A program that has started is given this long to end by itself, and so to tidy up.
const TIME_TO_END: Duration = Duration::from_millis(1500);
/// What a sanitizer or the system's loader says when it gives up before `main`.
const CANNOT_START: [&str; 5] = [
    "ASan runtime does not come first",
    "ReserveShadowMemoryRange failed",
    "Shadow memory range interleaves",
    "Sanitizer failed to allocate",
    "error while loading shared libraries",
];

/// Starts one build of a student's program, so that a slow first launch is over before any run is
/// timed. Fails if the program never reached `main`. Anything else is left for the games to judge.
pub fn warm_up(program: &Program, mode: Mode) -> Result<()> {
    let start = Instant::now();
    let is_enough = |stdout: &[u8]| !stdout.is_empty() && start.elapsed() > TIME_TO_END;
    let options =
        RunOptions { mode, is_enough: &is_enough, ..RunOptions::within(TIME_FOR_FIRST_LAUNCH) };
    let run = program.run(SHORT_GAME, options)?;
    let stderr = String::from_utf8_lossy(&run.stderr);
    match stderr.lines().find(|line| CANNOT_START.iter().any(|words| line.contains(words))) {
        Some(line) if run.stdout.is_empty() => Err(Error::Failed(format!(
            "the program cannot start: \"{}\"; run it without stdbuf or ulimit -v, or check its \
             .c file instead",
            escape(line)
        ))),
        _ => Ok(()),
    }
}
