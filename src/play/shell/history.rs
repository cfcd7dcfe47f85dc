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

/// The game as it is after `done` commands.
#[derive(Clone)]
pub struct State<G> {
    done: usize,
    pub game: G,
    /// What the latest command did.
    pub report: Report,
}

pub struct History<G, C> {
    rules: Rules<G, C>,
    start: State<G>,
    /// Oldest first. There are many near the present, and few far back.
    checkpoints: Vec<State<G>>,
    commands: Vec<C>,
    /// The commands after its `done` have been undone.
    pub now: State<G>,
}

impl<G: Clone, C: Copy> History<G, C> {
    pub fn new(rules: Rules<G, C>, game: G, commands: Vec<C>) -> History<G, C> {
        let count = commands.len();
        let now = State { done: 0, game, report: Report::default() };
        let mut history =
            History { rules, start: now.clone(), checkpoints: Vec::new(), commands, now };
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
        &self.commands[..self.now.done]
    }

    pub fn can_redo(&self) -> bool {
        self.now.done < self.commands.len()
    }

    pub fn play(&mut self, command: C) -> Result<(), String> {
        self.now.report = (self.rules)(&mut self.now.game, command)?;
        self.commands.truncate(self.now.done);
        self.commands.push(command);
        self.count_one();
        Ok(())
    }

    /// Moves to the state after `done` commands. To go back, it replays from a checkpoint.
    pub fn go_to(&mut self, done: usize) {
        if done < self.now.done {
            self.checkpoints.retain(|checkpoint| checkpoint.done <= done);
            self.now = self.checkpoints.last().unwrap_or(&self.start).clone();
        }
        for index in self.now.done..done.min(self.commands.len()) {
            let command = self.commands[index];
            // A game that was opened from a file may hold refused commands.
            self.now.report = match (self.rules)(&mut self.now.game, command) {
                Ok(report) => report,
                Err(message) => Report { message, ending: None },
            };
            self.count_one();
        }
    }

    /// Counts a command as done, and takes a checkpoint if one is due.
    fn count_one(&mut self) {
        self.now.done += 1;
        if self.now.done % CHECKPOINT_EVERY == 0 {
            // To save memory, a checkpoint lasts for twice the largest power of two that divides
            // its position: the one at 384 for 256 commands, and the one at 1024 for 2048.
            self.checkpoints.retain(|checkpoint| {
                let lifetime = 2 << checkpoint.done.trailing_zeros();
                self.now.done - checkpoint.done <= lifetime
            });
            self.checkpoints.push(self.now.clone());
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
            assert_eq!(history.now.game, done * (done + 1) / 2);
        }
        assert!(PLAYED.get() < 2000 * CHECKPOINT_EVERY && history.checkpoints.len() < 30);
    }
}
