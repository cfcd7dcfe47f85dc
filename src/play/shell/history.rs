//! Undo and redo for any game. It keeps the starting state and every command since, and undoes
//! by replaying fewer commands. Checkpoints keep that quick in a long game.

/// The number of commands between one checkpoint and the next.
const CHECKPOINT_EVERY: usize = 128;

/// What a turn did, in words.
#[derive(Clone, Default)]
pub struct Report {
    pub message: String,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Won,
    /// The level is won, and the same game goes on to another.
    Cleared,
    Lost,
    /// The player chose to stop.
    Finished,
}

/// Plays a command, or says why it is refused and changes nothing.
pub type Rules<G, C> = fn(&mut G, C) -> Result<Report, String>;

/// A copy of the game as it was after `done` commands.
#[derive(Clone)]
struct Checkpoint<G> {
    done: usize,
    game: G,
    report: Report,
}

pub struct History<G, C> {
    rules: Rules<G, C>,
    start: Checkpoint<G>,
    /// Oldest first. There are many near the present, and few far back.
    checkpoints: Vec<Checkpoint<G>>,
    commands: Vec<C>,
    /// The commands after these have been undone.
    done: usize,
    pub game: G,
    /// What the latest command did.
    pub report: Report,
}

impl<G: Clone, C: Copy> History<G, C> {
    pub fn new(rules: Rules<G, C>, game: G, commands: Vec<C>) -> History<G, C> {
        let count = commands.len();
        let report = Report::default();
        let start = Checkpoint { done: 0, game: game.clone(), report: report.clone() };
        let mut history =
            History { rules, start, checkpoints: Vec::new(), commands, done: 0, game, report };
        history.go_to(count);
        history
    }

    pub fn start(&self) -> &G {
        &self.start.game
    }

    /// Those that are done, and then those that could be redone.
    pub fn commands(&self) -> &[C] {
        &self.commands
    }

    pub fn done(&self) -> &[C] {
        &self.commands[..self.done]
    }

    pub fn can_redo(&self) -> bool {
        self.done < self.commands.len()
    }

    pub fn play(&mut self, command: C) -> Result<(), String> {
        self.report = (self.rules)(&mut self.game, command)?;
        self.commands.truncate(self.done);
        self.commands.push(command);
        self.count_one();
        Ok(())
    }

    /// Moves to the state after `done` commands. To go back, it replays from a checkpoint.
    pub fn go_to(&mut self, done: usize) {
        if done < self.done {
            self.checkpoints.retain(|checkpoint| checkpoint.done <= done);
            let last = self.checkpoints.last().unwrap_or(&self.start).clone();
            Checkpoint { done: self.done, game: self.game, report: self.report } = last;
        }
        for index in self.done..done.min(self.commands.len()) {
            let command = self.commands[index];
            // A game that was opened from a file may hold refused commands.
            self.report = match (self.rules)(&mut self.game, command) {
                Ok(report) => report,
                Err(message) => Report { message, ending: None },
            };
            self.count_one();
        }
    }

    /// Counts a command as done, and takes a checkpoint if one is due.
    fn count_one(&mut self) {
        self.done += 1;
        if self.done % CHECKPOINT_EVERY == 0 {
            // To save memory, a checkpoint lasts for twice the largest power of two that divides
            // its position: the one at 384 for 256 commands, and the one at 1024 for 2048.
            self.checkpoints.retain(|checkpoint| {
                let lifetime = 2 << checkpoint.done.trailing_zeros();
                self.done - checkpoint.done <= lifetime
            });
            self.checkpoints.push(Checkpoint {
                done: self.done,
                game: self.game.clone(),
                report: self.report.clone(),
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    thread_local!(static PLAYED: Cell<usize> = const { Cell::new(0) });

    #[test]
    fn undo_replays_little_however_long_the_game() {
        let add: Rules<u64, u64> = |sum, number| {
            PLAYED.set(PLAYED.get() + 1);
            *sum += number;
            Ok(Report::default())
        };
        let mut history = History::new(add, 0, (1..=1_000_000).collect());
        PLAYED.set(0);
        for done in (998_000..1_000_000).rev() {
            history.go_to(done as usize);
            assert_eq!(history.game, done * (done + 1) / 2);
        }
        assert!(PLAYED.get() < 2000 * CHECKPOINT_EVERY && history.checkpoints.len() < 30);
    }
}
