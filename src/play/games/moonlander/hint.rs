//! The next move from here, or how far to undo.

use std::time::{Duration, Instant};

use super::job::Job;
use super::words;
use crate::moonlander::{Command, Game};
use crate::play::shell::history::History;
use crate::solve::solve;
use crate::text::counted;

const TIME_LIMIT: Duration = Duration::from_secs(8);
/// The time to spend on one position. The present position gets longer while no win is found.
const TIME_PER_POSITION: Duration = Duration::from_millis(1500);
/// A longer game is not searched for a turn to go back to, as copying it would hold up the keys.
const LONGEST_PAST: usize = 100_000;

#[derive(Clone, Copy)]
pub enum Advice {
    Next { command: Command, turns: usize, is_shortest: bool },
    Undo { turns: usize, is_fewest: bool },
    UndoAtLeast(usize),
    NeverWinnable,
    Unknown,
}

/// A hint for one position.
pub struct Hint {
    pub game: Game,
    pub turns: usize,
    job: Job<Advice>,
    /// `None` until `collect` has found the search finished.
    pub advice: Option<Advice>,
}

impl Hint {
    pub fn ask(history: &History<Game, Command>) -> Hint {
        let game = history.game.clone();
        let start = history.start().clone();
        let turns = history.done().len();
        let past = (turns <= LONGEST_PAST).then(|| history.done().to_vec());
        let job = Job::start(TIME_LIMIT, move |progress| {
            let should_stop = &|| progress.should_stop();
            let began = Instant::now();
            let answer = solve(&game, &mut |known| {
                should_stop() || (known.win.is_some() && began.elapsed() > TIME_PER_POSITION)
            });
            match (answer.win.as_deref(), answer.is_proved(), past) {
                (Some(win @ &[command, ..]), is_shortest, _) => {
                    Advice::Next { command, turns: win.len(), is_shortest }
                }
                (None, true, Some(past)) => way_back(&start, &past, should_stop),
                (None, true, None) => Advice::UndoAtLeast(1),
                _ => Advice::Unknown,
            }
        });
        Hint { game: history.game.clone(), turns, job, advice: None }
    }

    /// Gives the advice once, when it is ready.
    pub fn collect(&mut self) -> Option<Advice> {
        if self.advice.is_some() || self.job.is_running() {
            return None;
        }
        self.advice = Some(self.job.latest().unwrap_or(Advice::Unknown));
        self.advice
    }

    pub fn command(&self) -> Option<Command> {
        let Advice::Next { command, .. } = self.advice? else { return None };
        Some(command)
    }
}

/// Finds how far to undo, when the commands in `past` have left no win. A game that cannot be won
/// stays so, which allows a binary search.
fn way_back(start: &Game, past: &[Command], should_stop: &dyn Fn() -> bool) -> Advice {
    let mut last_winnable = None;
    let mut first_hopeless = past.len();
    let mut untried = 0..past.len();
    while !untried.is_empty() && !should_stop() {
        let middle = (untried.start + untried.end) / 2;
        let mut game = start.clone();
        for &command in &past[..middle] {
            game.take_turn(command).ok();
        }
        let began = Instant::now();
        let answer = solve(&game, &mut |known| {
            known.win.is_some() || should_stop() || began.elapsed() > TIME_PER_POSITION
        });
        if answer.win.is_some() {
            last_winnable = Some(middle);
            untried.start = middle + 1;
        } else {
            untried.end = middle;
            if answer.is_proved() {
                first_hopeless = middle;
            }
        }
    }
    match last_winnable {
        Some(turn) => {
            Advice::Undo { turns: past.len() - turn, is_fewest: turn + 1 == first_hopeless }
        }
        None if first_hopeless == 0 => Advice::NeverWinnable,
        None => Advice::UndoAtLeast(past.len() - first_hopeless + 1),
    }
}

impl Advice {
    pub fn in_words(self) -> String {
        let undo = |how_far| format!("Hint: there is no win from here. {how_far}.");
        match self {
            Advice::Next { command, turns, is_shortest } => {
                let at_most = if is_shortest { "" } else { " or less" };
                format!("Hint: {}. Win in {turns}{at_most}.", words::command(command))
            }
            Advice::Undo { turns, is_fewest: true } => {
                undo(format!("Undo {}", counted(turns, "turn")))
            }
            Advice::Undo { turns, .. } => {
                undo(format!("Undoing {} is enough", counted(turns, "turn")))
            }
            Advice::UndoAtLeast(turns) => undo(format!("Undo at least {}", counted(turns, "turn"))),
            Advice::NeverWinnable => "This level cannot be won, even from its start.".to_owned(),
            Advice::Unknown => "No hint: no win was found in time, but there may be one.".into(),
        }
    }
}
