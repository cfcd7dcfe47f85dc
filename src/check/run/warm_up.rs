//! The first launch of a program, which is measured and not judged.

use std::time::Duration;

use super::program::{Mode, Program, Run, RunOptions};
use crate::error::{Error, Result};
use crate::text::escape;

/// A whole set-up of Moonlander, and `q`.
pub const SHORT_GAME: &str = "9 8\nq\n7\n6\n5 4\nq\n";
/// How long the course's autotest lets a program run.
pub const AUTOTEST_LIMIT: Duration = Duration::from_secs(60);
/// A program may compute this long before its first prompt, as an interpreter or valgrind does.
const TIME_TO_START: Duration = Duration::from_secs(10);
/// Once it has printed, it may compute this long before it prints again.
const TIME_TO_ANSWER: Duration = Duration::from_secs(3);
/// What a sanitizer or the system's loader says when it gives up before `main`.
const CANNOT_START: [&str; 5] = [
    "ASan runtime does not come first",
    "ReserveShadowMemoryRange failed",
    "Shadow memory range interleaves",
    "Sanitizer failed to allocate",
    "error while loading shared libraries",
];

/// Plays a short game on each build, so that a slow first launch is over before any run is judged,
/// and sets `first_launch`. Fails if the program never reached `main`. Anything else is left for the
/// games to judge. `timeout` is the user's own limit on a run.
pub fn warm_up(program: &mut Program, timeout: Option<Duration>) -> Result<()> {
    let watched = program.watched.take();
    let plain = launch(program, Mode::OnTerminal, timeout)?;
    program.watched = watched;
    // The watched build would only have to be waited for too.
    if !plain.has_ended() {
        return Ok(());
    }
    program.first_launch = plain.time;
    if program.watched.is_some() {
        match launch(program, Mode::Watched, timeout) {
            Ok(run) if run.has_ended() => program.first_launch = plain.time.max(run.time),
            Ok(_) => {}
            Err(_) => program.watched = None,
        }
    }
    Ok(())
}

/// A slow program sleeps, or keeps printing. One that is stuck in a loop computes in silence, and
/// need not be given the rest of the autotest's minute.
fn is_stuck(stdout: &[u8], silent_computing: Duration) -> bool {
    silent_computing > if stdout.is_empty() { TIME_TO_START } else { TIME_TO_ANSWER }
}

fn launch(program: &Program, mode: Mode, timeout: Option<Duration>) -> Result<Run> {
    let options = match timeout {
        Some(timeout) => RunOptions::within(timeout),
        None => RunOptions { has_hung: is_stuck, ..RunOptions::within(AUTOTEST_LIMIT) },
    };
    let run = program.run(SHORT_GAME, RunOptions { mode, ..options })?;
    let stderr = String::from_utf8_lossy(&run.stderr);
    match stderr.lines().find(|line| CANNOT_START.iter().any(|words| line.contains(words))) {
        // The proof of the machine speaks for our own builds, whatever a student prints.
        Some(line) if run.stdout.is_empty() && !program.is_our_build => {
            Err(Error::Failed(format!(
                "the program cannot start: \"{}\"; run it without stdbuf or ulimit -v, or check its \
             .c file instead",
                escape(line)
            )))
        }
        _ => Ok(run),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_has_longer_to_start_than_to_answer() {
        let stuck_at =
            |stdout| [0, 2, 4, 11].map(|time| is_stuck(stdout, Duration::from_secs(time)));
        assert_eq!(stuck_at(b""), [false, false, false, true]);
        assert_eq!(stuck_at(b"Welcome"), [false, false, true, true]);
    }
}
