//! Undo and redo for any game: the start, and the commands since.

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
}

/// Plays a command, or says why it is refused and changes nothing.
pub type Rules<G, C> = fn(&mut G, C) -> Result<Report, String>;

pub struct History<G, C> {
    rules: Rules<G, C>,
    start: G,
    commands: Vec<C>,
    /// The commands after these have been undone.
    done: usize,
    pub game: G,
    /// Of the last command that was done.
    pub report: Report,
}

impl<G: Clone, C: Copy> History<G, C> {
    pub fn new(rules: Rules<G, C>, start: G, commands: Vec<C>) -> History<G, C> {
        let (count, game, report) = (commands.len(), start.clone(), Report::default());
        let mut history = History { rules, start, commands, done: 0, game, report };
        history.go_to(count);
        history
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
        self.done += 1;
        Ok(())
    }

    /// Going back replays from the start, which keeps no game but the first in memory.
    pub fn go_to(&mut self, done: usize) {
        if done < self.done {
            (self.game, self.report, self.done) = (self.start.clone(), Report::default(), 0);
        }
        for &command in self.commands.iter().take(done).skip(self.done) {
            // A game that was opened from a file may hold refused commands.
            self.report = match (self.rules)(&mut self.game, command) {
                Ok(report) => report,
                Err(message) => Report { message, ending: None },
            };
            self.done += 1;
        }
    }
}
